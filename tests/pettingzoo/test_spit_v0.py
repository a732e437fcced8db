import hashlib
import importlib
import pickle
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from spitcore import OutOfRangeError, Rules, Seat
from spitcore.pettingzoo import parallel_env, spit_v0, spit_v1
from spitcore.pettingzoo._actions import legal_actions
from tests.helpers import CLASSIC, SPEED, position

RULES = [*map(Rules.named, Rules.NAMES), Rules.classic(piles=(2,) * 10, stack_matches=True)]


def env_at(text, rules=CLASSIC, seed=0):
    env = parallel_env(rules)
    env.reset(seed=seed)
    env._game = position(text, rules)
    return env


def allowed(observation):
    return observation["action_mask"].nonzero()[0].tolist()


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_pettingzoos_own_checks(rules):
    parallel_api_test(spit_v0.parallel_env(rules), num_cycles=300)
    parallel_seed_test(lambda: parallel_env(rules), num_cycles=100)


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_an_episode_is_a_match_with_a_winner(rules):
    env, chance = parallel_env(rules), np.random.default_rng(1)
    observations, infos = env.reset(seed=2)
    while env.agents:
        for agent, seen in observations.items():
            assert env.observation_space(agent).contains(seen)
            assert len(allowed(seen)) == 1 + len(infos[agent]["view"].legal_commands())
        actions = {agent: chance.choice(allowed(seen)) for agent, seen in observations.items()}
        observations, rewards, terminations, truncations, infos = env.step(actions)
        assert any(rewards.values()) == all(terminations.values())
    winner = infos["player_0"]["view"].outcome.winner
    assert rewards == {f"player_{int(winner)}": 1, f"player_{int(winner.other)}": -1}
    assert not any(truncations.values())


def test_both_seats_see_the_table_from_their_own_side():
    one = env_at("A: 6h | Kc | 2c | 2d; B: Kd; A spit: ...; centre: 5c | 9s").step({})[0]
    other = env_at("B: 6h | Kc | 2c | 2d; A: Kd; B spit: ...; centre: 9s | 5c").step({})[0]
    assert allowed(one["player_0"]) == allowed(other["player_1"]) == [0, 5, 19, 24, 29, 34]
    numbers = one["player_0"]["observation"]
    assert numbers.tolist() == other["player_1"]["observation"].tolist()
    assert numbers[:20].tolist() == [0, 1, 0, 0, *np.eye(13)[5], 1, 0.25, 0]
    assert len(numbers) == 204


def test_an_observation_does_not_depend_on_hidden_cards():
    one, other = (
        env_at(f"A: 6h; B: {hand}; B spit: ...; centre: 5c | 9s", SPEED).step({})[0]["player_0"]
        for hand in ("Kd", "4s")
    )
    assert one["observation"].tolist() == other["observation"].tolist()


def test_a_race_goes_either_way():
    winners = Counter()
    for seed in range(200):
        env = env_at("A: 6h | Kc; B: 6d | Kd; A spit: 2c; centre: 5c | 9s", seed=seed)
        infos = env.step({"player_0": 5, "player_1": 6})[-1]
        winners[str(infos["player_0"]["view"].table.centre[0][-1])] += 1
    assert 80 < winners["6h"] == 200 - winners["6d"] < 120


def test_a_masked_action_waits_and_an_episode_is_truncated():
    env = parallel_env(max_cycles=2, render_mode="ansi")
    env.reset()
    assert not any(env.step({"player_0": 3, "player_1": 0})[3].values())
    _, rewards, terminations, truncations, infos = env.step({"player_0": 0, "player_1": 9})
    assert (all(truncations.values()), any(terminations.values())) == (True, False)
    assert (env.agents, rewards["player_0"], infos["player_0"]["view"].version) == ([], 0, 1)
    assert env.render().startswith("classic, round 1")
    with pytest.raises(OutOfRangeError, match="call reset"):
        env.step({})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: parallel_env(max_cycles=0), "max_cycles must be at least 1"),
        (lambda: parallel_env(render_mode="human"), 'render_mode must be "ansi" or None'),
        (lambda: env_at("A: 6h; B: Kd").step({"player_0": 40}), "from 0 to 39"),
        (lambda: env_at("A: 6h; B: Kd").step({"A": 1}), "player_0 and player_1, not 'A'"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(OutOfRangeError, match=message):
        call()


def test_without_pettingzoo_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    for name in ("spitcore.pettingzoo", "spitcore.pettingzoo.spit_v0"):
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ModuleNotFoundError, match="`rl` extra"):
        importlib.import_module("spitcore.pettingzoo.spit_v0")


def test_a_call_that_names_a_card_is_the_action_that_would_play_it_on_the_agents_own_place():
    game = position("A: Ks; B: - | 3h | 9d; centre: Jh | 7s", Rules.japanese_speed())
    actions = legal_actions(game.view(Seat.B), Seat.B)
    assert {number: str(each) for number, each in actions.items()} == {7: "spit 3h", 9: "spit 9d"}


@pytest.mark.parametrize("version", [spit_v0, spit_v1], ids=["v0", "v1"])
def test_copies_made_by_pickle_deal_matches_of_their_own(version):
    saved = pickle.dumps(version.parallel_env())
    deals = {str(pickle.loads(saved).reset()[1]["player_0"]["view"]) for _ in range(3)}
    assert len(deals) == 3


def test_it_gives_what_its_first_release_gave():
    digest = hashlib.sha256()
    for name in ("classic", "four_card_row", "speed"):
        env, chance = parallel_env(Rules.named(name), max_cycles=400), Random(1)
        seen = env.reset(seed=3)[0]
        while env.agents:
            seen, rewards, *_ = env.step({a: chance.choice(allowed(o)) for a, o in seen.items()})
            digest.update(repr([[x.tolist() for x in o.values()] for o in seen.values()]).encode())
            digest.update(repr(rewards).encode())
    assert digest.hexdigest()[:16] == "042e3c6751b1128b"
