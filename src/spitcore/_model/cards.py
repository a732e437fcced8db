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
    """A card's rank, as an integer from 1 (ace) to 13 (king)."""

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
    """One of the 52 playing cards.

    Create a card from a `Rank` and a `Suit`, or from its name with `Card.parse`. `str(card)`
    returns the two-character name. Cards are hashable, but have no ordering.

    Examples:
        >>> card = Card(Rank.TEN, Suit.SPADES)
        >>> str(card), card.colour
        ('Ts', Colour.BLACK)
    """

    rank: Rank
    """The card's rank, from ace to king."""
    suit: Suit
    """The card's suit: clubs, diamonds, hearts or spades."""

    # Each card has exactly one instance, so identity is the same as equality. The engine's many
    # lookups can therefore hash and compare cards without running Python code. Defining any
    # comparison method, even `__lt__`, would lose that speed.
    def __new__(cls, rank: Rank, suit: Suit) -> "Card":
        """Returns the one shared instance with the given rank and suit."""
        require(rank, Rank, "rank", "a Rank, such as Rank.SEVEN or Rank(7)")
        require(suit, Suit, "suit", "a Suit, such as Suit.HEARTS")
        return _BY_RANK_AND_SUIT[rank, suit]

    @staticmethod
    def parse(text: str) -> "Card":
        """Returns the card that a name such as `7h` stands for.

        Args:
            text: A rank (A, 2 to 9, T or 10, J, Q, K), then a suit's letter (c, d, h, s) or
                symbol. Letter case and surrounding whitespace are ignored.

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
    def face(self) -> str:
        """The card's label for display to players: its rank, then a one-character suit symbol.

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
RANK_LETTERS = dict(zip(Rank, "A23456789TJQK", strict=True))
CARD_NAMES = {card: RANK_LETTERS[card.rank] + card.suit.value for card in DECK}

_DECK_INDEX = {card: index for index, card in enumerate(DECK)}
_BY_RANK_AND_SUIT = {(card.rank, card.suit): card for card in DECK}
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
