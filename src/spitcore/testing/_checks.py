"""Laws that hold in every game. Each check raises `AssertionError` with what it found."""

from collections.abc import Iterator

from spitcore._engine.evolve import evolve
from spitcore._engine.listing import can_make_progress
from spitcore._engine.validation import card_defects
from spitcore._match.game import Game
from spitcore._model.cards import DECK, Card
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import Table
from spitcore.bots import Bot

_VIEWERS = (*SEATS, None)


def check_table(table: Table[Card | None]) -> None:
    """Checks that each of the 52 cards is in exactly one place. A view's table will do."""
    defects = list(card_defects(table))
    expect(not defects, "; ".join(defects))
    for side in table.sides:
        expect(side.tops == tuple(pile.top for pile in side.piles), "the tops are not the piles'")


def check_game(game: Game) -> None:
    """Checks every law, on the position and on the whole history.

    The history must replay, with the cards all in place after every event. The position must be
    sound, with a legal command unless the match is over. Listed commands must be accepted and
    others refused, and each seat's view must answer as the game does.

    Examples:
        >>> check_game(Game.new().apply(Spit(Seat.A)))
    """
    table = game.table
    for event in game.events:
        table = evolve(table, event)
        check_table(table)
    expect(Game.replay(game.events).table == game.table, "the events replay to another table")
    _check_position(game)


def check_step(before: Game, after: Game) -> None:
    """Checks the laws between a game and a later one, at a cost that ignores the earlier history.

    The cards must all be in place after each event between them, and the events that a seat saw
    must lead from its old view to its new one. The later position is checked as by `check_game`.
    """
    events = after.events_since(before.version)
    table = before.table
    for event in events:
        table = evolve(table, event)
        check_table(table)
    expect(table == after.table, "the events lead to another table")
    for viewer in _VIEWERS:
        view = before.view(viewer)
        for event in events:
            view = view.evolve(event.seen_by(viewer))
        expect(view == after.view(viewer), f"what {viewer} saw leads to another view")
    _check_position(after)


def _check_position(game: Game) -> None:
    restarted = Game.from_table(game.table, game.rules)
    expect(restarted.table == game.table, "the position does not start a match as it is")
    expect(bool(game.legal_commands()) != bool(game.outcome), "the match is stalled")
    for seat in SEATS:
        view, listed = game.view(seat), game.legal_commands(seat)
        expect(view.legal_commands() == listed, f"{seat}'s view lists other commands")
        expect(view.is_stuck() == game.is_stuck(seat), f"{seat}'s view misjudges being stuck")
        # A call may leave out its place and its card, or name the place that it would get anyway.
        calls = [command for command in listed if isinstance(command, Spit)]
        chosen = game.table.chosen_centre if game.table.sides[seat].spit else None
        usual = seat if chosen is None else chosen
        cards = {None, *(call.card for call in calls)} if calls else set()
        spellings = [Spit(seat, place, card) for place in (None, usual) for card in cards]
        accepted = {*listed, *spellings}
        for command in (*listed, *_near_misses(game, seat)):
            refusal = game.check(command)
            expect((refusal is None) == (command in accepted), f"{command!r} is misjudged")
            expect(view.check(command) == refusal, f"the view misjudges {command!r}")


def _near_misses(game: Game, seat: Seat) -> Iterator[Command]:
    """Commands for every face-up card and a few others, to every target and one past each end."""
    side = game.table.sides[seat]
    cards = [*(card for pile in side.piles for card in pile.down[-1:] + pile.up), DECK[0]]
    yield from (Spit(seat, card=card) for card in (None, *cards))
    for place in range(-1, 3):
        yield from (Spit(seat, place), Slap(seat, place))
        yield from (Play(seat, card, place) for card in cards)
    for pile in range(-1, len(side.piles) + 1):
        yield from (Move(seat, card, pile) for card in cards)


def expect(holds: bool, otherwise: str) -> None:
    """Like `assert`, which `python -O` would drop."""
    if not holds:
        raise AssertionError(otherwise)


_MOST_IDLE_MOVES = 100


def check_bot(bot: Bot, game: Game) -> None:
    """Checks a bot in both seats of a position.

    Its commands must be legal. It may wait only while the other seat can act. And left to itself it
    must come to more than moves that turn up nothing.

    Examples:
        >>> check_bot(GreedyBot(), Game.new())
    """
    for seat in SEATS:
        _check_seat(bot, game, seat)


def _check_seat(bot: Bot, game: Game, seat: Seat) -> None:
    for _ in range(_MOST_IDLE_MOVES):
        view = game.view(seat)
        command = bot.choose(view)
        if command is None:
            table, rules = game.table, game.rules
            needed = can_make_progress(table, rules, seat) and not can_make_progress(
                table, rules, seat.other
            )
            expect(not needed, f"the bot waits, and the match cannot go on without it:\n{view}")
            return
        refusal = view.check(command)
        expect(refusal is None, f"the bot's {command} is refused ({refusal}):\n{view}")
        game = game.apply(command)
        if not isinstance(command, Move) or game.version > view.version + 1:
            return
    raise AssertionError(f"the bot only moves cards about:\n{game.view(seat)}")
