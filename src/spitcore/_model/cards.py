"""Cards and the deck."""

import reprlib
from collections.abc import Iterable
from enum import IntEnum
from typing import TypeAlias, final

import attrs

from spitcore._model.arguments import require
from spitcore._model.enums import NamedEnum
from spitcore._model.errors import NotationError
from spitcore._model.quick import quick_new


@final
class Rank(IntEnum):
    """A card's rank, from the ace, 1, to the king, 13."""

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

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


@final
class Suit(NamedEnum):
    """A card's suit. The value is its letter in a card's name."""

    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"


@final
class Colour(NamedEnum):
    """A card's colour."""

    BLACK = "black"
    RED = "red"


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Card:
    """One of the 52 cards.

    Examples:
        >>> card = Card(Rank.TEN, Suit.SPADES)
        >>> str(card), card.colour
        ('Ts', Colour.BLACK)
    """

    rank: Rank
    """Ace to king."""
    suit: Suit
    """Clubs, diamonds, hearts or spades."""

    # There is one object for each card, so comparing by identity is comparing by value,
    # and the engine's many look-ups run no Python code to hash or compare. Even defining
    # `__lt__` would spoil that.
    def __new__(cls, rank: Rank, suit: Suit) -> "Card":
        """The card of that rank and suit."""
        require(rank, Rank, "rank", "a Rank, such as Rank.SEVEN or Rank(7)")
        require(suit, Suit, "suit", "a Suit, such as Suit.HEARTS")
        return _BY_PARTS[rank, suit]

    @staticmethod
    def parse(text: str) -> "Card":
        """The card with this name: a rank, then a suit's letter or sign, in either case.

        Raises:
            NotationError: The text names no card.

        Examples:
            >>> Card.parse("Ts") == Card.parse("10S") == Card.parse(" t♠ ")
            True
        """
        require(text, str, "text", 'a str, such as "7h"')
        card = _BY_NAME.get(text.strip().lower().translate(_SIGNS).replace("10", "t"))
        if card is None:
            raise NotationError(
                f"{reprlib.repr(text)} is not a card: write a rank (A, 2 to 9, T or 10, J, Q, K) "
                "and a suit (c, d, h, s), as in 7h"
            )
        return card

    @property
    def colour(self) -> Colour:
        """Red for diamonds and hearts, black for clubs and spades."""
        return Colour.RED if self.suit in (Suit.DIAMONDS, Suit.HEARTS) else Colour.BLACK

    @property
    def face(self) -> str:
        """The card as a player is shown it: its rank, and then one character for its suit.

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

_mint = quick_new(Card)

DECK: Cards = tuple(_mint(rank, suit) for rank in Rank for suit in Suit)
RANK_LETTERS = dict(zip(Rank, "A23456789TJQK", strict=True))
CARD_NAMES = {card: RANK_LETTERS[card.rank] + card.suit.value for card in DECK}

_PLACES = {card: place for place, card in enumerate(DECK)}
_BY_PARTS = {(card.rank, card.suit): card for card in DECK}
_BY_NAME = {name.lower(): card for card, name in CARD_NAMES.items()}
# Phones put a variation selector after a suit's sign, to draw it as an emoji or as text.
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")


def sorted_cards(cards: Iterable[Card]) -> list[Card]:
    """The cards by rank, and then by suit."""
    return sorted(cards, key=_PLACES.__getitem__)


def format_cards(cards: Iterable[Card]) -> str:
    """The cards' names, with spaces between."""
    return " ".join([CARD_NAMES[card] for card in cards])


def require_card(value: object) -> Card:
    """The value, if it is a card."""
    return require(value, Card, "card", 'a Card, such as Card.parse("7h")')
