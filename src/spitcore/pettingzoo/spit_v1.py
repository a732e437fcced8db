"""Version 1 of the environment, in which an agent that stalls forfeits the match."""

from typing import Any

import attrs
import gymnasium
from gymnasium.envs.registration import EnvSpec
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec_wrapper
from pettingzoo.utils.wrappers import AssertOutOfBoundsWrapper, OrderEnforcingWrapper

from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules
from spitcore.bots import GreedyBot, RandomBot, TacticalBot
from spitcore.bots._players import Player
from spitcore.pettingzoo._conversions import PolicyBot, to_action, to_command, to_observation
from spitcore.pettingzoo._episode import Settings
from spitcore.pettingzoo._parallel import SpitEnv
from spitcore.pettingzoo._single import SingleAgentEnv
from spitcore.records import decode_rules, encode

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

_ID, _ENTRY_POINT = "spitcore/Spit-v1", f"{__name__}:gym_env"
_BOTS: dict[str, Player] = {bot.__name__: bot for bot in (RandomBot, GreedyBot, TacticalBot)}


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
    opponent: Player | str,
    rules: Rules | dict[str, Any] = Rules.classic(),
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

    `gymnasium.make("spitcore.pettingzoo:spitcore/Spit-v1")` calls this function, and takes the same
    keyword arguments. There, `opponent` defaults to `"GreedyBot"`.

    Args:
        opponent: A bot, which is copied for each episode, or a bot class or factory function, which
            is called for each episode and seeded if it has a `seed` parameter. For a built-in bot,
            the name of its class also works, such as `"TacticalBot"`.
        rules: The rules to play by, or their JSON data. Rules with jokers raise `RulesError`. For
            short episodes, set `rounds_to_win`.
        patience: The number of idle steps after which the agent or the bot forfeits. See
            `spit_v1.parallel_env`.
        round_reward: The reward, from 0 to 1, for winning a round. See `spit_v1.parallel_env`.
        max_cycles: The number of steps, including automatic ones, after which an episode is
            truncated.
        render_mode: With `"human"`, the agent's view is printed after each step. With `"ansi"`,
            `render()` returns that view as text.

    Raises:
        OutOfRangeError: `patience` or `max_cycles` is less than 1, `round_reward` is not from 0 to
            1, `render_mode` is not supported, or `opponent` is an unknown name.

    Examples:
        >>> env = spit_v1.gym_env(GreedyBot)
        >>> observation, info = env.reset(seed=1)
        >>> env.step(1)[-1]["view"].version > 1
        True
    """
    if isinstance(opponent, str):
        if opponent not in _BOTS:
            raise OutOfRangeError(f"there is no bot {opponent!r}: choose from {', '.join(_BOTS)}")
        opponent = _BOTS[opponent]
    if isinstance(rules, dict):
        rules = decode_rules(rules)
    settings = Settings(rules, patience, round_reward, max_cycles, render_mode)
    single = SingleAgentEnv(opponent, settings)
    # The arguments are JSON data where possible, so that `spec.to_json()` works.
    arguments = attrs.asdict(settings, recurse=False) | {
        "opponent": next((name for name, bot in _BOTS.items() if bot is opponent), opponent),
        "rules": encode(rules),
    }
    single.spec = EnvSpec(_ID, _ENTRY_POINT, kwargs=arguments)
    return single


# `gymnasium.make` reads the render modes from the entry point, to offer `"ansi_list"`.
vars(gym_env)["metadata"] = SingleAgentEnv.metadata
gymnasium.register(_ID, _ENTRY_POINT, kwargs={"opponent": "GreedyBot"})
