"""Version 0 of the environment, kept unchanged so that results stay comparable.

Agents learn to stall in this version. Use `spit_v1` for new work.
    `spitcore.pettingzoo.parallel_env` is another name for this function, kept for older programs.
"""

from random import Random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from spitcore._engine.shuffle import resolve_seed
from spitcore._match.game import Game
from spitcore._match.view import View
from spitcore._model.arguments import require_int
from spitcore._model.cards import Card, Colour
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase
from spitcore.pettingzoo._actions import (
    AGENTS,
    PerAgent,
    action_count,
    actions_by_seat,
    legal_actions,
    require_supported,
)

__all__ = ["parallel_env"]

_Observation: TypeAlias = dict[str, Any]


def parallel_env(
    rules: Rules = Rules.classic(), *, max_cycles: int = 10_000, render_mode: str | None = None
) -> ParallelEnv[str, dict[str, Any], Any]:
    """Returns version 0 of the PettingZoo parallel environment.

    Both agents act in every step, and an episode is one match. Waiting has no penalty, so
    [agents learn to stall](../guides/training.md#spit_v0). Use `spit_v1` for new work.
    `spitcore.pettingzoo.parallel_env` is another name for this function, kept for older programs.

    Args:
        rules: The rules to play by. Rules with jokers raise `RulesError`.
        max_cycles: The number of steps after which an episode is truncated.
        render_mode: With `"ansi"`, `render()` returns a spectator's view as text.

    Raises:
        OutOfRangeError: `max_cycles` is less than 1, or `render_mode` is not supported.

    Examples:
        >>> env = spit_v0.parallel_env(Rules.speed())
        >>> observations, infos = env.reset(seed=1)
        >>> observations["player_0"]["action_mask"].nonzero()[0].tolist()
        [0, 1]
    """
    return _SpitEnv(require_supported(rules), require_int(max_cycles, "max_cycles"), render_mode)


class _SpitEnv(ParallelEnv[str, _Observation, Any]):
    def __init__(self, rules: Rules, max_cycles: int, render_mode: str | None) -> None:
        if max_cycles < 1:
            raise OutOfRangeError("max_cycles must be at least 1")
        if render_mode not in (None, "ansi"):
            raise OutOfRangeError('render_mode must be "ansi" or None')
        self.metadata = {"name": "spit_v0", "render_modes": ["ansi"], "is_parallelizable": True}
        self.max_cycles, self.render_mode = max_cycles, render_mode
        self.possible_agents, self.agents = list(AGENTS), []
        # The first reset creates the generator, so that copies of a new environment differ.
        self._rng: Random | None = None
        self._game = Game.new(rules)
        self._cycles = 0
        self._action_count = action_count(rules)
        size = len(_features(self._game.view(Seat.A), Seat.A))
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (self._action_count,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[_Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[PerAgent[_Observation], PerAgent[dict[str, Any]]]:
        if seed is not None or self._rng is None:
            seed = resolve_seed(seed)
            self._rng = Random(seed)
            # Only wrappers, such as SuperSuit's `frame_skip_v0`, draw from this generator.
            self.np_random = np.random.default_rng(abs(seed))
        self._game = Game.new(self._game.rules, seed=self._rng.getrandbits(128))
        self._cycles = 0
        self.agents = list(AGENTS)
        return self._observe()

    def step(
        self, actions: PerAgent[int]
    ) -> tuple[
        PerAgent[_Observation],
        PerAgent[float],
        PerAgent[bool],
        PerAgent[bool],
        PerAgent[dict[str, Any]],
    ]:
        if not self.agents or self._rng is None:
            raise OutOfRangeError("no episode is under way: call reset()")
        commands = [
            command
            for seat, action in zip(Seat, actions_by_seat(actions, self._action_count), strict=True)
            if (command := legal_actions(self._game.view(seat), seat).get(action))
        ]
        self._rng.shuffle(commands)
        for command in commands:
            if self._game.check(command) is None:  # The first may have made the second illegal.
                self._game = self._game.apply(command)
        self._cycles += 1
        outcome = self._game.outcome
        truncated = outcome is None and self._cycles >= self.max_cycles
        if outcome or truncated:
            self.agents = []
        rewards = {
            agent: 0.0 if outcome is None else 1.0 if outcome.winner is seat else -1.0
            for agent, seat in AGENTS.items()
        }
        observations, infos = self._observe()
        terminations = dict.fromkeys(AGENTS, outcome is not None)
        return observations, rewards, terminations, dict.fromkeys(AGENTS, truncated), infos

    def render(self) -> str | None:
        return str(self._game.view(None)) if self.render_mode else None

    def _observe(self) -> tuple[PerAgent[_Observation], PerAgent[dict[str, Any]]]:
        observations, infos = {}, {}
        for agent, seat in AGENTS.items():
            view = self._game.view(seat)
            mask = np.zeros(self._action_count, np.int8)
            mask[[0, *legal_actions(view, seat)]] = 1
            numbers = np.array(_features(view, seat), np.float32)
            observations[agent] = {"observation": numbers, "action_mask": mask}
            infos[agent] = {"view": view}
        return observations, infos


_PHASES = (Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER)


def _features(view: View, seat: Seat) -> list[float]:
    """Returns the seat's observation as numbers from 0 to 1."""
    table, target = view.table, view.rules.traits.points_to_win or 1
    numbers = [float(table.phase is phase) for phase in _PHASES]
    for owner in (seat, seat.other):
        side, centre = table.sides[owner], table.centre[owner]
        for pile in side.piles:
            numbers += [*_card_features(pile.top), len(pile.up) / 4, len(pile.down) / 52]
        numbers += [*_card_features(centre[-1] if centre else None), len(centre) / 52]
        numbers += [len(side.spit) / 52, len(side.draw) / 52, min(table.scores[owner] / target, 1)]
        numbers += [table.called[owner], table.chosen_centre == owner]
    return numbers


def _card_features(card: Card | None) -> list[float]:
    """Returns a one-hot rank, then 1 if the card is red. A missing or hidden card is all zeros."""
    numbers = [0.0] * 14
    if card is not None:
        numbers[card.rank - 1] = 1.0
        numbers[13] = float(card.colour is Colour.RED)
    return numbers
