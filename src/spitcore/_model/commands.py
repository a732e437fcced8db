"""The commands that a player can send.

A command identifies a card by its value, never by its position. A delayed or duplicate command
therefore cannot play a different card.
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


def _convert_centre(value: int) -> int:
    return require_int(value, "centre")


def _convert_optional_centre(value: int | None) -> int | None:
    return None if value is None else _convert_centre(value)


def _convert_pile_index(value: int) -> int:
    return require_int(value, "to")


@final
@attrs.frozen
class Spit:
    """A command by which a player calls out "spit", to say that they are ready. Once both seats
    have called, cards are flipped into the centre.

    Pass it to `Game.apply`, or to `Client.give` in a live match.

    Examples:
        >>> str(Spit(Seat.A)), str(Spit(Seat.A, centre=1)), str(Spit(Seat.A, card=Card.parse("9h")))
        ('spit', 'spit 1', 'spit 9h')
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that calls "spit"."""
    centre: int | None = attrs.field(default=None, converter=_convert_optional_centre)
    """The centre place to flip onto, 0 or 1. A seat has a choice only when it alone has spit cards
    (face-down cards to flip) and there are two centre piles. `None` means the place that the seat
    chose earlier in the round, or else its own place."""
    card: Card | None = attrs.field(default=None, validator=attrs.validators.optional(_check_card))
    """In Japanese Speed, the top card of the row to flip when the seat has no spit cards left. In
    that case `None` means the leftmost card."""

    def __str__(self) -> str:
        return " ".join(str(part) for part in ("spit", self.centre, self.card) if part is not None)


@final
@attrs.frozen
class Play:
    """A command that plays a top card of the player's layout onto a centre pile where it fits.

    Pass it to `Game.apply`, or to `Client.give` in a live match.

    Examples:
        >>> print(Play(Seat.A, Card.parse("7h"), centre=0))
        play 7h 0
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that plays."""
    card: Card = attrs.field(validator=_check_card)
    """The card to play. It must be on top of one of the seat's piles or, in the game Speed, in its
    hand."""
    centre: int = attrs.field(converter=_convert_centre)
    """The centre place to play on, 0 or 1."""

    def __str__(self) -> str:
        return f"play {self.card} {self.centre}"


@final
@attrs.frozen
class Move:
    """A command that moves a top card within the player's layout: into a space (an empty pile) or,
    with `stack_matches`, onto a top card of the same rank.

    Pass it to `Game.apply`, or to `Client.give` in a live match. To put a card on a centre pile,
    use `Play` instead.

    Examples:
        >>> print(Move(Seat.A, Card.parse("Jc"), to=4))
        move Jc 4
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that moves."""
    card: Card = attrs.field(validator=_check_card)
    """The card to move. It must be on top of one of the seat's piles."""
    to: int = attrs.field(converter=_convert_pile_index)
    """The index of the destination pile, from 0 at the left."""

    def __str__(self) -> str:
        return f"move {self.card} {self.to}"


@final
@attrs.frozen
class Slap:
    """A command that chooses a centre place at the end of a round. The player takes the cards
    there, and the opponent takes the rest of the centre.

    In Stress it is also legal during play, on either place, while the two centre cards have the
    same rank. The opponent then takes both piles.

    Pass it to `Game.apply`, or to `Client.give` in a live match.

    Examples:
        >>> print(Slap(Seat.B, centre=1))
        slap 1
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that slaps."""
    centre: int = attrs.field(converter=_convert_centre)
    """The centre place that the seat slaps, 0 or 1."""

    def __str__(self) -> str:
        return f"slap {self.centre}"


@final
@attrs.frozen
class Resign:
    """A command that concedes the match to the opponent. It is accepted at any time until the match
    is over, but is never listed among the legal commands.

    Pass it to `Game.apply`, or to `Client.give` in a live match.

    Examples:
        >>> str(Resign(Seat.A)), str(Resign(Seat.A, forfeit=True))
        ('resign', 'forfeit')
    """

    seat: Seat = attrs.field(validator=_check_seat)
    """The seat that loses."""
    forfeit: bool = attrs.field(default=False, validator=_check_forfeit)
    """Whether the host is ending the match because the player has stalled or left."""

    def __str__(self) -> str:
        return "forfeit" if self.forfeit else "resign"


Command: TypeAlias = Spit | Play | Move | Slap | Resign
"""The union of all command types: the player actions that `Game.apply` accepts. Later releases may
add to it."""


def not_a_command(value: object) -> TypeError:
    """Returns the `TypeError` for a value that was passed instead of a command."""
    return wrong_type(
        "command", "a Spit, Play, Move, Slap or Resign (parse_command reads text)", value
    )


def require_command(value: object) -> Command:
    """Returns `value`, or raises `TypeError` if it is not a command."""
    if not isinstance(value, Command):
        raise not_a_command(value)
    return value
