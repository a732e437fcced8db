import copy
import importlib
import pickle
import sys
from collections import Counter
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from pettingzoo import test as zoo

from spitcore import (
    Game,
    IllegalCommand,
    OutcomeReason,
    OutOfRangeError,
    Resign,
    Rules,
    Seat,
    Slap,
    Spit,
)
from spitcore.bots import GreedyBot, RandomBot
from spitcore.pettingzoo import spit_v1
from spitcore.pettingzoo.spit_v1 import PolicyBot, to_action, to_command, to_observation
from spitcore.simulation import tournament
from spitcore.testing import check_bot, games
from tests.helpers import CLASSIC, SPEED, STACKING, A, B, position

SHORT = Rules.classic(rounds_to_win=2)
RULES = [
    *map(Rules.named, Rules.NAMES),
    Rules.classic(piles=(2,) * 10, stack_matches=True, stack_before_flip=True, rounds_to_win=2),
    Rules.speed(
        open_hands=True, equal_ranks=True, alternate_colours=True, ace_wraps=False, target_score=3
    ),
]
# PettingZoo makes these remarks on any observation that is a dict, unless the game is its own.
REMARKS = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)


def env_at(text, rules=CLASSIC, seed=0, **options):
    env = spit_v1.parallel_env(rules, **options)
    env.reset(seed=seed)
    env._episode.game = position(text, rules)
    return env, *env._observe(env._episode)


def allowed(observation):
    return observation["action_mask"].nonzero()[0].tolist()


def run(env, *players, seed=1):
    """Each step's rewards, and A's last view. A player gives an action for a view."""
    infos, paid = env.reset(seed=seed)[1], []
    while env.agents:
        views = {agent: info["view"] for agent, info in infos.items()}
        actions = {agent: players[view.seat](view) for agent, view in views.items()}
        seen, rewards, _, _, infos = env.step(actions)
        assert all(env.observation_space(agent).contains(each) for agent, each in seen.items())
        paid.append((rewards["player_0"], rewards["player_1"]))
    return paid, infos["player_0"]["view"]


def playing(bot):
    return lambda view: to_action(view, bot.choose(view))


@REMARKS
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_pettingzoos_own_checks(rules):
    zoo.parallel_api_test(spit_v1.parallel_env(rules), num_cycles=100)
    zoo.parallel_seed_test(lambda: spit_v1.parallel_env(rules), num_cycles=50)
    zoo.api_test(spit_v1.env(rules), num_cycles=100)
    zoo.seed_test(lambda: spit_v1.raw_env(rules), num_cycles=50)
    zoo.state_test(spit_v1.env(rules), spit_v1.parallel_env(rules), num_cycles=20)


def test_pettingzoos_checks_of_max_cycles_and_rendering(capsys):
    zoo.max_cycles_test(spit_v1)
    zoo.render_test(spit_v1.env)
    assert "classic, round 1" in capsys.readouterr().out


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_gymnasiums_own_check(rules):
    check_env(spit_v1.gym_env(GreedyBot, rules))


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_players_who_get_on_with_it_never_forfeit_even_with_no_patience(rules):
    env = spit_v1.parallel_env(rules, patience=1)
    paid, view = run(env, playing(GreedyBot(seed=1)), playing(RandomBot(seed=1)))
    assert view.outcome.reason is not OutcomeReason.FORFEIT
    assert paid[-1] == ((1, -1) if view.outcome.winner is A else (-1, 1))
    assert set(paid[:-1]) == {(0, 0)}


@pytest.mark.parametrize(
    "actions", [[0] * 5, [3] * 5, [16, 20, 16, 20, 16], [0, 16, 0, 20, 0]], ids=str
)
def test_waiting_a_masked_action_or_moving_to_and_fro_forfeits_on_the_fifth_step(actions):
    env, *_ = env_at("A: 6h | - | Kc; B: Kd; centre: 5c | 9s")
    steps = [env.step({"player_0": action}) for action in actions]
    assert [step[2]["player_0"] for step in steps] == [False] * 4 + [True]
    assert steps[-1][1] == {"player_0": -1, "player_1": 1}
    assert steps[-1][4]["player_0"]["view"].outcome.reason is OutcomeReason.FORFEIT


def test_the_count_begins_again_when_either_seat_moves_the_match_on():
    env, *_ = env_at("A: 6h | Kc; B: Td | Kd; centre: 5c | 9s", patience=2)
    env.step({})
    assert env.state()[-2:].tolist() == [0.5, 0.5]
    env.step({"player_1": 5})
    assert not any(env.step({})[2].values())
    assert env.step({})[1] == {"player_0": -1, "player_1": 1}


def test_moves_on_the_way_to_a_new_card_are_not_idle():
    text = "A: Qd | Qs | (? ?) 2h | (?) 9s | (? ? ?) Jc; B: Ks; centre: 5c | 7d"
    env, *_ = env_at(text, STACKING, patience=1)
    assert not any(env.step({"player_0": 16})[2].values())


def test_when_both_stall_both_lose():
    assert run(spit_v1.parallel_env(), lambda _: 0, lambda _: 0)[0][-1] == (-1, -1)


@pytest.mark.parametrize("stop_at", [1, 60, 130, 10**6])
@pytest.mark.parametrize("max_cycles", [120, 10_000])
def test_whatever_rounds_pay_an_episode_is_worth_1_for_a_win_and_else_minus_1(stop_at, max_cycles):
    env = spit_v1.parallel_env(SHORT, round_reward=0.25, max_cycles=max_cycles)
    greedy = playing(GreedyBot(seed=1))
    paid, view = run(env, lambda view: greedy(view) if view.version < stop_at else 0, greedy)
    winner = view.outcome and view.outcome.winner
    assert [*np.sum(paid, axis=0)] == [1 if seat is winner else -1 for seat in Seat]


def test_a_round_is_paid_when_it_ends():
    env, *_ = env_at("A: Kh; B: 6d; centre: 5c | 9s", SHORT, round_reward=0.25)
    assert env.step({"player_1": 6})[1] == {"player_0": -0.25, "player_1": 0.25}
    assert env.step({"player_1": 3})[1] == {"player_0": 0, "player_1": 0}


def test_an_episode_that_is_cut_short_is_won_by_nobody():
    env = spit_v1.parallel_env(max_cycles=1)
    env.reset()
    _, rewards, terminations, truncations, _ = env.step({})
    assert [[*each.values()] for each in (rewards, terminations, truncations)] == [
        [-1, -1], [False, False], [True, True],
    ]  # fmt: skip


def test_max_cycles_and_render_mode_may_be_assigned():
    env = spit_v1.parallel_env()
    env.max_cycles, env.render_mode = 1, "ansi"
    env.reset()
    assert all(env.step({})[3].values())
    assert env.render().startswith("classic, round 1")


def test_the_state_has_the_card_that_a_call_has_named():
    text = "A: 3h | 9d; B: Ks; centre: Jh | 7s; phase: spit; called: A; named: "
    one, other = (env_at(text + card, Rules.japanese_speed())[0].state() for card in ("3h", "9d"))
    assert (one != other).any()


def test_both_seats_see_the_table_from_their_own_side():
    _, one, _ = env_at("A: (? ?) 6h | 7c | 5d; B: 7d; A spit: ...; centre: 5c | 2s 9s")
    _, other, _ = env_at("B: (? ?) 6h | 7c | 5d; A: 7d; B spit: ...; centre: 2s 9s | 5c")
    numbers = one["player_0"]["observation"]
    assert numbers.tolist() == other["player_1"]["observation"].tolist()
    assert allowed(one["player_0"]) == allowed(other["player_1"])
    first_pile = [*np.eye(13)[5], 1, 1 / 4, 2 / 5, 2 / 5, 1 / 5]
    assert numbers[:22] == pytest.approx([0, 1, 0, 0, *first_pile])
    assert numbers[94:110] == pytest.approx([*np.eye(13)[4], 0, 1 / 52, 1])
    assert len(numbers) == 36 * 5 + 46


def test_hidden_cards_are_in_the_state_and_not_in_an_observation():
    one, other = (
        env_at(f"A: 6h; B: {hand}; B spit: ...; centre: 5c | 9s", SPEED) for hand in ("7d", "Ks")
    )
    assert (one[1]["player_0"]["observation"] == other[1]["player_0"]["observation"]).all()
    assert (one[0].state() != other[0].state()).any()


@given(games())
def test_conversions_agree_with_the_legal_commands_and_with_each_other(game):
    for seat in Seat:
        view = game.view(seat)
        observation = to_observation(view)
        wait, *actions = allowed(observation)
        commands = [to_command(view, action) for action in actions]
        assert (to_command(view, wait), to_action(view, None)) == (None, 0)
        assert sorted(map(str, commands)) == sorted(map(str, view.legal_commands()))
        assert [to_action(view, command) for command in commands] == actions
        assert spit_v1.gym_env(GreedyBot, game.rules).observation_space.contains(observation)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("A: Kh; B: Kd; A spit: 2c; B spit: 3c; centre: 4c | 7s", CLASSIC),
        ("A: Kh; B: Kd; B spit: 2c Qs; centre: 4c | 7s", CLASSIC),
        ("A: Ks; B: - | 3h | 9d; centre: Jh | 7s", Rules.japanese_speed()),
    ],
)
def test_a_call_however_it_is_put_has_the_action_that_does_the_same(text, rules):
    game = position(text, rules)
    view = game.view(B)
    calls = [Spit(B, place, top) for place in (None, 0, 1) for top in view.table.sides[B].tops]
    accepted = [call for call in calls if view.check(call) is None]
    assert len(accepted) > 1
    for call in accepted:
        assert game.apply(to_command(view, to_action(view, call))).table == game.apply(call).table


def at_random(observation):
    return Random(observation["observation"].tobytes()).choice(allowed(observation))


@given(games())
def test_any_policy_makes_a_sound_bot(game):
    check_bot(PolicyBot(at_random), game)


def test_a_policy_that_would_rather_wait_enters_a_tournament_and_never_forfeits():
    lazy = PolicyBot(lambda observation: observation["action_mask"].argmax())
    result = tournament(lazy, GreedyBot, SHORT, matches=4, seed=1)
    assert (result.matches, result.forfeits) == (4, 0)


def test_one_agent_gets_either_seat_and_is_asked_only_when_it_can_act():
    env, bot, seats = spit_v1.gym_env(RandomBot, SHORT, patience=1), GreedyBot(seed=1), set()
    for seed in range(6):
        (observation, info), is_over = env.reset(seed=seed), False
        while not is_over:
            view = info["view"]
            assert env.action_masks().tolist() == to_observation(view)["action_mask"].tolist()
            assert (observation["observation"] == to_observation(view)["observation"]).all()
            command = bot.choose(view)
            assert command
            observation, reward, is_over, _, info = env.step(to_action(view, command))
        assert reward == (1 if info["view"].outcome.winner is view.seat else -1)
        seats.add(view.seat)
    assert seats == {A, B}
    assert copy.deepcopy(info)["view"] is info["view"]


def started(env):
    env.reset()
    return env


VIEW = Game.new().view(A)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: spit_v1.env(patience=0), OutOfRangeError, "patience must be at least 1"),
        (lambda: spit_v1.env(max_cycles=0), OutOfRangeError, "max_cycles must be at least 1"),
        (lambda: started(spit_v1.parallel_env()).step({"A": 1}), OutOfRangeError, "1, not 'A'"),
        (lambda: spit_v1.env(round_reward=2), OutOfRangeError, "round_reward must be from 0 to 1"),
        (lambda: spit_v1.env(round_reward="1"), TypeError, "round_reward must be a number"),
        (lambda: spit_v1.env(render_mode="rgb_array"), OutOfRangeError, '"human", "ansi" or None'),
        (lambda: spit_v1.parallel_env().step({}), OutOfRangeError, "call reset"),
        (lambda: spit_v1.parallel_env().state(), OutOfRangeError, "call reset"),
        (lambda: spit_v1.gym_env(3), TypeError, "a player must be a bot or its class"),
        (lambda: started(spit_v1.gym_env(GreedyBot)).step(40), OutOfRangeError, "from 0 to 39"),
        (lambda: to_observation(Game.new().view(None)), OutOfRangeError, "pass a seat's view"),
        (lambda: to_action(VIEW, Slap(A, 0)), IllegalCommand, "flip"),
        (lambda: to_action(VIEW, Resign(A)), OutOfRangeError, "no action for resigning"),
        (lambda: PolicyBot("model.zip"), TypeError, "policy must be a function"),
        (lambda: PolicyBot(lambda _: 0).choose(VIEW), OutOfRangeError, r"the mask allows \[1\]"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def first_views(env):
    return [env.reset(seed=1)[1]["view"], env.step(1)[-1]["view"]]


def test_gymnasium_makes_the_environment_and_collects_its_frames():
    env = gymnasium.make("spitcore/Spit-v1", render_mode="ansi_list")
    views = first_views(env)
    assert views == first_views(spit_v1.gym_env(GreedyBot))
    assert env.render() == [*map(str, views)]
    with pytest.raises(OutOfRangeError, match="no bot 'hard': choose from RandomBot"):
        gymnasium.make("spitcore/Spit-v1", opponent="hard")


@pytest.mark.parametrize(
    "make",
    [lambda: gymnasium.make("spitcore/Spit-v1"), lambda: spit_v1.gym_env(RandomBot, SPEED)],
    ids=["registered", "direct"],
)
def test_a_spec_saved_as_json_makes_the_same_environment(make):
    env = make()
    assert first_views(EnvSpec.from_json(env.spec.to_json()).make()) == first_views(env)


@pytest.mark.parametrize("make", [spit_v1.parallel_env, spit_v1.env])
def test_wrappers_find_a_seeded_np_random_as_supersuits_frame_skip_needs(make):
    env, draws = make(), []
    for seed in (1, 1, 2):
        env.reset(seed=seed)
        draws.append(env.unwrapped.np_random.integers(2**60))
    assert draws[0] == draws[1] != draws[2]


def test_a_race_goes_either_way():
    winners = Counter()
    for seed in range(200):
        env, *_ = env_at("A: 6h | Kc; B: 6d | Kd; A spit: 2c; centre: 5c | 9s", seed=seed)
        infos = env.step({"player_0": 5, "player_1": 6})[-1]
        winners[str(infos["player_0"]["view"].table.centre[0][-1])] += 1
    assert 80 < winners["6h"] == 200 - winners["6d"] < 120


def test_a_call_that_names_a_card_is_the_action_that_would_play_it_on_the_agents_own_place():
    view = position("A: Ks; B: - | 3h | 9d; centre: Jh | 7s", Rules.japanese_speed()).view(B)
    assert allowed(to_observation(view)) == [0, 7, 9]
    assert [str(to_command(view, action)) for action in (7, 9)] == ["spit 3h", "spit 9d"]


def test_copies_made_by_pickle_deal_matches_of_their_own():
    saved = pickle.dumps(spit_v1.parallel_env())
    deals = {str(pickle.loads(saved).reset()[1]["player_0"]["view"]) for _ in range(3)}
    assert len(deals) == 3


def test_without_pettingzoo_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    for name in ("spitcore.pettingzoo", "spitcore.pettingzoo.spit_v1"):
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ModuleNotFoundError, match="`rl` extra"):
        importlib.import_module("spitcore.pettingzoo.spit_v1")
