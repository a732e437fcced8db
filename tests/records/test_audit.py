import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Dealt, Game, Reshuffled, Rules, records
from spitcore._match import replay
from spitcore.records import Audit, audit
from spitcore.testing import rule_sets
from tests.helpers import CLASSIC, SPEED, played_out
from tests.records.stored import STORED

HONEST = Audit(verified=True, from_seed=True)


@pytest.mark.parametrize("name", STORED)
def test_an_honest_record_passes(name):
    result = audit(records.load_record(STORED[name]))
    assert (result, bool(result)) == (HONEST, True)


@given(rule_sets(jokers=True), st.integers())
@settings(max_examples=30)
def test_any_game_that_was_dealt_from_its_seed_passes(rules, seed):
    assert audit(played_out(rules, seed, steps=300)) == HONEST


def test_a_record_with_another_seed_loads_and_fails():
    text = records.dumps(played_out(steps=5)).replace('"seed":"1"', '"seed":"2"')
    result = audit(records.loads(text))
    assert (result, bool(result)) == (Audit(True, False, shuffle=0, event=0), False)
    assert str(result) == "Verified under today's rules; the first deal did not come from the seed"


def test_a_first_deal_with_two_hidden_cards_swapped_loads_and_fails():
    game = Game.new(seed=1)
    one, other = (f'"{card}"' for card in game.table.sides[0].spit[:2])
    text = records.dumps(game).replace(f"{one},{other}", f"{other},{one}")
    assert audit(records.loads(text)) == Audit(True, False, shuffle=0, event=0)


def shuffles(game):
    return [n for n, event in enumerate(game.events) if isinstance(event, Dealt | Reshuffled)]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, SPEED, Rules.japanese_speed(rounds_to_win=9)], ids=repr)
def test_the_first_shuffle_that_came_from_elsewhere_is_named(rules):
    honest, kinds = played_out(rules, steps=900), set()
    for step in honest.steps():
        before = step.game.version - len(step.events)
        if not (places := [n for n in shuffles(honest) if before <= n < step.game.version]):
            continue
        resumed = Game.replay(honest.events[:before], seed=2).apply(step.command)
        for _ in range(0 if resumed.outcome else 2):
            resumed = resumed.apply(random.Random(0).choice(resumed.legal_commands()))
        result = audit(Game.replay(resumed.events, seed=1))
        number = shuffles(honest).index(places[0]) + 1
        assert result == Audit(True, False, shuffle=number, event=places[0])
        assert f"shuffle {number}, in event {places[0]}, did not come" in str(result)
        kinds.add(type(honest.events[places[0]]))
    assert kinds >= ({Dealt, Reshuffled} if rules is SPEED else {Dealt})


def test_a_record_without_its_seed_proves_nothing_of_its_shuffles():
    result = audit(records.loads_record(records.dumps(Game.new(), include_seed=False)))
    assert result == Audit(verified=True, from_seed=False)
    assert str(result).endswith("there is no seed to check the shuffles by")


def test_a_match_from_before_a_rule_fix_is_only_folded(monkeypatch):
    monkeypatch.setattr(replay, "RULES_REVISION", 2)
    result = audit(records.load_record(STORED["speed"]))
    assert (result, bool(result)) == (Audit(verified=False, from_seed=True), False)
    assert str(result) == "Only folded, not verified; every shuffle came from the seed"
