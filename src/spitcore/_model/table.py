"""The types that describe a table: where the cards are, and the state of the match."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, final

import attrs
from typing_extensions import TypeVar

from spitcore._model.cards import Card, Cards
from spitcore._model.enums import NamedEnum
from spitcore._model.quick import quick_evolve, quick_new
from spitcore._model.seats import Seat

CardT = TypeVar("CardT", bound=Card | None, default=Card, covariant=True)
"""The type of the cards in a `Table`, a `Side`, a `Pile` or an event.

In a game every card is known, so it is `Card`, which is the default. In a view or a `SeenEvent` a
hidden card is `None`, so it is `Card | None`, and a type checker requires you to test for that.
"""

Centre: TypeAlias = tuple[Cards, Cards]
PLACES = (0, 1)


@final
class Phase(NamedEnum):
    """The stage that a match is in, which determines the commands that are legal."""

    SPIT = "spit"
    """The match is waiting for both seats to call "spit". Cards are then flipped into the
    centre."""
    PLAY = "play"
    """Either seat may play or move at any time."""
    SLAP = "slap"
    """The round has ended, and the match is waiting for a seat to slap (choose) a centre place."""
    OVER = "over"
    """The match has ended."""


# The members are also module constants, because attribute lookup on an enum is slow.
SPIT, PLAY, SLAP, OVER = Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER


@final
class RoundReason(NamedEnum):
    """Why a round ended."""

    LAYOUT_EMPTY = "layout_empty"
    """The winner played its last layout card or, in Japanese Speed, flipped it."""
    BLOCKED = "blocked"
    """Both seats were stuck, and neither had spit cards left to flip."""
    VOID = "void"
    """Nobody could win the round. In the game Speed, no flip could have given either seat a play.
    In Japanese Speed, one flip emptied both layouts."""


@final
class OutcomeReason(NamedEnum):
    """Why a match ended."""

    OUT_OF_CARDS = "out_of_cards"
    """The winner has no cards left."""
    TARGET_SCORE = "target_score"
    """The winner reached the target score."""
    RESIGNED = "resigned"
    """The loser resigned."""
    FORFEIT = "forfeit"
    """The host ended the match because the loser had stalled or left."""
    ROUNDS_WON = "rounds_won"
    """The winner won the number of rounds that the house rule `rounds_to_win` sets."""


@final
@attrs.frozen
class RoundResult:
    """How a round ended.

    Read it from `RoundEnded.result` or `Table.last_round`. For an end-of-round screen,
    `Game.round_summary` returns more detail.
    """

    round: int
    """The number of the round, from 1."""
    winner: Seat | None
    """The seat that won the round by emptying its layout, or `None` if the round had no winner."""
    reason: RoundReason
    """Why the round ended."""
    centre_sizes: tuple[int, int]
    """The number of cards on each centre place when the round ended."""
    cards_left: tuple[int, int]
    """The number of cards that each seat had left, including its spit cards and draw pile. This is
    not a score: the winner of a round of the game Speed may still have twenty or more cards in its
    side pile (the cards that it flips from)."""
    points: tuple[int, int]
    """The points that each seat scored in the round. Both are 0 if the rules have no points."""


@final
@attrs.frozen
class Outcome:
    """The result of a finished match: who won, and why.

    Read it from `Game.outcome`, `View.outcome` or `MatchEnded.outcome`.

    Examples:
        >>> print(Outcome(Seat.B, OutcomeReason.OUT_OF_CARDS))
        B wins the match (out of cards)
    """

    winner: Seat
    """The seat that won."""
    reason: OutcomeReason
    """Why the match ended."""

    def __str__(self) -> str:
        reason = self.reason.replace("_", " ")
        if self.reason in (OutcomeReason.RESIGNED, OutcomeReason.FORFEIT):
            reason = f"{self.winner.other} {reason}"
        return f"{self.winner} wins the match ({reason})"


@final
@attrs.frozen(weakref_slot=False)
class Pile(Generic[CardT]):
    """One pile of a seat's layout. A pile with no cards is called a space.

    Read a seat's piles from `table.sides[seat].piles`.
    """

    down: tuple[CardT, ...] = ()
    """The face-down cards, bottom first."""
    up: tuple[CardT, ...] = ()
    """The face-up cards on top of the face-down cards, bottom first."""

    @property
    def top(self) -> CardT | None:
        """The top face-up card, or `None` if the pile is empty or its top card is unknown."""
        return self.up[-1] if self.up else None

    @property
    def is_space(self) -> bool:
        """Whether the pile is empty.

        Use this instead of `top is None`, which is also true when the top card is unknown. A top
        card is unknown if it is in the opponent's hand, or if a client has uncovered it with a
        command that the host has not yet confirmed.

        Examples:
            >>> Pile().is_space, Pile(up=(None,)).is_space
            (True, False)
        """
        return not (self.up or self.down)


@final
@attrs.frozen(weakref_slot=False)
class Side(Generic[CardT]):
    """All the cards that one seat holds: its layout, spit cards and draw pile.

    Read it from `table.sides[seat]`.
    """

    piles: tuple[Pile[CardT], ...]
    """The layout: the piles that the seat plays from, left to right. In the game Speed this is the
    hand, with one card in each pile."""
    spit: tuple[CardT, ...] = ()
    """The face-down cards that the seat flips into the centre, called the side pile in the game
    Speed. The last card is flipped next."""
    draw: tuple[CardT, ...] = ()
    """In the game Speed, the draw pile that refills the hand. The last card is drawn next."""
    tops: tuple[CardT | None, ...] = attrs.field(init=False, eq=False, repr=False)
    """The `top` of each pile. It is derived from `piles`, and cached because most rules read it."""

    def __attrs_post_init__(self) -> None:
        # An item that is not a `Pile` is tolerated here, so that `Game.from_table` can report it.
        object.__setattr__(self, "tops", tuple([getattr(p, "top", None) for p in self.piles]))

    @property
    def layout_size(self) -> int:
        """The number of cards in the layout, both face up and face down."""
        return sum([len(pile.down) + len(pile.up) for pile in self.piles])

    @property
    def card_count(self) -> int:
        """The total number of cards in the seat's layout, spit cards and draw pile."""
        return self.layout_size + len(self.spit) + len(self.draw)


@final
@attrs.frozen(weakref_slot=False)
class Table(Generic[CardT]):
    """The arrangement of the cards and the state of the match, at one moment. It has no history and
    no seed. In each sequence of cards, the last card is on top.

    `Game.table` has every card. In `View.table`, each hidden card is `None`.
    """

    sides: tuple[Side[CardT], Side[CardT]]
    """Each seat's cards, indexed by seat."""
    centre: tuple[tuple[Card, ...], tuple[Card, ...]]
    """The face-up piles that both seats play on, at centre places 0 and 1. An empty place is
    `()`."""
    phase: Phase = Phase.PLAY
    """The current phase, which determines the commands that are legal."""
    round: int = 1
    """The number of the current round, from 1."""
    scores: tuple[int, int] = (0, 0)
    """Each seat's points. They count rounds won if `rounds_to_win` is set. Otherwise, in the game
    Speed, they count the cards that the opponent had left."""
    called: tuple[bool, bool] = (False, False)
    """Whether each seat has called "spit" for the next flip."""
    chosen_centre: int | None = None
    """The centre place that the only seat with spit cards has chosen to flip onto for the rest of
    the round, or `None` if no choice has been made."""
    last_round: RoundResult | None = None
    """The result of the most recent finished round, or `None` if no round has finished."""
    outcome: Outcome | None = None
    """The result of the match, or `None` until the match is over."""
    named_card: Card | None = None
    """In Japanese Speed, the row card that a seat named when it called "spit", and is waiting to
    flip. It is `None` in every view except that seat's."""


new_pile: Callable[..., Pile[Any]] = quick_new(Pile)
new_side: Callable[..., Side[Any]] = quick_new(Side)
with_cards: Callable[..., Table[Any]] = quick_evolve(Table, "sides", "centre")

SeenTable: TypeAlias = Table[Card | None]
SeenSide: TypeAlias = Side[Card | None]
SeenPile: TypeAlias = Pile[Card | None]


def build_side(
    piles: tuple[Pile[CardT], ...], spit: tuple[CardT, ...], draw: tuple[CardT, ...]
) -> Side[CardT]:
    """Builds a `Side` faster than its constructor does. The arguments must have the right types."""
    return new_side(piles, spit, draw, tuple([pile.up[-1] if pile.up else None for pile in piles]))


def cards_of(side: Side[CardT]) -> tuple[CardT, ...]:
    """Returns all of a side's cards: each pile bottom first, the draw pile, then the spit cards."""
    layout: tuple[CardT, ...] = ()
    for pile in side.piles:
        layout += pile.down + pile.up
    return layout + side.draw + side.spit


def cards_on(table: Table[CardT]) -> tuple[CardT | Card, ...]:
    """Returns all the cards on the table: A's, then B's, then those in the centre."""
    return (*cards_of(table.sides[0]), *cards_of(table.sides[1]), *sum(table.centre, ()))
