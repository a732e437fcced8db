import math
import sys
from fractions import Fraction

import numpy as np
import pytest

from spitcore import OutOfRangeError
from spitcore._model.seconds import require_duration, require_time


def test_any_finite_real_number_is_a_time():
    times = [require_time(each, "now") for each in (-3, Fraction(1, 2), sys.float_info.max)]
    assert repr(times) == "[-3.0, 0.5, 1.7976931348623157e+308]"
    assert (require_time(5, "now", 5), require_duration(0, "wait")) == (5, 0)
    assert require_duration(0.5, "wait", zero=False) == 0.5


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64, np.longdouble])
def test_numpys_floats_are_times_unless_they_are_not_finite(kind):
    assert repr(require_time(kind(0.5), "now")) == "0.5"
    for text in ("inf", "-inf", "nan"):
        with pytest.raises(OutOfRangeError, match="finite"):
            require_time(kind(text), "now")


def test_a_reading_that_no_float_holds_exactly_can_be_given_twice():
    tenth = require_time(Fraction(1, 10), "now")
    assert require_time(Fraction(1, 10), "now", tenth) == 0.1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: require_time(True, "now"), TypeError, "now must be a number of seconds, not True"),
        (lambda: require_duration("1", "x"), TypeError, "x must be a number of seconds, not '1'"),
        (
            lambda: require_time(math.nan, "now"),
            OutOfRangeError,
            "now must be a finite number of seconds",
        ),
        (
            lambda: require_time(4, "now", 5),
            OutOfRangeError,
            "time has run backwards, from 5 to 4: use a monotonic clock",
        ),
        (lambda: require_duration(-1, "x"), OutOfRangeError, "x must be at least 0, not -1.0"),
        (
            lambda: require_duration(0, "x", zero=False),
            OutOfRangeError,
            "x must be over 0, not 0.0",
        ),
    ],
)
def test_anything_else_is_named(call, error, message):
    with pytest.raises(error) as caught:
        call()
    assert str(caught.value) == message
