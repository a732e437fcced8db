"""What one seat knows."""

import contextlib
from collections.abc import Callable
from typing import final

import attrs

from spitcore._display.drawing import draw_svg, draw_text
from spitcore._engine import legality, listing, predicates
from spitcore._engine.evolve import evolve
from spitcore._engine.legality import make_refusal
from spitcore._engine.validation import card_defects
from spitcore._model.arguments import require
from spitcore._model.cards import Card
from spitcore._model.commands import Command, require_command
from spitcore._model.errors import ReplayError
from spitcore._model.events import Called, MatchStarted, SeenEvent, require_event
from spitcore._model.hiding import hide_table, hides_own_cards
from spitcore._model.quick import quick_new
from spitcore._model.refusals import Facts, Refusal
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Outcome, Phase, Table


@final
@attrs.frozen
class View:
    """All that one seat, or a spectator, may know, and no more. It is safe to send to that seat.

    Examples:
        >>> view = Game.new().view(Seat.B)
        >>> view.table.sides[Seat.A].piles[2].down
        (None, None)
        >>> view.legal_commands()
        (Spit(seat=Seat.B, centre=None, card=None),)
    """

    seat: Seat | None
    """Whose view it is; `None` for a spectator's."""
    rules: Rules
    """The rules of the match."""
    version: int
    """How many events it reflects."""
    table: Table[Card | None]
    """The position, with `None` for each card that the seat may not see."""

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self.table.phase

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended; `None` until it has."""
        return self.table.outcome

    def __deepcopy__(self, _memo: object) -> "View":
        """Nothing in it can change, and training libraries copy one at every step."""
        return self

    def legal_commands(self) -> tuple[Command, ...]:
        """The seat's commands, exactly as the game lists them. A spectator has none."""
        if self.seat is None:
            return ()
        return listing.legal_commands(self.table, self.rules, (self.seat,))

    def is_stuck(self) -> bool:
        """Whether the seat is stuck, as the game judges it. A spectator never is."""
        if self.seat is None:
            return False
        return predicates.is_stuck(self.table.sides[self.seat], self.table.centre, self.rules)

    def check(self, command: Command) -> Refusal | None:
        """What the game's `check` says, or `NOT_YOUR_SEAT` for another seat's command."""
        if require_command(command).seat is not self.seat:
            case = "not_your_seat.watching" if self.seat is None else "not_your_seat"
            return make_refusal(Facts(case, seat=command.seat))
        return legality.check(self.table, self.rules, command)

    def evolve(self, event: SeenEvent) -> "View":
        """The view after the next event, which may be as the game has it or as the seat saw it.

        Between two events of one command the cards are all in place, but the phase and the legal
        commands mean nothing yet. Give each event once and in order: `version` is the index of the
        next, and not every slip can be noticed.

        Raises:
            ReplayError: The event would lose or double a card, or was meant for another seat.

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
            if not any(card_defects(table)) and not self._is_for_another(event, table):
                return View(self.seat, rules, version, table)
        raise ReplayError(
            self.version, f"{type(event).__name__} does not follow from the cards in this view"
        )

    def _is_for_another(self, event: SeenEvent, after: Table[Card | None]) -> bool:
        """Whether the event hides from this seat what it must know."""
        seat = self.seat
        if isinstance(event, Called) and event.seat is seat and event.card is None:
            return predicates.flips_from_row(after, self.rules, event.seat)
        if isinstance(event, MatchStarted) and seat and after.called[seat] and not after.named_card:
            return predicates.flips_from_row(after, event.rules, seat)
        return hides_own_cards(after, seat)

    def to_svg(self) -> str:
        """The table as an SVG picture, with the seat's own cards at the bottom."""
        return draw_svg(self.table, self.rules, self.seat)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return draw_text(self.table, self.rules, self.seat)


new_view: Callable[..., View] = quick_new(View)


def require_view(value: object) -> View:
    """The value, if it is a view."""
    return require(value, View, "view", "a View, such as game.view(seat)")
