"""Version 1 for two agents."""

from random import Random
from typing import Any, NamedTuple

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from spitcore._engine.shuffle import resolve_seed
from spitcore._match.game import Game, both_views
from spitcore._match.view import View
from spitcore._model.commands import Command
from spitcore._model.seats import A, B
from spitcore.pettingzoo._actions import AGENTS, WAIT, Each, by_seat, legal_actions
from spitcore.pettingzoo._v1.encoding import Observation, encoding_for
from spitcore.pettingzoo._v1.episode import (
    RENDER_MODES,
    Episode,
    Settings,
    require_begun,
    require_under_way,
)


class _Outlook(NamedTuple):
    """What is worked out for each seat, once for each position."""

    game: Game
    views: tuple[View, View]
    legal: tuple[dict[int, Command], dict[int, Command]]
    sides: tuple[tuple[bytes, bytes], tuple[bytes, bytes]]


class SpitEnv(ParallelEnv[str, Observation, Any]):
    """What `spit_v1.parallel_env` gives."""

    def __init__(self, settings: Settings) -> None:
        self._encoding = encoding = encoding_for(settings.rules)
        modes = [*RENDER_MODES]
        self.metadata = {"name": "spit_v1", "render_modes": modes, "is_parallelizable": True}
        self.max_cycles, self.render_mode = settings.max_cycles, settings.render_mode
        self.possible_agents, self.agents = list(AGENTS), []
        self.action_spaces = {agent: spaces.Discrete(encoding.action_count) for agent in AGENTS}
        self.observation_spaces = {agent: encoding.observation_space() for agent in AGENTS}
        self.state_space = encoding.state_space()
        self._settings = settings
        self._rng: Random | None = None  # Made on the first reset, so that copies differ.
        self._episode: Episode | None = None
        self._outlook: _Outlook | None = None

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """The same object each time, so that it can be seeded."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same object each time, so that it can be seeded."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Each[Observation], Each[dict[str, Any]]]:
        """Deals a new match."""
        if seed is not None or self._rng is None:
            self._rng = Random(resolve_seed(seed))
        # PettingZoo's users may assign to `max_cycles`, as its own tests do.
        settings = attrs.evolve(self._settings, max_cycles=self.max_cycles)
        self._episode = Episode(settings, self._rng)
        self.agents = list(AGENTS)
        return self._observe(self._episode)

    def step(
        self, actions: Each[int]
    ) -> tuple[Each[Observation], Each[float], Each[bool], Each[bool], Each[dict[str, Any]]]:
        """Carries out both agents' actions."""
        episode = require_under_way(self._episode)
        numbers = by_seat(actions, self._encoding.action_count)
        rewards = episode.step(map(dict.get, self._look(episode.game).legal, numbers))
        if episode.is_over:
            self.agents = []
        observations, infos = self._observe(episode)
        return (
            observations,
            dict(zip(AGENTS, rewards, strict=True)),
            dict.fromkeys(AGENTS, episode.game.outcome is not None),
            dict.fromkeys(AGENTS, episode.is_truncated),
            infos,
        )

    def state(self) -> NDArray[np.float32]:
        """The whole match, hidden cards too, for a critic that is used only in training."""
        episode = require_begun(self._episode)
        used = [steps / self._settings.patience for steps in episode.idle]
        return self._encoding.state(episode.game.table, used)

    def render(self) -> str | None:
        """A spectator's view."""
        return require_begun(self._episode).render(None, self.render_mode)

    def _observe(self, episode: Episode) -> tuple[Each[Observation], Each[dict[str, Any]]]:
        _, views, legal, sides = self._look(episode.game)
        observations, infos = {}, {}
        for agent, seat in AGENTS.items():
            allowed = (WAIT, *legal[seat])
            observations[agent] = self._encoding.observe(views[seat], allowed, sides[seat])
            infos[agent] = {"view": views[seat]}
        if self.render_mode == "human":
            self.render()
        return observations, infos

    def _look(self, game: Game) -> _Outlook:
        if self._outlook is None or self._outlook.game is not game:
            views = first, second = both_views(game)
            legal = legal_actions(first, A), legal_actions(second, B)
            sides = self._encoding.sides(first.table)
            others = sides if second.table is first.table else self._encoding.sides(second.table)
            self._outlook = _Outlook(game, views, legal, (sides, others))
        return self._outlook
