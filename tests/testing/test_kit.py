import importlib
import sys

import attrs
import hypothesis
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from spitcore import Game, OutcomeReason, Phase, Rules, RulesError, View
from spitcore.testing import (
    check_game,
    check_hidden,
    check_step,
    check_table,
    commands,
    games,
    positions,
    rule_sets,
)
from tests.helpers import CLASSIC, SPEED, A, B, after, position

GAME = position("A: (2c) 6h | Kh; B: Kd; A spit: 3c; centre: 5c | 9s")


@pytest.mark.parametrize("phase", Phase)
@settings(max_examples=30)
@given(data=st.data())
def test_games_come_in_the_phase_asked_for_and_keep_every_law(phase, data):
    game = data.draw(games(phase=phase, jokers=True))
    assert game.phase is phase
    check_game(game)


@pytest.mark.parametrize("name", Rules.NAMES)
@settings(max_examples=20)
@given(data=st.data())
def test_positions_are_sound_under_their_rules(name, data):
    rules = Rules.named(name)
    table = data.draw(positions(rules, phase=Phase.SPIT))
    assert Game.from_table(table, rules).phase is Phase.SPIT


def test_speed_has_no_slap_to_generate():
    with pytest.raises(RulesError, match="speed has no slap"):
        games(SPEED, phase=Phase.SLAP)


def test_the_strategies_reach_the_corners():
    quick = settings(phases=[hypothesis.Phase.generate], max_examples=2000)
    assert find(rule_sets(), lambda rules: sum(rules.piles) == 20, settings=quick)
    assert find(games(), lambda game: not all(game.table.centre), settings=quick)
    over = find(
        games(phase=Phase.OVER), lambda g: g.outcome.reason is OutcomeReason.FORFEIT, settings=quick
    )
    assert find(commands(over), over.check, settings=quick)


def test_a_lost_card_is_found():
    with pytest.raises(AssertionError, match=r"missing .*9s"):
        check_table(attrs.evolve(GAME.table, centre=(GAME.table.centre[0], ())))
    seen = GAME.view(A).table
    with pytest.raises(AssertionError, match="2 cards are hidden where 3 are not shown"):
        check_table(attrs.evolve(seen, centre=(seen.centre[0], seen.centre[1][:-1])))


def test_a_table_that_its_events_do_not_give_is_found():
    later = after(GAME, "A play 6h 0")
    object.__setattr__(later, "table", attrs.evolve(later.table, round=2))
    with pytest.raises(AssertionError, match="replay to a different table"):
        check_game(later)
    with pytest.raises(AssertionError, match="lead to a different table"):
        check_step(GAME, later)


@pytest.mark.parametrize(
    ("owner", "name", "broken", "message"),
    [
        (Game, "check", lambda game, command: None, "check and legal_commands disagree"),
        (Game, "legal_commands", lambda game, seat=None: (), "either legal commands or an outcome"),
        (View, "legal_commands", lambda view: (), "view and the game disagree on legal_commands"),
        (View, "is_stuck", lambda view: True, "view and the game disagree on is_stuck"),
        (View, "check", lambda view, command: None, "the view and the game disagree on"),
        (View, "evolve", lambda view, event: view, "lead to a different view"),
    ],
)
def test_a_broken_law_is_found(monkeypatch, owner, name, broken, message):
    later = after(GAME, "A move Kh 3")
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=message):
        check_step(GAME, later)


def test_a_leaked_card_is_found_in_text_or_data():
    check_hidden({"cards": ["6h", "Kd"], "token": "x-2c-y"}, GAME, B)
    with pytest.raises(AssertionError, match=r"^a spectator may not see 2c 3c$"):
        check_hidden({"cards": ["6h", "3c"], "note": "under it:\n2c."}, GAME, None)


def test_a_leaked_game_or_seed_is_found():
    game = Game.new()
    with pytest.raises(AssertionError, match="send a view"):
        check_hidden({"state": [game]}, game, A)
    with pytest.raises(AssertionError, match="A may not see the seed"):
        check_hidden({"seed": game.seed}, game, A)


def test_a_card_that_was_seen_before_a_deal_may_be_named_with_its_event():
    game = position("A: 6h; A spit: 2c; B: Kd; centre: 5c", CLASSIC)
    later = after(game, "A play 6h 0")
    check_hidden("A played 6h", later, A, since=game.version)
    with pytest.raises(AssertionError, match="6h"):
        check_hidden("A played 6h", later, A)


def test_without_hypothesis_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "spitcore.testing._strategies")
    with pytest.raises(ModuleNotFoundError, match="`testing` extra"):
        importlib.import_module("spitcore.testing._strategies")
