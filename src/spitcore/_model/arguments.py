"""Validation of the caller's arguments: types, pairs, times and durations."""

import math
import operator
import reprlib
from collections.abc import Sequence
from numbers import Real
from typing import SupportsIndex, TypeVar

from spitcore._model.errors import OutOfRangeError

T = TypeVar("T")


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    """Returns a `TypeError` that says what the argument `name` must be, and what was passed."""
    return TypeError(f"{name} must be {expected}, not {reprlib.repr(value)}")


def require(value: object, cls: type[T], name: str, expected: str) -> T:
    """Returns `value`, or raises `TypeError` if it is not an instance of `cls`."""
    if not isinstance(value, cls):
        raise wrong_type(name, expected, value)
    return value


def require_int(value: object, name: str) -> int:
    """Returns `value` as a plain `int`, or raises `TypeError`.

    NumPy integers are accepted. Booleans and floats, such as `True` and `1.0`, are not.
    """
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, "an int", value)
    return int(operator.index(value))


def require_bool(value: object, name: str) -> bool:
    """Returns `value`, or raises `TypeError` if it is not a `bool`."""
    return require(value, bool, name, "True or False")


def require_time(value: float, name: str, earliest: float | None = None) -> float:
    """Validates a clock reading in seconds, and returns it as a `float`.

    Raises:
        TypeError: `value` is not a real number.
        OutOfRangeError: `value` is not finite, or is before `earliest`, the previous reading.
    """
    if type(value) is not float and (isinstance(value, bool) or not isinstance(value, Real)):
        raise wrong_type(name, "a number of seconds", value)
    # The value is converted first, because a narrow NumPy float compares in its own precision.
    try:
        seconds = float(value)
    except OverflowError:
        seconds = math.inf
    if not math.isfinite(seconds):
        raise OutOfRangeError(f"{name} must be a finite number of seconds")
    if earliest is not None and seconds < earliest:
        raise OutOfRangeError(
            f"time has run backwards, from {earliest} to {value}: use a monotonic clock"
        )
    return seconds


def require_duration(value: float, name: str, *, allow_zero: bool = True) -> float:
    """Validates a duration in seconds, and returns it as a `float`.

    Raises:
        TypeError: `value` is not a real number.
        OutOfRangeError: `value` is negative or not finite, or it is 0 and `allow_zero` is false.
    """
    value = require_time(value, name)
    if value < 0 or (value == 0 and not allow_zero):
        bound = "at least" if allow_zero else "greater than"
        raise OutOfRangeError(f"{name} must be {bound} 0, not {value}")
    return value


def later_than(now: float, seconds: float) -> float:
    """Returns `now + seconds`, or the next float after `now` if the sum would round to `now`."""
    return max(now + seconds, math.nextafter(now, math.inf))


def earliest(first: float | None, second: float | None) -> float | None:
    """Returns the earlier of two deadlines, where `None` means no deadline."""
    return first if second is None or (first is not None and first <= second) else second


def require_pair(values: Sequence[T], name: str, example: str) -> tuple[T, T]:
    """Returns a tuple or list of two items as a tuple, or raises `TypeError`."""
    if not isinstance(values, tuple | list) or len(values) != 2:
        raise wrong_type(name, f"a pair, such as {example}", values)
    return values[0], values[1]
