# /// script
# requires-python = ">=3.11"
# dependencies = ["spitcore[rl]", "rlcard", "pygame-ce", "open-spiel"]
#
# [tool.uv.sources]
# spitcore = { path = "..", editable = true }
# ///
"""Steps a second of `spit_v1` and of PettingZoo's Leduc hold'em, interleaved in one run."""

import functools
from random import Random
from typing import Any

from costs import Costs, report
from pettingzoo.classic import leduc_holdem_v4

from spitcore.pettingzoo import spit_v1

STEPS = 200


def any_action(observation: Any, chance: Random) -> int:
    return int(chance.choice(observation["action_mask"].nonzero()[0]))


def both_at_once(env: Any, chance: Random) -> int:
    observations = env.reset(seed=chance.getrandbits(32))[0]
    for _ in range(STEPS):
        actions = {agent: any_action(seen, chance) for agent, seen in observations.items()}
        observations = env.step(actions)[0]
        if not env.agents:
            observations = env.reset()[0]
    return STEPS


def in_turn(env: Any, chance: Random) -> int:
    env.reset(seed=chance.getrandbits(32))
    for _ in range(STEPS):
        observation, _, is_over, _, _ = env.last()
        env.step(None if is_over else any_action(observation, chance))
        if not env.agents:
            env.reset()
    return STEPS


def main() -> None:
    works = {
        "spit_v1": functools.partial(both_at_once, spit_v1.parallel_env()),
        "Leduc": functools.partial(in_turn, leduc_holdem_v4.env()),
    }
    cost = Costs(works, rounds=60)
    for name in works:
        report(f"{name}: steps a second", 1 / cost.median(name))
    report("spit_v1 against Leduc", cost.ratio("Leduc", "spit_v1"))


if __name__ == "__main__":
    main()
