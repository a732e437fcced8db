"""The two seats."""

from enum import IntEnum
from typing import final

from spitcore._model.arguments import wrong_type


@final
class Seat(IntEnum):
    """One of the two players.

    A seat can be used as a tuple index, and prints as its letter. Both seats are truthy, although
    `Seat.A` equals 0, so `if result.winner:` is safe.

    Examples:
        >>> ("left", "right")[Seat.B], str(Seat.A.other), bool(Seat.A)
        ('right', 'B', True)
    """

    A = 0
    """The seat whose own centre place is 0."""
    B = 1
    """The seat whose own centre place is 1."""

    @property
    def other(self) -> "Seat":
        """The opponent's seat."""
        return SEATS[1 - self]

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name

    def __format__(self, format_spec: str) -> str:
        return format(self.name, format_spec)

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


# The members are also module constants, because attribute lookup on an enum is slow.
A, B = SEATS = (Seat.A, Seat.B)


def require_seat(value: object) -> Seat:
    """Returns `value`, or raises `TypeError` if it is not a `Seat`."""
    if type(value) is not Seat:
        raise wrong_type("seat", "Seat.A or Seat.B", value)
    return value


def require_viewer(value: object) -> Seat | None:
    """Returns `value`, or raises `TypeError` unless it is a `Seat` or `None` (a spectator)."""
    if value is not None and type(value) is not Seat:
        raise wrong_type("seat", "Seat.A, Seat.B or None for a spectator", value)
    return value
