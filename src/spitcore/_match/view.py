"""`View`: the part of a match that one seat or a spectator may see."""

import contextlib
from collections.abc import Callable
from typing import final

import attrs

from spitcore._display.drawing import draw_svg, draw_text
from spitcore._engine import legality, listing, predicates
from spitcore._engine.decide import predict
from spitcore._engine.evolve import evolve
from spitcore._engine.legality import make_refusal
from spitcore._engine.validation import card_defects
from spitcore._model.arguments import require, wrong_type
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Move, Play, require_command
from spitcore._model.errors import ReplayError
from spitcore._model.events import Called, MatchStarted, SeenEvent, require_event
from spitcore._model.hiding import hide_table, hides_own_cards
from spitcore._model.places import Place, places_of
from spitcore._model.quick import quick_new
from spitcore._model.refusals import Facts, IllegalCommand, Refusal
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat, require_seat
from spitcore._model.table import Outcome, Phase, Table


@final
@attrs.frozen
class View:
    """The part of a match that one seat, or a spectator, may see. It is safe to send to them.

    `Game.view` returns one. Use it to draw the table for a player, or to choose a bot's command.

    Examples:
        >>> view = Game.new().view(Seat.B)
        >>> view.table.sides[Seat.A].piles[2].down
        (None, None)
        >>> view.legal_commands()
        (Spit(seat=Seat.B, centre=None, card=None),)
    """

    seat: Seat | None
    """The seat that this view is for, or `None` for a spectator."""
    rules: Rules
    """The rules of the match."""
    version: int
    """The number of events that the match had when this view was made."""
    table: Table[Card | None]
    """The arrangement of the cards, with `None` for each card that is hidden from the viewer."""

    @property
    def phase(self) -> Phase:
        """The current phase, which determines the kinds of command that are legal."""
        return self.table.phase

    @property
    def outcome(self) -> Outcome | None:
        """The winner of the match and the reason, or `None` if the match is not over."""
        return self.table.outcome

    def __deepcopy__(self, _memo: object) -> "View":
        """Returns this view itself: it is immutable, and training libraries copy it every step."""
        return self

    def legal_commands(self) -> tuple[Command, ...]:
        """Returns the legal commands of this view's seat. A spectator has none.

        The commands and their order are the same as from `Game.legal_commands` for that seat.
        """
        if self.seat is None:
            return ()
        return listing.legal_commands(self.table, self.rules, (self.seat,))

    def is_stuck(self) -> bool:
        """Returns whether this view's seat is stuck: it cannot reach a play or turn up a new card.

        The result is the same as from `Game.is_stuck` for that seat. A spectator is never stuck.
        """
        if self.seat is None:
            return False
        return predicates.is_stuck(self.table.sides[self.seat], self.table.centre, self.rules)

    def in_endgame(self, seat: Seat) -> bool:
        """Returns whether a seat is in the [endgame](../rules.md#the-endgame).

        It is if it has had no spit cards to flip since the centre was last empty. There is then one
        centre pile, and the seat wins the match by winning the round. Rules with no slap have no
        endgame. `Words.endgame` explains it to a player.

        Examples:
            >>> rules = Rules.classic()
            >>> table = parse_position("A: 6h; A spit: -; B: Kd", rules)
            >>> view = Game.from_table(table, rules).view(None)
            >>> view.in_endgame(Seat.A), view.in_endgame(Seat.B)
            (True, False)
        """
        return predicates.in_endgame(self.table, self.rules, require_seat(seat))

    def places(self) -> dict[Place, tuple[Card | None, ...]]:
        """Returns the cards at each place, from the bottom up, with `None` for a hidden card.

        Use it to draw the table. The places and their order are the same all through a match: A's
        piles, spit cards and draw pile, then B's, and then the two centre piles. Only rules with
        hands have draw piles.

        Examples:
            >>> Game.new(seed=1).view(Seat.A).places()[Place.pile(Seat.B, 2)]
            (None, None, Card.parse('...'))
        """
        return places_of(self.table, self.rules)

    def check(self, command: Command) -> Refusal | None:
        """Returns the reason why a command would be refused, or `None` if it is legal.

        Use this to validate a player's command before sending it to the host. For this view's own
        seat, the result is the same as from `Game.check`. Any other command is refused with
        `NOT_YOUR_SEAT`.

        Examples:
            >>> Game.new().view(Seat.A).check(Spit(Seat.B)).code
            RefusalCode.NOT_YOUR_SEAT
        """
        if require_command(command).seat is not self.seat:
            case = "not_your_seat.watching" if self.seat is None else "not_your_seat"
            return make_refusal(Facts(case, seat=command.seat))
        return legality.check(self.table, self.rules, command)

    def after(self, command: Play | Move) -> "View":
        """Returns this view as it would be after the seat's own play or move.

        Use it to try a play without seeing hidden cards. A card that the command would turn up or
        draw is `None`, and cannot be played. The `version` and `phase` do not change, even if the
        play would end the round.

        The result is a prediction, not a state of the match. You can draw it, list its commands and
        call `after` again, but do not pass it events with `evolve`, or serialise it for
        `decode_view`.

        Raises:
            IllegalCommand: The command is not legal in this view.
            TypeError: The command is not a `Play` or a `Move`.

        Examples:
            >>> rules = Rules.classic()
            >>> table = parse_position("A: (7d) 6h | 7s; B: Kd; centre: 5c | 2s", rules)
            >>> view = Game.from_table(table, rules).view(Seat.A)
            >>> view.after(Play(Seat.A, Card.parse("6h"), 0)).legal_commands()[0]
            Play(seat=Seat.A, card=Card.parse('7s'), centre=0)
        """
        if not isinstance(command, Play | Move):
            raise wrong_type("command", "a Play or a Move", command)
        if refusal := self.check(command):
            raise IllegalCommand(refusal)
        table = predict(self.table, self.rules, command)
        return new_view(self.seat, self.rules, self.version, table)

    def evolve(self, event: SeenEvent) -> "View":
        """Applies the next event of the match, and returns the resulting view.

        Use this to follow a match from its events. Apply each event exactly once and in order,
        because a missing or repeated event is not always detected. The view's `version` is the
        index of the event that it expects next.

        Between two events of the same command, every card is on the table, but the phase and the
        legal commands are not yet meaningful.

        Args:
            event: The next event, either as the game has it or from `event.seen_by(view.seat)`.

        Raises:
            ReplayError: The event would lose or duplicate a card, or was meant for another viewer.

        Examples:
            >>> before = Game.new()
            >>> after = before.apply(Spit(Seat.A))
            >>> (event,) = after.events_since(before.version)
            >>> before.view(Seat.B).evolve(event.seen_by(Seat.B)) == after.view(Seat.B)
            True
        """
        require_event(event)
        rules, version = self.rules, self.version + 1
        if isinstance(event, MatchStarted):
            rules, version = event.rules, 1
        with contextlib.suppress(IndexError):
            table = hide_table(evolve(self.table, event), rules, self.seat)
            if not any(card_defects(table, rules.deck)) and not self._is_for_another_viewer(
                event, table
            ):
                return View(self.seat, rules, version, table)
        raise ReplayError(
            self.version, f"{type(event).__name__} does not follow from the cards in this view"
        )

    def _is_for_another_viewer(self, event: SeenEvent, after: Table[Card | None]) -> bool:
        """Returns whether the event hides a card that this view's seat should be able to see."""
        seat = self.seat
        if isinstance(event, Called) and event.seat is seat and event.card is None:
            return predicates.flips_from_row(after, self.rules, event.seat)
        if isinstance(event, MatchStarted) and seat and after.called[seat] and not after.named_card:
            return predicates.flips_from_row(after, event.rules, seat)
        return hides_own_cards(after, seat)

    def to_svg(self) -> str:
        """Returns the table as an SVG image, with this view's seat at the bottom.

        A spectator's image has seat A at the bottom. Notebooks display a view this way
        automatically.
        """
        return draw_svg(self.table, self.rules, self.seat)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return draw_text(self.table, self.rules, self.seat)


new_view: Callable[..., View] = quick_new(View)


def require_view(value: object) -> View:
    """Returns `value`, or raises a `TypeError` if it is not a `View`."""
    return require(value, View, "view", "a View, such as game.view(seat)")
