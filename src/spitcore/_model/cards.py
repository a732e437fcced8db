"""Cards and the deck."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from enum import EnumType, IntEnum
from typing import Any, TypeAlias, final

import attrs

from spitcore._model.arguments import require
from spitcore._model.enums import NamedEnum
from spitcore._model.errors import NotationError, OutOfRangeError
from spitcore._model.quick import quick_new


class _RankType(EnumType):
    """Leaves the joker out of iteration, since programs build a deck from every rank and suit."""

    def __iter__(cls) -> Iterator[Any]:
        members: Mapping[str, Any] = cls.__members__
        return (rank for name, rank in members.items() if name != "JOKER")

    def __reversed__(cls) -> Iterator[Any]:
        ranks: list[Any] = [*cls]
        return iter(ranks[::-1])

    def __len__(cls) -> int:
        return super().__len__() - 1


@final
class Rank(IntEnum, metaclass=_RankType):
    """A card's rank, as an integer from 1 (ace) to 13 (king), or 14 for a joker.

    `Rank.JOKER` is a real member, but iteration and `len` leave it out, so that every rank with
    every suit still makes the 52 ordinary cards. For all the cards of a match, use `Rules.deck`.

    Examples:
        >>> len(Rank), list(Rank)[-1], Rank(14)
        (13, Rank.KING, Rank.JOKER)
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    JOKER = 14

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


@final
class Suit(NamedEnum):
    """A card's suit. Each value is the suit's letter in a card name, such as the `h` in `7h`."""

    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"


@final
class Colour(NamedEnum):
    """A card's colour: red for diamonds and hearts, black for clubs and spades."""

    BLACK = "black"
    RED = "red"


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Card:
    """A playing card: one of the 52 ordinary cards, or the red or black joker.

    Create a card from a `Rank` and a `Suit`, or from its name with `Card.parse`. `str(card)`
    returns the two-character name. Cards are hashable, but have no ordering. The red joker is
    `Xh` and the black one `Xs`: a joker's suit shows only its colour.

    Examples:
        >>> card = Card(Rank.TEN, Suit.SPADES)
        >>> str(card), card.colour
        ('Ts', Colour.BLACK)
    """

    rank: Rank
    """The card's rank, from ace to king, or `Rank.JOKER`."""
    suit: Suit
    """The card's suit: clubs, diamonds, hearts or spades."""

    # Each card has exactly one instance, so identity is the same as equality. The engine's many
    # lookups can therefore hash and compare cards without running Python code. Defining any
    # comparison method, even `__lt__`, would lose that speed.
    def __new__(cls, rank: Rank, suit: Suit) -> "Card":
        """Returns the one shared instance with the given rank and suit.

        Raises:
            OutOfRangeError: The rank is `Rank.JOKER`, and the suit is clubs or diamonds.
        """
        require(rank, Rank, "rank", "a Rank, such as Rank.SEVEN or Rank(7)")
        require(suit, Suit, "suit", "a Suit, such as Suit.HEARTS")
        if (rank, suit) not in _BY_RANK_AND_SUIT:
            raise OutOfRangeError(
                f"there is no joker of {suit.name.lower()}: the red joker has Suit.HEARTS, and the "
                "black one Suit.SPADES"
            )
        return _BY_RANK_AND_SUIT[rank, suit]

    @staticmethod
    def parse(text: str) -> "Card":
        """Returns the card that a name such as `7h` stands for.

        Args:
            text: A rank (A, 2 to 9, T or 10, J, Q, K), then a suit's letter (c, d, h, s) or
                symbol; or `Xh` or `Xs` for a joker. Letter case and surrounding whitespace are
                ignored.

        Raises:
            NotationError: `text` is not the name of a card.

        Examples:
            >>> Card.parse("Ts") == Card.parse("10S") == Card.parse(" t♠ ")
            True
        """
        require(text, str, "text", 'a str, such as "7h"')
        card = _BY_NAME.get(text.strip().lower().translate(_SYMBOLS_TO_LETTERS).replace("10", "t"))
        if card is None:
            raise NotationError(
                f"{reprlib.repr(text)} is not a card: write a rank (A, 2 to 9, T or 10, J, Q, K) "
                "and a suit (c, d, h, s), as in 7h"
            )
        return card

    @property
    def colour(self) -> Colour:
        """The card's colour: red for diamonds and hearts, black for clubs and spades."""
        return Colour.RED if self.suit in (Suit.DIAMONDS, Suit.HEARTS) else Colour.BLACK

    @property
    def is_joker(self) -> bool:
        """Whether the card is a joker. Jokers are in play only with the house rule `jokers`."""
        return self.rank is Rank.JOKER

    @property
    def face(self) -> str:
        """The card's label for display to players: its rank, then a one-character suit symbol.

        The red joker is `X♥` and the black one `X♠`. Check `is_joker` to draw them differently.

        Examples:
            >>> Card.parse("Th").face
            '10♥'
        """
        return RANK_LETTERS[self.rank].replace("T", "10") + "♣♦♥♠"["cdhs".index(self.suit)]

    def __str__(self) -> str:
        return CARD_NAMES[self]

    def __format__(self, format_spec: str) -> str:
        return format(CARD_NAMES[self], format_spec)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[type["Card"], tuple[Rank, Suit]]:
        return Card, (self.rank, self.suit)


Cards: TypeAlias = tuple[Card, ...]

_new_card = quick_new(Card)

DECK: Cards = tuple(_new_card(rank, suit) for rank in Rank for suit in Suit)
"""The 52 ordinary cards. The cards of a match are `rules.deck`."""
JOKERS: Cards = _new_card(Rank.JOKER, Suit.HEARTS), _new_card(Rank.JOKER, Suit.SPADES)
ALL_CARDS = DECK + JOKERS
RANK_LETTERS = dict(zip((*Rank, Rank.JOKER), "A23456789TJQKX", strict=True))
CARD_NAMES = {card: RANK_LETTERS[card.rank] + card.suit.value for card in ALL_CARDS}

_DECK_INDEX = {card: index for index, card in enumerate(ALL_CARDS)}
_BY_RANK_AND_SUIT = {(card.rank, card.suit): card for card in ALL_CARDS}
_BY_NAME = {name.lower(): card for card, name in CARD_NAMES.items()}
# Phones put a variation selector after a suit symbol, to draw it as an emoji or as text.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")


def sorted_cards(cards: Iterable[Card]) -> list[Card]:
    """Returns the cards sorted by rank, then by suit."""
    return sorted(cards, key=_DECK_INDEX.__getitem__)


def format_cards(cards: Iterable[Card]) -> str:
    """Returns the cards' names, separated by spaces."""
    return " ".join([CARD_NAMES[card] for card in cards])


def require_card(value: object) -> Card:
    """Returns `value`, or raises `TypeError` if it is not a `Card`."""
    return require(value, Card, "card", 'a Card, such as Card.parse("7h")')
