"""Checks for times and lengths of time, which always come from the caller."""

import math
from numbers import Real

from spitcore._model.arguments import wrong_type
from spitcore._model.errors import OutOfRangeError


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
