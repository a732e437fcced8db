"""What a seat can ask to do.

A command names its card and never the card's position, so that one which comes late, or twice,
cannot play some other card.
"""

from typing import TypeAlias, final

import attrs

from spitcore._model.arguments import require_bool, require_int, wrong_type
from spitcore._model.cards import Card, require_card
from spitcore._model.seats import Seat, require_seat


def _check_seat(_command: object, _field: object, value: Seat) -> None:
    require_seat(value)


def _check_card(_command: object, _field: object, value: Card) -> None:
    require_card(value)


def _check_forfeit(_command: object, _field: object, value: bool) -> None:
    require_bool(value, "forfeit")


def _place(value: int) -> int:
    return require_int(value, "centre")


def _optional_place(value: int | None) -> int | None:
    return None if value is None else _place(value)


def _pile(value: int) -> int:
    return require_int(value, "to")


@final
@attrs.frozen
class Spit:
    """Call "spit": the seat is ready for the flip, which comes with the second call.

    Examples:
        >>> str(Spit(Seat.A)), str(Spit(Seat.A, centre=1)), str(Spit(Seat.A, card=Card.parse("9h")))
        ('spit', 'spit 1', 'spit 9h')
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that calls."""
    centre: int | None = attrs.field(default=None, converter=_optional_place)
    """The place to flip onto, where the seat has a choice. `None` is the place that it chose
    earlier in the round, or else its own."""
    card: Card | None = attrs.field(default=None, validator=attrs.validators.optional(_check_card))
    """In Japanese Speed, the top card to flip, for a seat with no spit cards. `None` is then the
    leftmost."""

    def __str__(self) -> str:
        return " ".join(str(part) for part in ("spit", self.centre, self.card) if part is not None)


@final
@attrs.frozen
class Play:
    """Put a top card on a centre pile where it fits.

    Examples:
        >>> print(Play(Seat.A, Card.parse("7h"), centre=0))
        play 7h 0
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that plays."""
    card: Card = attrs.field(validator=_check_card)
    """The top card of one of its piles."""
    centre: int = attrs.field(converter=_place)
    """The centre place, 0 or 1."""

    def __str__(self) -> str:
        return f"play {self.card} {self.centre}"


@final
@attrs.frozen
class Move:
    """Move a top card into a space or, with `stack_matches`, onto a top card of its rank.

    Examples:
        >>> print(Move(Seat.A, Card.parse("Jc"), to=4))
        move Jc 4
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that moves."""
    card: Card = attrs.field(validator=_check_card)
    """The top card of one of its piles."""
    to: int = attrs.field(converter=_pile)
    """The pile to put it on, counted from 0 at the left."""

    def __str__(self) -> str:
        return f"move {self.card} {self.to}"


@final
@attrs.frozen
class Slap:
    """Take the cards on a centre place at the end of a round, and leave the rest to the other seat.

    Examples:
        >>> print(Slap(Seat.B, centre=1))
        slap 1
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that slaps."""
    centre: int = attrs.field(converter=_place)
    """The centre place, 0 or 1."""

    def __str__(self) -> str:
        return f"slap {self.centre}"


@final
@attrs.frozen
class Resign:
    """Give the match to the other seat. Accepted until the match is over, but never listed.

    Examples:
        >>> str(Resign(Seat.A)), str(Resign(Seat.A, forfeit=True))
        ('resign', 'forfeit')
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that loses."""
    forfeit: bool = attrs.field(default=False, validator=_check_forfeit)
    """Whether the host is ending the match for a seat that stalls or has left."""

    def __str__(self) -> str:
        return "forfeit" if self.forfeit else "resign"


Command: TypeAlias = Spit | Play | Move | Slap | Resign
"""Any command. Later releases may add to the union."""


def not_a_command(value: object) -> TypeError:
    """The error for something else where a command belongs."""
    return wrong_type(
        "command", "a Spit, Play, Move, Slap or Resign (parse_command reads text)", value
    )


def require_command(value: object) -> Command:
    """The value, if it is a command."""
    if not isinstance(value, Command):
        raise not_a_command(value)
    return value
