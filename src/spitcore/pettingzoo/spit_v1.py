"""Version 1 of the environment, in which holding the match up loses it."""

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
from spitcore.pettingzoo._v1.single import AgainstBot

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
    """An environment in which both agents act at once, and an episode is a match.

    [Training an agent](../guides/training.md) gives its actions, observations and rewards.

    Args:
        rules: Any rules. For short episodes, set `rounds_to_win`.
        patience: The steps for which an agent may hold the match up before it forfeits.
        round_reward: From 0 to 1. Paid to a round's winner by its loser, ahead of the result.
        max_cycles: The steps after which an episode is truncated.
        render_mode: `"human"` prints a spectator's view after each step; with `"ansi"`, `render()`
            gives it.

    Examples:
        >>> env = spit_v1.parallel_env(patience=1)
        >>> observations, infos = env.reset(seed=1)
        >>> env.step({"player_0": 1, "player_1": 0})[1]
        {'player_0': 1.0, 'player_1': -1.0}
    """
    return SpitEnv(Settings(rules, patience, round_reward, max_cycles, render_mode))


def raw_env(rules: Rules = Rules.classic(), **options: Any) -> AECEnv[str, dict[str, Any], Any]:
    """`parallel_env` with the agents asked in turn. Neither sees what the other has chosen."""
    return parallel_to_aec_wrapper(parallel_env(rules, **options))


def env(rules: Rules = Rules.classic(), **options: Any) -> AECEnv[str, dict[str, Any], Any]:
    """`raw_env` inside PettingZoo's usual checks."""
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
    """A Gymnasium environment for one agent, against a bot that acts as often as it does.

    The agent gets either seat, and is not asked while it can do nothing. `action_masks()` gives the
    mask as MaskablePPO wants it. The opponent is a bot, which is copied for each episode, or its
    class, which is seeded. The other arguments are those of `parallel_env`, but what is rendered
    is the agent's view.

    Examples:
        >>> env = spit_v1.gym_env(GreedyBot)
        >>> observation, info = env.reset(seed=1)
        >>> env.step(1)[-1]["view"].version > 1
        True
    """
    settings = Settings(rules, patience, round_reward, max_cycles, render_mode)
    single = AgainstBot(opponent, settings)
    arguments = {"opponent": opponent, **attrs.asdict(settings, recurse=False)}
    single.spec = EnvSpec("spitcore/Spit-v1", f"{__name__}:gym_env", kwargs=arguments)
    return single
