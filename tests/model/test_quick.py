import pickle
import traceback

import attrs
import pytest

from spitcore import Pile, Side
from spitcore._model.quick import quick_evolve, quick_new
from tests.helpers import cards


def test_a_quickly_made_value_is_like_any_other():
    pile = quick_new(Pile)(cards("2c"), cards("3c"))
    assert type(pile) is Pile
    assert pickle.loads(pickle.dumps(pile)) == pile == Pile(cards("2c"), cards("3c"))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        pile.up = ()


def test_a_quick_copy_changes_the_named_fields_alone():
    side = Side((Pile(up=cards("2c")), Pile()), cards("3c"), cards("4c"))
    copy = quick_evolve(Side, "draw", "spit")(side, (), cards("5c"))
    assert (copy, copy.tops) == (Side(side.piles, cards("5c")), (*cards("2c"), None))
    assert side.spit == cards("3c")


def test_a_traceback_shows_the_generated_source():
    with pytest.raises(AttributeError) as caught:
        quick_evolve(Pile, "up")("no pile", ())
    assert traceback.extract_tb(caught.tb)[-1].line == "value.down = old.down"
