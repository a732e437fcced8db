"""Checks of the invariants of games and bots."""

from collections.abc import Iterator

from spitcore._engine.evolve import evolve
from spitcore._engine.listing import can_make_progress
from spitcore._engine.validation import card_defects
from spitcore._match.game import Game
from spitcore._model.cards import ALL_CARDS, DECK, Card
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import Table, cards_on
from spitcore.bots import Bot

_VIEWERS = (*SEATS, None)
_MAX_IDLE_MOVES = 100


def check_table(table: Table[Card | None], rules: Rules | None = None) -> None:
    """Checks that each card of the deck is in exactly one place on a table.

    Use it on a table that your code has built or decoded. A view's table is also accepted: it must
    have as many hidden cards as there are cards not shown.

    Args:
        table: The table to check.
        rules: The rules, which say whether the deck has jokers. By default a table of 54 cards is
            taken to have them, and any other table is not.

    Raises:
        AssertionError: A card is missing or duplicated, or a side's `tops` do not match its piles.

    Examples:
        >>> check_table(Game.new().view(Seat.A).table)
    """
    if rules is None:
        deck = ALL_CARDS if len(cards_on(table)) == len(ALL_CARDS) else DECK
    else:
        deck = require_rules(rules).deck
    defects = list(card_defects(table, deck))
    expect(not defects, "; ".join(defects))
    for side in table.sides:
        expect(
            side.tops == tuple(pile.top for pile in side.piles),
            "side.tops does not match side.piles",
        )


def check_game(game: Game) -> None:
    """Checks every invariant of a game's current table and its whole history.

    Use it on a game that has passed through your own code, such as your storage layer.

    The events must replay to the current table, with every card in exactly one place after each
    event. The table must be valid, and must have a legal command unless the match is over. Commands
    that `legal_commands` lists must be accepted, and a sample of other commands must be refused.
    Each seat's view must agree with the game on `legal_commands`, `check` and `is_stuck`.

    Raises:
        AssertionError: An invariant does not hold. The message says which.
        PositionError: The current table is not valid under the game's rules.

    Examples:
        >>> check_game(Game.new().apply(Spit(Seat.A)))
    """
    table = game.table
    for event in game.events:
        table = evolve(table, event)
        check_table(table, game.rules)
    expect(Game.replay(game.events).table == game.table, "the events replay to a different table")
    _check_position(game)


def check_step(before: Game, after: Game) -> None:
    """Checks the invariants between a game and a later state of the same match.

    Use it instead of `check_game` after each command of a long match, because its cost does not
    depend on the history before `before`.

    The new events must lead to the later table, with every card in exactly one place after each
    event. For each seat and for a spectator, the events as seen by that viewer must turn the old
    view into the new one. The later table gets the same checks as in `check_game`.

    Raises:
        AssertionError: An invariant does not hold. The message says which.
        PositionError: The later table is not valid under the game's rules.

    Examples:
        >>> game = Game.new()
        >>> check_step(game, game.apply(Spit(Seat.A)))
    """
    events = after.events_since(before.version)
    table = before.table
    for event in events:
        table = evolve(table, event)
        check_table(table, before.rules)
    expect(table == after.table, "the events lead to a different table")
    for viewer in _VIEWERS:
        view = before.view(viewer)
        for event in events:
            view = view.evolve(event.seen_by(viewer))
        expect(view == after.view(viewer), f"the events seen by {viewer} lead to a different view")
    _check_position(after)


def check_bot(bot: Bot, game: Game) -> None:
    """Checks that a bot behaves correctly at one point in a match, trying it in each seat.

    Use it with the `games` strategy to test your own bot. The bot's commands must be legal. It must
    not wait when it is the only seat that can make progress. It must not make 100 moves in a row
    within its layout without turning up a card.

    Raises:
        AssertionError: The bot broke one of these requirements. The message shows its view.

    Examples:
        >>> check_bot(GreedyBot(), Game.new())
    """
    for seat in SEATS:
        _check_bot_in_seat(bot, game, seat)


def _check_position(game: Game) -> None:
    restarted = Game.from_table(game.table, game.rules)
    expect(restarted.table == game.table, "Game.from_table changes the position")
    expect(
        bool(game.legal_commands()) != bool(game.outcome),
        "the game must have either legal commands or an outcome",
    )
    for seat in SEATS:
        view, listed = game.view(seat), game.legal_commands(seat)
        expect(
            view.legal_commands() == listed,
            f"{seat}'s view and the game disagree on legal_commands",
        )
        expect(
            view.is_stuck() == game.is_stuck(seat),
            f"{seat}'s view and the game disagree on is_stuck",
        )
        # A call is also accepted if it omits its place or its card, or names the default place.
        calls = [command for command in listed if isinstance(command, Spit)]
        chosen = game.table.chosen_centre if game.table.sides[seat].spit else None
        default_place = seat if chosen is None else chosen
        cards = {None, *(call.card for call in calls)} if calls else set()
        equivalent_calls = [
            Spit(seat, place, card) for place in (None, default_place) for card in cards
        ]
        accepted = {*listed, *equivalent_calls}
        for command in (*listed, *_near_misses(game, seat)):
            refusal = game.check(command)
            expect(
                (refusal is None) == (command in accepted),
                f"check and legal_commands disagree on {command!r}",
            )
            expect(view.check(command) == refusal, f"the view and the game disagree on {command!r}")


def _near_misses(game: Game, seat: Seat) -> Iterator[Command]:
    """Yields mostly illegal commands: each face-up card and a few others, sent to every target.

    The targets include one out-of-range index at each end.
    """
    side = game.table.sides[seat]
    cards = [
        *(card for pile in side.piles for card in pile.down[-1:] + pile.up),
        game.rules.deck[0],
    ]
    yield from (Spit(seat, card=card) for card in (None, *cards))
    for place in range(-1, 3):
        yield from (Spit(seat, place), Slap(seat, place))
        yield from (Play(seat, card, place) for card in cards)
    for pile in range(-1, len(side.piles) + 1):
        yield from (Move(seat, card, pile) for card in cards)


def _check_bot_in_seat(bot: Bot, game: Game, seat: Seat) -> None:
    for _ in range(_MAX_IDLE_MOVES):
        view = game.view(seat)
        command = bot.choose(view)
        if command is None:
            table, rules = game.table, game.rules
            must_act = can_make_progress(table, rules, seat) and not can_make_progress(
                table, rules, seat.other
            )
            expect(not must_act, f"the bot waits, and the match cannot go on without it:\n{view}")
            return
        refusal = view.check(command)
        expect(refusal is None, f"the bot's {command} is refused ({refusal}):\n{view}")
        game = game.apply(command)
        if not isinstance(command, Move) or game.version > view.version + 1:
            return
    raise AssertionError(f"the bot keeps moving cards without making progress:\n{game.view(seat)}")


def expect(condition: bool, message: str) -> None:
    """Raises `AssertionError` unless `condition` is true. Unlike `assert`, works under `-O`."""
    if not condition:
        raise AssertionError(message)
