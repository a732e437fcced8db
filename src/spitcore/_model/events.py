"""The events of a match. Each records one change, in enough detail to animate it."""

from typing import Generic, Self, TypeAlias, TypeVar, final

import attrs

from spitcore._model.arguments import wrong_type
from spitcore._model.cards import Card
from spitcore._model.hiding import hide_sides, hide_table
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat, require_viewer
from spitcore._model.table import CardT, Outcome, RoundReason, RoundResult, Side, Table


class _Public:
    """The base class of events that contain no hidden information."""

    __slots__ = ()

    def seen_by(self, seat: Seat | None) -> Self:
        """Returns this event unchanged, because both seats and spectators may see all of it."""
        require_viewer(seat)
        return self


class _OneSeatsSecret:
    """The base class of events that can name a card which only their own seat may see.

    A game's own event is marked, and the copy from `seen_by` is not. Their values are equal, so
    nothing else could tell that `seen_by` was forgotten.
    """

    __slots__ = ("_is_original",)


_SecretT = TypeVar("_SecretT", bound=_OneSeatsSecret)


@final
@attrs.frozen
class MatchStarted(Generic[CardT]):
    """An event: the match started. This is the first event of every match."""

    rules: Rules
    """The rules of the match."""
    table: Table[CardT]
    """The arrangement of the cards at the start of the match."""

    def seen_by(self, seat: Seat | None) -> "MatchStarted[Card | None]":
        """Returns a copy of this event with `None` for each card that is hidden from `seat`.

        Args:
            seat: The seat that will receive the event, or `None` for a spectator.
        """
        return MatchStarted(self.rules, hide_table(self.table, self.rules, require_viewer(seat)))

    def __str__(self) -> str:
        return f"A match of {self.rules.name} starts"


@final
@attrs.frozen
class Called(_OneSeatsSecret):
    """An event: a seat called out "spit", to say that it is ready for the flip. This is the first
    event of a `Spit` command."""

    seat: Seat
    """The seat that called "spit"."""
    centre: int | None = None
    """The centre place that the seat chose to flip onto, or `None` if its call of "spit" made no
    choice. A seat has a choice only when it alone has spit cards."""
    card: Card | None = None
    """In Japanese Speed, the row card that the seat will flip. Only the calling seat sees this
    card."""

    def seen_by(self, seat: Seat | None) -> "Called":
        """Returns this event with `card` set to `None`, unless `seat` is the one that called
        "spit".

        Args:
            seat: The seat that will receive the event, or `None` for a spectator.
        """
        card = self.card if require_viewer(seat) is self.seat else None
        return Called(self.seat, self.centre, card)

    def __str__(self) -> str:
        choice = "" if self.centre is None else f" and chooses centre {self.centre}"
        naming = f" and will flip {self.card}" if self.card else ""
        return f"{self.seat} calls spit{choice}{naming}"


@final
@attrs.frozen
class Flipped(_Public):
    """An event: a seat flipped its top spit card face up into the centre. Once both seats have
    called "spit", this occurs for each seat that has spit cards or, in Japanese Speed, flips a row
    card instead."""

    seat: Seat
    """The seat that flipped."""
    card: Card
    """The card that was flipped."""
    centre: int
    """The centre place where the card landed, 0 or 1."""
    pile: int | None = None
    """The index of the pile that the card came from, or `None` if it was a spit card."""

    def __str__(self) -> str:
        return f"{self.seat} flips {self.card} onto centre {self.centre}"


@final
@attrs.frozen
class PlayOpened(_Public):
    """An event: both seats may start to play cards. This follows the `Flipped` events that put new
    cards in the centre, unless both seats are stuck or the flips ended the round."""

    def __str__(self) -> str:
        return "Play is open"


@final
@attrs.frozen
class Played(_Public):
    """An event: a seat played a card from its layout to the centre. This is the first event of a
    `Play` command."""

    seat: Seat
    """The seat that played."""
    card: Card
    """The card that was played."""
    pile: int
    """The index of the pile that the card came from."""
    centre: int
    """The centre place where the card landed, 0 or 1."""

    def __str__(self) -> str:
        return f"{self.seat} plays {self.card} on centre {self.centre}"


@final
@attrs.frozen
class Moved(_Public):
    """An event: a seat moved a card from one pile of its layout to another. This is the first event
    of a `Move` command."""

    seat: Seat
    """The seat that moved."""
    card: Card
    """The card that was moved."""
    pile: int
    """The index of the pile that the card came from."""
    to: int
    """The index of the pile that the card was moved to."""

    def __str__(self) -> str:
        return f"{self.seat} moves {self.card} from pile {self.pile} to pile {self.to}"


@final
@attrs.frozen
class Revealed(_Public):
    """An event: a face-down card was turned face up. This follows the play or move that uncovered
    the card."""

    seat: Seat
    """The seat that owns the card."""
    card: Card
    """The card that was turned face up."""
    pile: int
    """The index of the pile that the card is on top of."""

    def __str__(self) -> str:
        return f"{self.seat} turns up {self.card} on pile {self.pile}"


@final
@attrs.frozen
class Refilled(_Public):
    """An event: a seat's top spit card filled a space (an empty pile). In rules with a row
    of four cards, this follows the play or move that emptied the pile, or `PickedUp`."""

    seat: Seat
    """The seat that owns the card."""
    card: Card
    """The card that filled the space."""
    pile: int
    """The index of the pile that was refilled."""

    def __str__(self) -> str:
        return f"{self.seat} refills pile {self.pile} with {self.card}"


@final
@attrs.frozen
class Drawn(_OneSeatsSecret, Generic[CardT]):
    """An event: a seat drew the top card of its draw pile into its hand. In the game Speed, this
    follows a play."""

    seat: Seat
    """The seat that drew."""
    card: CardT
    """The card that was drawn. It is `None` for a viewer who may not see the hand."""
    pile: int
    """The index of the card in the hand."""
    private_hand: bool = True
    """Whether only the seat that drew can see the hand. This is true unless `open_hands` is on."""

    def seen_by(self, seat: Seat | None) -> "Drawn[Card | None]":
        """Returns this event with `card` set to `None` if the hand is hidden from `seat`.

        Args:
            seat: The seat that will receive the event, or `None` for a spectator.
        """
        may_see = require_viewer(seat) is self.seat or not self.private_hand
        return Drawn(self.seat, self.card if may_see else None, self.pile, self.private_hand)

    def __str__(self) -> str:
        return f"{self.seat} draws {self.card or 'a card'}"


@final
@attrs.frozen
class Blocked(_Public):
    """An event: both seats are stuck, meaning that nothing that they can do leads to a play or a
    new card. This follows the play, move or flips that caused it."""

    def __str__(self) -> str:
        return "Both seats are stuck"


@final
@attrs.frozen
class Reshuffled(Generic[CardT]):
    """An event: a centre pile was shuffled to become a seat's side pile (the cards that it flips
    from). In the game Speed, this follows `Blocked` when both side piles are empty."""

    seat: Seat
    """The seat that receives the cards, which came from its own centre place."""
    cards: tuple[CardT, ...]
    """The new side pile. Its cards are hidden from both seats and from spectators."""

    def seen_by(self, seat: Seat | None) -> "Reshuffled[Card | None]":
        """Returns a copy of this event with `None` for every card, because all are face down.

        Args:
            seat: The seat that will receive the event, or `None` for a spectator. The result is the
                same for each.
        """
        require_viewer(seat)
        return Reshuffled(self.seat, (None,) * len(self.cards))

    def __str__(self) -> str:
        return f"Centre {int(self.seat)} is shuffled into {self.seat}'s side pile"


@final
@attrs.frozen
class RoundEnded(_Public):
    """An event: the round ended, because a layout is empty or because both seats are stuck and no
    flip can help. This event adds any points to the scores."""

    result: RoundResult
    """How the round ended."""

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
    """An event: a seat slapped a centre place. This is the first event of a `Slap` command."""

    seat: Seat
    """The seat that slapped."""
    centre: int
    """The centre place that was slapped, 0 or 1."""
    pair: bool = False
    """Whether this is the slap during play in Stress, which `PickedUp` follows. Otherwise the round
    has ended, and the seat takes the cards at this place."""

    def __str__(self) -> str:
        return f"{self.seat} slaps centre {self.centre}"


@final
@attrs.frozen
class PickedUp(Generic[CardT]):
    """An event: a seat lost the race to slap a pair in Stress, and shuffled both centre piles into
    its spit cards. Both seats must then call "spit" again."""

    seat: Seat
    """The seat that took the piles."""
    cards: tuple[CardT, ...]
    """All of the seat's spit cards after the shuffle. They are hidden from everyone."""

    def seen_by(self, seat: Seat | None) -> "PickedUp[Card | None]":
        """Returns a copy of this event with `None` for every card, because all are face down.

        Args:
            seat: The seat that will receive the event, or `None` for a spectator. The result is the
                same for each.
        """
        require_viewer(seat)
        return PickedUp(self.seat, (None,) * len(self.cards))

    def __str__(self) -> str:
        return f"{self.seat} shuffles both centre piles into its spit cards"


@final
@attrs.frozen
class Collected(_Public):
    """An event: a seat took a centre pile, which lies face down on its spit cards until the next
    deal. This follows a slap, or the end of a round with a single centre pile."""

    seat: Seat
    """The seat that took the pile."""
    centre: int
    """The centre place that the pile was taken from, 0 or 1."""

    def __str__(self) -> str:
        return f"{self.seat} takes the cards on centre {self.centre}"


@final
@attrs.frozen
class Dealt(Generic[CardT]):
    """An event: the next round was dealt. This is the last event of the command that finished the
    previous round."""

    round: int
    """The number of the new round."""
    sides: tuple[Side[CardT], Side[CardT]]
    """Each seat's cards after the deal, indexed by seat."""
    private_hands: bool = False
    """Whether the layouts are hands that only their owners see, as in the game Speed."""

    def seen_by(self, seat: Seat | None) -> "Dealt[Card | None]":
        """Returns a copy of this event with `None` for each card that is hidden from `seat`.

        Args:
            seat: The seat that will receive the event, or `None` for a spectator.
        """
        sides = hide_sides(self.sides, self.private_hands, require_viewer(seat))
        return Dealt(self.round, sides, self.private_hands)

    def __str__(self) -> str:
        a, b = (side.card_count for side in self.sides)
        return f"Round {self.round} is dealt: A holds {a} and B holds {b}"


@final
@attrs.frozen
class Resigned(_Public):
    """An event: a seat resigned or forfeited the match. This is the first event of a `Resign`
    command."""

    seat: Seat
    """The seat that lost."""
    forfeit: bool = False
    """Whether the host ended the match because the player had stalled or left."""

    def __str__(self) -> str:
        return f"{self.seat} {'forfeits' if self.forfeit else 'resigns'}"


@final
@attrs.frozen
class MatchEnded(_Public):
    """An event: the match ended. This is the last event of a match."""

    outcome: Outcome
    """Who won the match, and why."""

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
    | PickedUp
    | Collected
    | Dealt
    | Resigned
    | MatchEnded
)
"""The union of all event types. Each event describes one change to a match. Read events from
`Game.events` or `Game.events_since`.

Later releases may add to the union, but a new type of event occurs only under a new rule that the
host turns on.
"""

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
    | PickedUp[Card | None]
    | Collected
    | Dealt[Card | None]
    | Resigned
    | MatchEnded
)
"""The type of an event that `seen_by` returns, in which each hidden card is `None`.

Every `Event` is also a `SeenEvent`. Use this type only in annotations. With `isinstance`, use
`Event`, which also matches seen events.
"""

Shuffle: TypeAlias = Dealt | Reshuffled | PickedUp
"""The events that each record one shuffle. All but `Dealt` have its result in `cards`."""


def require_event(value: object) -> None:
    """Raises `TypeError` unless `value` is an event."""
    if not isinstance(value, Event):
        raise wrong_type("event", "an event, such as one of game.events", value)


def original(event: _SecretT) -> _SecretT:
    """Marks an event as a game's own."""
    object.__setattr__(event, "_is_original", True)
    return event


def is_unfiltered(event: SeenEvent) -> bool:
    """Returns whether an event has a secret, and cannot have come from `seen_by`."""
    if getattr(event, "_is_original", False):
        return event.seen_by(None) != event
    return all(event.seen_by(seat) != event for seat in Seat)
