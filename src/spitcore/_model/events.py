"""What has happened: one fact each, with enough to animate it."""

from typing import Generic, Self, TypeAlias, final

import attrs

from spitcore._model.arguments import wrong_type
from spitcore._model.cards import Card
from spitcore._model.hiding import hide_sides, hide_table
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat, require_viewer
from spitcore._model.table import CardT, Outcome, RoundReason, RoundResult, Side, Table


class _Public:
    """An event that hides nothing from anyone."""

    __slots__ = ()

    def seen_by(self, seat: Seat | None) -> Self:
        """The event itself: both seats and spectators may see all of it."""
        require_viewer(seat)
        return self


@final
@attrs.frozen
class MatchStarted(Generic[CardT]):
    """The first event of every match."""

    rules: Rules
    """The rules of the match."""
    table: Table[CardT]
    """The opening position."""

    def seen_by(self, seat: Seat | None) -> "MatchStarted[Card | None]":
        """The event with `None` for each card that the seat, or a spectator, may not see."""
        return MatchStarted(self.rules, hide_table(self.table, self.rules, require_viewer(seat)))

    def __str__(self) -> str:
        return f"A match of {self.rules.name} starts"


@final
@attrs.frozen
class Called:
    """A seat called "spit". Comes first for a `Spit` command."""

    seat: Seat
    """The seat that called."""
    centre: int | None = None
    """The place that it chose, if this call made the lone flipper's choice."""
    card: Card | None = None
    """In Japanese Speed, the row card that it will flip, which only that seat sees."""

    def seen_by(self, seat: Seat | None) -> "Called":
        """The event, with `None` for the card unless the seat named it."""
        may_see_all = require_viewer(seat) is self.seat or self.card is None
        return self if may_see_all else Called(self.seat, self.centre)

    def __str__(self) -> str:
        choice = "" if self.centre is None else f" and chooses centre {self.centre}"
        naming = f" and will flip {self.card}" if self.card else ""
        return f"{self.seat} calls spit{choice}{naming}"


@final
@attrs.frozen
class Flipped(_Public):
    """A top spit card went face up to the centre. Follows the second call, once for each seat that
    has spit cards or, in Japanese Speed, flips from its row instead."""

    seat: Seat
    """The seat that flipped."""
    card: Card
    """The card."""
    centre: int
    """The place where it landed."""
    pile: int | None = None
    """The pile that it left; `None` if it was a spit card."""

    def __str__(self) -> str:
        return f"{self.seat} flips {self.card} onto centre {self.centre}"


@final
@attrs.frozen
class PlayOpened(_Public):
    """The race is on. Follows the flips, if either seat can act."""

    def __str__(self) -> str:
        return "Play is open"


@final
@attrs.frozen
class Played(_Public):
    """A card went from a layout to the centre. Comes first for a `Play` command."""

    seat: Seat
    """The seat that played."""
    card: Card
    """The card."""
    pile: int
    """The pile that it left."""
    centre: int
    """The place where it landed."""

    def __str__(self) -> str:
        return f"{self.seat} plays {self.card} on centre {self.centre}"


@final
@attrs.frozen
class Moved(_Public):
    """A card went from one pile of a layout to another. Comes first for a `Move` command."""

    seat: Seat
    """The seat that moved."""
    card: Card
    """The card."""
    pile: int
    """The pile that it left."""
    to: int
    """The pile where it landed."""

    def __str__(self) -> str:
        return f"{self.seat} moves {self.card} from pile {self.pile} to pile {self.to}"


@final
@attrs.frozen
class Revealed(_Public):
    """A face-down card was turned up. Follows the play or move that uncovered it."""

    seat: Seat
    """The seat whose card it is."""
    card: Card
    """The card."""
    pile: int
    """The pile that it tops."""

    def __str__(self) -> str:
        return f"{self.seat} turns up {self.card} on pile {self.pile}"


@final
@attrs.frozen
class Refilled(_Public):
    """In the four-card row or Japanese Speed, the top spit card filled a space. Follows the play
    or move that made the space."""

    seat: Seat
    """The seat whose card it is."""
    card: Card
    """The card."""
    pile: int
    """The space that it filled."""

    def __str__(self) -> str:
        return f"{self.seat} refills pile {self.pile} with {self.card}"


@final
@attrs.frozen
class Drawn(Generic[CardT]):
    """In Speed, the top of the draw pile went into the hand. Follows a play."""

    seat: Seat
    """The seat that drew."""
    card: CardT
    """The card, which only that seat sees unless the hand is open."""
    pile: int
    """Its place in the hand."""
    private_hand: bool = True
    """Whether only its owner sees the hand, as is so without `open_hands`."""

    def seen_by(self, seat: Seat | None) -> "Drawn[Card | None]":
        """The event, with `None` for the card if it went into a hand that the seat cannot see."""
        may_see = require_viewer(seat) is self.seat or not self.private_hand
        return self if may_see else Drawn(self.seat, None, self.pile)

    def __str__(self) -> str:
        return f"{self.seat} draws {self.card or 'a card'}"


@final
@attrs.frozen
class Blocked(_Public):
    """Both seats are stuck. Follows the play, move or flips that left them so."""

    def __str__(self) -> str:
        return "Both seats are stuck"


@final
@attrs.frozen
class Reshuffled(Generic[CardT]):
    """In Speed, a centre pile became a side pile. Follows a block with both side piles empty."""

    seat: Seat
    """The seat on whose place the pile lay."""
    cards: tuple[CardT, ...]
    """The new side pile, which nobody sees."""

    def seen_by(self, seat: Seat | None) -> "Reshuffled[Card | None]":
        """The event with `None` for every card."""
        require_viewer(seat)
        return Reshuffled(self.seat, (None,) * len(self.cards))

    def __str__(self) -> str:
        return f"Centre {int(self.seat)} is shuffled into {self.seat}'s side pile"


@final
@attrs.frozen
class RoundEnded(_Public):
    """A layout is empty, or the table is blocked for good. Any points count here."""

    result: RoundResult
    """How it ended."""

    def __str__(self) -> str:
        result = self.result
        if result.winner is None:
            ending = "is void" if result.reason is RoundReason.VOID else "ends with no winner"
            return f"Round {result.round} {ending}"
        points = result.points[result.winner]
        scoring = f" and scores {points}" if points else ""
        return f"{result.winner} wins round {result.round}{scoring}"


@final
@attrs.frozen
class Slapped(_Public):
    """A seat slapped a centre place. Comes first for a `Slap` command."""

    seat: Seat
    """The seat that slapped."""
    centre: int
    """The place."""

    def __str__(self) -> str:
        return f"{self.seat} slaps centre {self.centre}"


@final
@attrs.frozen
class Collected(_Public):
    """A centre pile went face down on a seat's spit cards, until the deal. Follows a slap, or the
    end of a round with a single centre pile."""

    seat: Seat
    """The seat that took the pile."""
    centre: int
    """The place where it lay."""

    def __str__(self) -> str:
        return f"{self.seat} takes the cards on centre {self.centre}"


@final
@attrs.frozen
class Dealt(Generic[CardT]):
    """The next round was dealt. Comes last, in the command that finished the round before."""

    round: int
    """The new round."""
    sides: tuple[Side[CardT], Side[CardT]]
    """Each seat's cards."""
    private_hands: bool = False
    """Whether the layouts are hands that only their owners see, as in Speed."""

    def seen_by(self, seat: Seat | None) -> "Dealt[Card | None]":
        """The event with `None` for each card that the seat, or a spectator, may not see."""
        sides = hide_sides(self.sides, self.private_hands, require_viewer(seat))
        return Dealt(self.round, sides, self.private_hands)

    def __str__(self) -> str:
        a, b = (side.card_count for side in self.sides)
        return f"Round {self.round} is dealt: A holds {a} and B holds {b}"


@final
@attrs.frozen
class Resigned(_Public):
    """A seat gave up, or was forfeited. Comes first for a `Resign` command."""

    seat: Seat
    """The seat that lost."""
    forfeit: bool = False
    """Whether the host ended the match for it."""

    def __str__(self) -> str:
        return f"{self.seat} {'forfeits' if self.forfeit else 'resigns'}"


@final
@attrs.frozen
class MatchEnded(_Public):
    """The last event of a match."""

    outcome: Outcome
    """Who won, and why."""

    def __str__(self) -> str:
        return str(self.outcome)


Event: TypeAlias = (
    MatchStarted
    | Called
    | Flipped
    | PlayOpened
    | Played
    | Moved
    | Revealed
    | Refilled
    | Drawn
    | Blocked
    | Reshuffled
    | RoundEnded
    | Slapped
    | Collected
    | Dealt
    | Resigned
    | MatchEnded
)
"""Any event of a game. Later releases may add to the union, but a new event comes only with a new
rule that the host turns on."""

SeenEvent: TypeAlias = (
    MatchStarted[Card | None]
    | Called
    | Flipped
    | PlayOpened
    | Played
    | Moved
    | Revealed
    | Refilled
    | Drawn[Card | None]
    | Blocked
    | Reshuffled[Card | None]
    | RoundEnded
    | Slapped
    | Collected
    | Dealt[Card | None]
    | Resigned
    | MatchEnded
)
"""Any event as `seen_by` gives it, in which a card may be `None`. Every `Event` is one too.

It is for annotations only. With `isinstance`, use `Event`, which a seen event passes too.
"""


def require_event(value: object) -> None:
    """Raises unless the value is an event."""
    if not isinstance(value, Event):
        raise wrong_type("event", "an event, such as one of game.events", value)
