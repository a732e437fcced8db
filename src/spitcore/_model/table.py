"""A position: where the cards lie, and how far the match has come."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, final

import attrs
from typing_extensions import TypeVar

from spitcore._model.cards import Card, Cards
from spitcore._model.enums import NamedEnum
from spitcore._model.quick import quick_evolve, quick_new
from spitcore._model.seats import Seat

# A game's cards are all known; in a view, any may be `None`.
CardT = TypeVar("CardT", bound=Card | None, default=Card, covariant=True)

Centre: TypeAlias = tuple[Cards, Cards]
PLACES = (0, 1)


@final
class Phase(NamedEnum):
    """What a match is waiting for."""

    SPIT = "spit"
    """Both seats are to call, and then cards are flipped."""
    PLAY = "play"
    """Either seat may play or move at any time."""
    SLAP = "slap"
    """The round has ended, and a centre place is to be slapped."""
    OVER = "over"
    """The match has ended."""


# Under plain names too, since looking a member up on its enum is slow.
SPIT, PLAY, SLAP, OVER = Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER


@final
class RoundReason(NamedEnum):
    """Why a round ended."""

    LAYOUT_EMPTY = "layout_empty"
    """The winner played its last layout card, or in Japanese Speed flipped it."""
    BLOCKED = "blocked"
    """Both seats were stuck, with no spit cards left."""
    VOID = "void"
    """In Speed, no flip could ever have helped either seat. In Japanese Speed, one flip emptied
    both."""


@final
class OutcomeReason(NamedEnum):
    """Why a match ended."""

    OUT_OF_CARDS = "out_of_cards"
    """The winner holds no cards."""
    TARGET_SCORE = "target_score"
    """The winner reached the target score."""
    RESIGNED = "resigned"
    """The loser gave up."""
    FORFEIT = "forfeit"
    """The host ended the match against the loser."""
    ROUNDS_WON = "rounds_won"
    """The winner won `rounds_to_win` rounds."""


@final
@attrs.frozen
class RoundResult:
    """How a round ended. For a round-end screen, a `RoundSummary` has this and more."""

    round: int
    """Which round it was, from 1."""
    winner: Seat | None
    """The seat that emptied its layout, if either did."""
    reason: RoundReason
    """Why it ended."""
    centre_sizes: tuple[int, int]
    """How many cards lay on each centre place."""
    cards_left: tuple[int, int]
    """How many cards each seat still held, its spit cards and draw pile included. So this is no
    score: the winner of a round of Speed may hold a side pile of twenty cards or more."""
    points: tuple[int, int]
    """What each seat scored, if the rules have points."""


@final
@attrs.frozen
class Outcome:
    """How a match ended.

    Examples:
        >>> print(Outcome(Seat.B, OutcomeReason.OUT_OF_CARDS))
        B wins the match (out of cards)
    """

    winner: Seat
    """The seat that won."""
    reason: OutcomeReason
    """Why it won."""

    def __str__(self) -> str:
        reason = self.reason.replace("_", " ")
        if self.reason in (OutcomeReason.RESIGNED, OutcomeReason.FORFEIT):
            reason = f"{self.winner.other} {reason}"
        return f"{self.winner} wins the match ({reason})"


@final
@attrs.frozen(weakref_slot=False)
class Pile(Generic[CardT]):
    """One pile of a layout. With no cards, it is a space."""

    down: tuple[CardT, ...] = ()
    """The face-down cards, bottom first."""
    up: tuple[CardT, ...] = ()
    """The face-up cards that lie on them, bottom first."""

    @property
    def top(self) -> CardT | None:
        """The card that can be played. `None` for a space, or a card that is not known."""
        return self.up[-1] if self.up else None

    @property
    def is_space(self) -> bool:
        """Whether it holds no card, known or not.

        A top card is not known if it is in the other seat's hand, or if a client has predicted the
        play that turns it up.

        Examples:
            >>> Pile().is_space, Pile(up=(None,)).is_space
            (True, False)
        """
        return not (self.up or self.down)


@final
@attrs.frozen(weakref_slot=False)
class Side(Generic[CardT]):
    """The cards that one seat holds."""

    piles: tuple[Pile[CardT], ...]
    """The layout, from the left. In Speed, the hand."""
    spit: tuple[CardT, ...] = ()
    """The spit cards; the last is flipped next. In Speed, the side pile."""
    draw: tuple[CardT, ...] = ()
    """Speed's draw pile; the last is drawn next."""
    tops: tuple[CardT | None, ...] = attrs.field(init=False, eq=False, repr=False)
    """Each pile's `top`. It follows from the piles, and is kept because most rules ask for it."""

    def __attrs_post_init__(self) -> None:
        # Whatever is no pile is left for `Game.from_table` to name.
        object.__setattr__(self, "tops", tuple([getattr(p, "top", None) for p in self.piles]))

    @property
    def layout_size(self) -> int:
        """How many cards the layout holds, face up and face down."""
        return sum([len(pile.down) + len(pile.up) for pile in self.piles])

    @property
    def card_count(self) -> int:
        """How many cards the seat holds in all."""
        return self.layout_size + len(self.spit) + len(self.draw)


@final
@attrs.frozen(weakref_slot=False)
class Table(Generic[CardT]):
    """A position, with no history and no seed. In a tuple of cards, the last is the top."""

    sides: tuple[Side[CardT], Side[CardT]]
    """Each seat's cards, indexed by seat."""
    centre: tuple[tuple[Card, ...], tuple[Card, ...]]
    """The face-up piles on places 0 and 1. An empty place is `()`."""
    phase: Phase = Phase.PLAY
    """What the match is waiting for."""
    round: int = 1
    """The round, from 1."""
    scores: tuple[int, int] = (0, 0)
    """Each seat's points: for cards in Speed, or with `rounds_to_win` for rounds."""
    called: tuple[bool, bool] = (False, False)
    """Whether each seat has called for the next flip."""
    chosen_centre: int | None = None
    """The place that the only seat with spit cards has chosen for this round, if it has."""
    last_round: RoundResult | None = None
    """How the latest finished round ended."""
    outcome: Outcome | None = None
    """How the match ended; `None` until it has."""
    named_card: Card | None = None
    """In Japanese Speed, the row card that the seat which has called will flip. Only that seat's
    view has it."""


new_pile: Callable[..., Pile[Any]] = quick_new(Pile)
new_side: Callable[..., Side[Any]] = quick_new(Side)
with_cards: Callable[..., Table[Any]] = quick_evolve(Table, "sides", "centre")

SeenTable: TypeAlias = Table[Card | None]
SeenSide: TypeAlias = Side[Card | None]
SeenPile: TypeAlias = Pile[Card | None]


def build_side(
    piles: tuple[Pile[CardT], ...], spit: tuple[CardT, ...], draw: tuple[CardT, ...]
) -> Side[CardT]:
    """The same as `Side`, in less time, for parts that are known to have the right types."""
    return new_side(piles, spit, draw, tuple([pile.up[-1] if pile.up else None for pile in piles]))


def cards_of(side: Side[CardT]) -> tuple[CardT, ...]:
    """All of a seat's cards: each pile from the bottom, then the draw pile, then the spit cards."""
    layout: tuple[CardT, ...] = ()
    for pile in side.piles:
        layout += pile.down + pile.up
    return layout + side.draw + side.spit


def cards_on(table: Table[CardT]) -> tuple[CardT | Card, ...]:
    """All the cards of a table: A's, B's, then the centre's."""
    return (*cards_of(table.sides[0]), *cards_of(table.sides[1]), *sum(table.centre, ()))
