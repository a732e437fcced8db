"""The Gymnasium environment for one agent against a bot."""

from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spitcore._model.commands import Command
from spitcore._model.seats import Seat
from spitcore.bots._players import Player, make_bot, validated_choice
from spitcore.pettingzoo._actions import WAIT, legal_actions, require_action
from spitcore.pettingzoo._encoding import Observation, encoding_for
from spitcore.pettingzoo._episode import (
    RENDER_MODES,
    Episode,
    Settings,
    require_running,
    require_started,
)


class SingleAgentEnv(gymnasium.Env[Observation, Any]):
    """The environment that `spit_v1.gym_env` returns."""

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 4}  # noqa: RUF012

    def __init__(self, opponent: Player, settings: Settings) -> None:
        self.render_mode = settings.render_mode
        self._encoding = encoding_for(settings.rules)
        self.action_space = spaces.Discrete(self._encoding.action_count)
        self.observation_space = self._encoding.observation_space()
        self._opponent, self._settings = opponent, settings
        # Create a bot here, so that an invalid opponent raises an error before the first reset.
        self._bot, self._seat = make_bot(opponent, Random(0)), Seat.A
        self._episode: Episode | None = None
        self._legal: dict[int, Command] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a new match with the agent in a random seat. Returns the observation and info."""
        super().reset(seed=seed)
        rng = Random(self.np_random.bytes(16))
        self._bot, self._seat = make_bot(self._opponent, rng), rng.choice([*Seat])
        self._episode = Episode(self._settings, rng)
        return self._observe(self._episode)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Applies the agent's and the bot's actions, then steps until the agent can make progress.

        Returns:
            The observation, the reward, whether the match ended, whether the episode was truncated,
            and the info.

        Raises:
            OutOfRangeError: No episode is running, or `action` is out of range.
            IllegalCommand: The bot chose an illegal command.
        """
        episode = require_running(self._episode)
        action = require_action(action, self._encoding.action_count)
        reward = self._step(episode, self._legal.get(action))
        while not episode.is_over and not episode.can_progress(self._seat):
            reward += self._step(episode, None)
        observation, info = self._observe(episode)
        return observation, reward, episode.game.outcome is not None, episode.is_truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns a boolean array that is true for each action that is currently allowed."""
        require_started(self._episode)
        mask = np.zeros(self._encoding.action_count, np.bool_)
        mask[[WAIT, *self._legal]] = True
        return mask

    def render(self) -> Any:
        """Prints the agent's view in `"human"` mode, or returns it as text in `"ansi"` mode."""
        return require_started(self._episode).render(self._seat, self.render_mode)

    def _step(self, episode: Episode, command: Command | None) -> float:
        theirs = validated_choice(self._bot, episode.game.view(self._seat.other))
        commands = (command, theirs) if self._seat is Seat.A else (theirs, command)
        return episode.step(commands)[self._seat]

    def _observe(self, episode: Episode) -> tuple[Observation, dict[str, Any]]:
        view = episode.game.view(self._seat)
        self._legal = legal_actions(view, self._seat)
        if self.render_mode == "human":
            self.render()
        return self._encoding.observe(view, (WAIT, *self._legal)), {"view": view}
