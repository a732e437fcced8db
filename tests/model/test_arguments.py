"""A wrong type is a plain TypeError that says what to pass, and a time must be finite."""

import math
import sys
from fractions import Fraction

import numpy as np
import pytest

from spitcore import (
    Blocked,
    Card,
    Drawn,
    Game,
    Move,
    OutOfRangeError,
    Play,
    Rank,
    Reshuffled,
    Resign,
    Rules,
    Slap,
    Spit,
    Suit,
    format_position,
    parse_command,
    parse_position,
)
from spitcore._model.arguments import require_duration, require_time
from tests.helpers import CLASSIC, A, B, card

GAME = Game.new(seed=1)
SEAT = "seat must be Seat.A or Seat.B, not "
VIEWER = "seat must be Seat.A, Seat.B or None for a spectator, not "
CARD = "card must be a Card, such as Card.parse(\"7h\"), not '7h'"
RULES = "rules must be a Rules, such as Rules.classic(), not 'speed'"
COMMAND = "command must be a Spit, Play, Move, Slap or Resign (parse_command reads text), not "
EVENT = "event must be an event, such as one of game.events, not "
PILES = "piles must be a sequence of sizes, such as (1, 2, 3), not "


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Spit(0), SEAT + "0"),
        (lambda: Spit(A, "1"), "centre must be an int, not '1'"),
        (lambda: Play("A", card("7h"), 0), SEAT + "'A'"),
        (lambda: Play(A, "7h", 0), CARD),
        (lambda: Play(A, card("7h"), True), "centre must be an int, not True"),
        (lambda: Move(A, "7h", 0), CARD),
        (lambda: Move(A, card("7h"), 1.0), "to must be an int, not 1.0"),
        (lambda: Slap(A, None), "centre must be an int, not None"),
        (lambda: Resign(A, 1), "forfeit must be True or False, not 1"),
        (lambda: Card(7, Suit.CLUBS), "rank must be a Rank, such as Rank.SEVEN or Rank(7), not 7"),
        (lambda: Card(Rank.ACE, "c"), "suit must be a Suit, such as Suit.HEARTS, not 'c'"),
        (lambda: Card.parse(7), 'text must be a str, such as "7h", not 7'),
        (lambda: Rules.named(None), 'name must be a str, such as "classic", not None'),
        (lambda: Rules.classic(piles="123"), PILES + "'123'"),
        (lambda: Rules.classic(piles=3), PILES + "3"),
        (lambda: Rules.classic(piles=[1, 2, "3"]), "a pile's size must be an int, not '3'"),
        (lambda: Rules.classic(stack_matches=1), "stack_matches must be True or False, not 1"),
        (lambda: Rules.speed(hand_size=5.0), "hand_size must be an int, not 5.0"),
        (lambda: CLASSIC.fits("7h", card("8h")), CARD),
        (lambda: CLASSIC.fits(card("8h"), "7h"), CARD),
        (lambda: Game.new("speed"), RULES),
        (lambda: Game.new(seed="7"), "seed must be an int, not '7'"),
        (lambda: Game.from_table(GAME.table, "speed"), RULES),
        (lambda: Game.replay(["x"]), EVENT + "'x'"),
        (lambda: Game.replay([*GAME.events, None]), EVENT + "None"),
        (lambda: GAME.apply(None), COMMAND + "None"),
        (lambda: GAME.check("spit"), COMMAND + "'spit'"),
        (lambda: GAME.legal_commands(None), SEAT + "None"),
        (lambda: GAME.is_stuck(0), SEAT + "0"),
        (lambda: GAME.undo("A"), VIEWER + "'A'"),
        (lambda: GAME.view(1), VIEWER + "1"),
        (lambda: GAME.events_since("0"), "version must be an int, not '0'"),
        (lambda: GAME.events[0].seen_by(0), VIEWER + "0"),
        (lambda: Blocked().seen_by("A"), VIEWER + "'A'"),
        (lambda: Drawn(A, card("7h"), 0).seen_by(0), VIEWER + "0"),
        (lambda: Reshuffled(A, ()).seen_by(0), VIEWER + "0"),
        (lambda: GAME.view(A).check("spit"), COMMAND + "'spit'"),
        (lambda: GAME.view(A).evolve("Blocked"), EVENT + "'Blocked'"),
        (lambda: parse_command(None, A), 'text must be a str, such as "play 7h 0", not None'),
        (lambda: parse_command("nonsense", None), SEAT + "None"),
        (lambda: parse_position("A: 6h", "speed"), RULES),
        (lambda: format_position("A"), "table must be a Table, such as game.table, not 'A'"),
    ],
)
def test_a_wrong_type_says_what_to_pass(call, message):
    with pytest.raises(TypeError) as caught:
        call()
    assert str(caught.value) == message


def test_a_seat_names_its_own_place():
    assert repr(Slap(A, B)) == "Slap(seat=Seat.A, centre=1)"


def test_any_finite_real_number_is_a_time():
    times = [require_time(each, "now") for each in (-3, Fraction(1, 2), sys.float_info.max)]
    assert repr(times) == "[-3.0, 0.5, 1.7976931348623157e+308]"
    assert (require_time(5, "now", 5), require_duration(0, "wait")) == (5, 0)
    assert require_duration(0.5, "wait", allow_zero=False) == 0.5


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
            lambda: require_duration(0, "x", allow_zero=False),
            OutOfRangeError,
            "x must be greater than 0, not 0.0",
        ),
    ],
)
def test_anything_else_is_named(call, error, message):
    with pytest.raises(error) as caught:
        call()
    assert str(caught.value) == message
