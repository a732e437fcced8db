"""Version 1 of the environment, in which an agent that stalls forfeits the match."""

from typing import Any

import attrs
import gymnasium
from gymnasium.envs.registration import EnvSpec
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec_wrapper
from pettingzoo.utils.wrappers import AssertOutOfBoundsWrapper, OrderEnforcingWrapper

from spitcore._model.rules import Rules
from spitcore.bots._players import Player
from spitcore.pettingzoo._v1.conversions import PolicyBot, to_action, to_command, to_observation
from spitcore.pettingzoo._v1.episode import Settings
from spitcore.pettingzoo._v1.parallel import SpitEnv
from spitcore.pettingzoo._v1.single import SingleAgentEnv

__all__ = [
    "PolicyBot",
    "env",
    "gym_env",
    "parallel_env",
    "raw_env",
    "to_action",
    "to_command",
    "to_observation",
]


def parallel_env(
    rules: Rules = Rules.classic(),
    *,
    patience: int = 5,
    round_reward: float = 0.0,
    max_cycles: int = 10_000,
    render_mode: str | None = None,
) -> ParallelEnv[str, dict[str, Any], Any]:
    """Returns a PettingZoo parallel environment for training two agents.

    Both agents act in every step, and an episode is one match.
    [Training an agent](../guides/training.md) describes the actions, observations and rewards.

    Args:
        rules: The rules to play by. Rules with jokers raise `RulesError`. For short episodes, set
            `rounds_to_win`.
        patience: The number of idle steps after which an agent forfeits. A step is idle if the
            agent could have made progress, but waited or made a useless move. Progress by either
            agent resets the count.
        round_reward: The reward, from 0 to 1, that a round's winner gains and its loser loses. The
            last step takes these rewards back, so an episode's total is still 1 or -1.
        max_cycles: The number of steps after which an episode is truncated.
        render_mode: With `"human"`, a spectator's view is printed after each step. With `"ansi"`,
            `render()` returns that view as text.

    Raises:
        OutOfRangeError: `patience` or `max_cycles` is less than 1, `round_reward` is not from 0 to
            1, or `render_mode` is not supported.

    Examples:
        >>> env = spit_v1.parallel_env(patience=1)
        >>> observations, infos = env.reset(seed=1)
        >>> env.step({"player_0": 1, "player_1": 0})[1]
        {'player_0': 1.0, 'player_1': -1.0}
    """
    return SpitEnv(Settings(rules, patience, round_reward, max_cycles, render_mode))


def raw_env(rules: Rules = Rules.classic(), **options: Any) -> AECEnv[str, dict[str, Any], Any]:
    """Returns a PettingZoo AEC (turn-based) environment, without the validation wrappers.

    The agents choose their actions in turn, but neither sees the other's choice before both are
    applied. The arguments and errors are those of `spit_v1.parallel_env`.
    """
    return parallel_to_aec_wrapper(parallel_env(rules, **options))


def env(rules: Rules = Rules.classic(), **options: Any) -> AECEnv[str, dict[str, Any], Any]:
    """Returns a PettingZoo AEC (turn-based) environment, with the standard validation wrappers.

    Use it with a library that expects the AEC API. It wraps `raw_env` to check that actions are in
    range and that methods are called in a valid order. The arguments and errors are those of
    `spit_v1.parallel_env`.

    Examples:
        >>> aec = spit_v1.env(Rules.speed())
        >>> aec.reset(seed=1)
        >>> aec.agent_selection
        'player_0'
    """
    return OrderEnforcingWrapper(AssertOutOfBoundsWrapper(raw_env(rules, **options)))


def gym_env(
    opponent: Player,
    rules: Rules = Rules.classic(),
    *,
    patience: int = 5,
    round_reward: float = 0.0,
    max_cycles: int = 10_000,
    render_mode: str | None = None,
) -> gymnasium.Env[dict[str, Any], Any]:
    """Returns a Gymnasium environment for training one agent against a bot.

    The agent gets a random seat in each episode, and the bot acts once per step. Steps in which the
    agent could make no progress are run automatically. The environment's `action_masks()` method
    returns the mask in the form that MaskablePPO expects.

    Args:
        opponent: A bot, which is copied for each episode, or a bot class or factory function, which
            is called for each episode and seeded if it has a `seed` parameter.
        rules: The rules to play by. Rules with jokers raise `RulesError`. For short episodes, set
            `rounds_to_win`.
        patience: The number of idle steps after which the agent or the bot forfeits. See
            `spit_v1.parallel_env`.
        round_reward: The reward, from 0 to 1, for winning a round. See `spit_v1.parallel_env`.
        max_cycles: The number of steps, including automatic ones, after which an episode is
            truncated.
        render_mode: With `"human"`, the agent's view is printed after each step. With `"ansi"`,
            `render()` returns that view as text.

    Raises:
        OutOfRangeError: `patience` or `max_cycles` is less than 1, `round_reward` is not from 0 to
            1, or `render_mode` is not supported.

    Examples:
        >>> env = spit_v1.gym_env(GreedyBot)
        >>> observation, info = env.reset(seed=1)
        >>> env.step(1)[-1]["view"].version > 1
        True
    """
    settings = Settings(rules, patience, round_reward, max_cycles, render_mode)
    single = SingleAgentEnv(opponent, settings)
    arguments = {"opponent": opponent, **attrs.asdict(settings, recurse=False)}
    single.spec = EnvSpec("spitcore/Spit-v1", f"{__name__}:gym_env", kwargs=arguments)
    return single
