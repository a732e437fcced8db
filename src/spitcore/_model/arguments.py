"""Validation of the caller's arguments: types, pairs, times and durations."""

import math
import operator
import reprlib
from collections.abc import Sequence
from numbers import Real
from typing import SupportsIndex, TypeVar

from spitcore._model.errors import OutOfRangeError

T = TypeVar("T")


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for a value of the wrong type, which says what to pass instead."""
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def require(value: object, kind: type[T], name: str, wanted: str) -> T:
    """The value, if it is of that type."""
    if not isinstance(value, kind):
        raise wrong_type(name, wanted, value)
    return value


def require_int(value: object, name: str) -> int:
    """The value as a plain `int`. NumPy's integers will do; `True` and `1.0` will not."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, "an int", value)
    return int(operator.index(value))


def require_bool(value: object, name: str) -> bool:
    """The value, if it is `True` or `False`."""
    return require(value, bool, name, "True or False")


def require_time(value: float, name: str, earliest: float | None = None) -> float:
    """A clock's reading, which is finite and not before the reading that came before."""
    if type(value) is not float and (isinstance(value, bool) or not isinstance(value, Real)):
        raise wrong_type(name, "a number of seconds", value)
    # Converted before it is tested: a narrow NumPy float compares in its own precision.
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


def require_duration(value: float, name: str, *, zero: bool = True) -> float:
    """A length of time, which is finite and not negative."""
    value = require_time(value, name)
    if value < 0 or (value == 0 and not zero):
        raise OutOfRangeError(f"{name} must be {'at least' if zero else 'over'} 0, not {value}")
    return value


def earliest(first: float | None, second: float | None) -> float | None:
    """The earlier of two deadlines, either of which may not be set."""
    return first if second is None or (first is not None and first <= second) else second


def require_pair(values: Sequence[T], name: str, example: str) -> tuple[T, T]:
    """Returns a tuple or list of two items as a tuple, or raises `TypeError`."""
    if not isinstance(values, tuple | list) or len(values) != 2:
        raise wrong_type(name, f"a pair, such as {example}", values)
    return values[0], values[1]
