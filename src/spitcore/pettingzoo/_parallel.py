"""The PettingZoo environment for two agents."""

from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from spitcore._engine.shuffle import resolve_seed
from spitcore._match.game import Game, both_views
from spitcore._match.view import View
from spitcore._model.commands import Command
from spitcore._model.errors import OutOfRangeError
from spitcore._model.seats import A, B
from spitcore.pettingzoo._actions import WAIT, legal_actions, require_action
from spitcore.pettingzoo._encoding import Observation, encoding_for
from spitcore.pettingzoo._episode import (
    RENDER_MODES,
    Episode,
    Settings,
    require_running,
    require_started,
)

_T = TypeVar("_T")
PerAgent: TypeAlias = dict[str, _T]

AGENTS = {"player_0": A, "player_1": B}


class _PositionCache(NamedTuple):
    """Each seat's view, legal actions and encoded sides, cached for one position."""

    game: Game
    views: tuple[View, View]
    legal: tuple[dict[int, Command], dict[int, Command]]
    sides: tuple[tuple[bytes, bytes], tuple[bytes, bytes]]


class SpitEnv(ParallelEnv[str, Observation, Any]):
    """The environment that `spit_v1.parallel_env` returns."""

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
        # The first reset creates the generator, so that copies of a new environment differ.
        self._rng: Random | None = None
        self._episode: Episode | None = None
        self._cache: _PositionCache | None = None

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """Returns the agent's observation space: always the same object, so it can be seeded."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Returns the agent's action space: always the same object, so it can be seeded."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[PerAgent[Observation], PerAgent[dict[str, Any]]]:
        """Starts a new match, and returns each agent's observation and info. Ignores `options`."""
        if seed is not None or self._rng is None:
            seed = resolve_seed(seed)
            self._rng = Random(seed)
            # Only wrappers, such as SuperSuit's `frame_skip_v0`, draw from this generator.
            self.np_random = np.random.default_rng(abs(seed))
        # PettingZoo's users may assign to `max_cycles`, as its own tests do.
        settings = attrs.evolve(self._settings, max_cycles=self.max_cycles)
        self._episode = Episode(settings, self._rng)
        self.agents = list(AGENTS)
        return self._observe(self._episode)

    def step(
        self, actions: PerAgent[int]
    ) -> tuple[
        PerAgent[Observation],
        PerAgent[float],
        PerAgent[bool],
        PerAgent[bool],
        PerAgent[dict[str, Any]],
    ]:
        """Applies both agents' actions in random order.

        Returns:
            The observations, rewards, terminations, truncations and infos, each keyed by agent.

        Raises:
            OutOfRangeError: No episode is running, an agent is unknown or an action is out of
                range.
        """
        episode = require_running(self._episode)
        if unknown := actions.keys() - AGENTS.keys():
            raise OutOfRangeError(f"the agents are {' and '.join(AGENTS)}, not {unknown.pop()!r}")
        count = self._encoding.action_count
        numbers = [require_action(actions.get(agent, WAIT), count) for agent in AGENTS]
        rewards = episode.step(map(dict.get, self._cached(episode.game).legal, numbers))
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
        """Returns the global state, including hidden cards, for a critic used only in training."""
        episode = require_started(self._episode)
        used = [steps / self._settings.patience for steps in episode.idle]
        return self._encoding.state(episode.game.table, used)

    def render(self) -> str | None:
        """Prints a spectator's view in `"human"` mode, or returns it as text in `"ansi"` mode."""
        return require_started(self._episode).render(None, self.render_mode)

    def _observe(self, episode: Episode) -> tuple[PerAgent[Observation], PerAgent[dict[str, Any]]]:
        _, views, legal, sides = self._cached(episode.game)
        observations, infos = {}, {}
        for agent, seat in AGENTS.items():
            allowed = (WAIT, *legal[seat])
            observations[agent] = self._encoding.observe(views[seat], allowed, sides[seat])
            infos[agent] = {"view": views[seat]}
        if self.render_mode == "human":
            self.render()
        return observations, infos

    def _cached(self, game: Game) -> _PositionCache:
        if self._cache is None or self._cache.game is not game:
            views = first, second = both_views(game)
            legal = legal_actions(first, A), legal_actions(second, B)
            sides = self._encoding.sides(first.table)
            others = sides if second.table is first.table else self._encoding.sides(second.table)
            self._cache = _PositionCache(game, views, legal, (sides, others))
        return self._cache
