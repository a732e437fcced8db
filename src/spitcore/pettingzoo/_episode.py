"""Runs a match in steps in which both seats act. Both environments use this module."""

from collections.abc import Iterable
from numbers import Real
from random import Random

import attrs

from spitcore._engine.listing import can_make_progress, useful_moves
from spitcore._match.game import Game, latest_events
from spitcore._match.history import makes_progress
from spitcore._model.arguments import require_int, wrong_type
from spitcore._model.commands import Command, Move, Resign
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, A, B, Seat
from spitcore.pettingzoo._actions import require_supported

RENDER_MODES = ("human", "ansi")


@attrs.frozen
class Settings:
    """The validated arguments of an environment. `spit_v1.parallel_env` describes each one."""

    rules: Rules
    patience: int
    round_reward: float
    max_cycles: int
    render_mode: str | None

    def __attrs_post_init__(self) -> None:
        require_supported(self.rules)
        for name in ("patience", "max_cycles"):
            if require_int(getattr(self, name), name) < 1:
                raise OutOfRangeError(f"{name} must be at least 1")
        if not isinstance(self.round_reward, Real):
            raise wrong_type("round_reward", "a number", self.round_reward)
        if not 0 <= float(self.round_reward) <= 1:
            raise OutOfRangeError("round_reward must be from 0 to 1")
        if self.render_mode not in (None, *RENDER_MODES):
            raise OutOfRangeError('render_mode must be "human", "ansi" or None')


class Episode:
    """One match: holds the game, counts each seat's idle steps and computes the rewards."""

    def __init__(self, settings: Settings, rng: Random) -> None:
        self.settings, self._rng = settings, rng
        self.game = Game.new(settings.rules, seed=rng.getrandbits(128))
        self.idle = [0, 0]
        """The number of idle steps by each seat since the match last made progress."""
        self.is_over = self.is_truncated = False
        self._cycles = 0
        self._totals = (0.0, 0.0)
        self._round_lead = 0  # This is the number of rounds won by A minus those won by B.

    def can_progress(self, seat: Seat) -> bool:
        """Returns whether the seat has a command that would make progress."""
        return can_make_progress(self.game.table, self.game.rules, seat)

    def step(self, commands: Iterable[Command | None]) -> tuple[float, float]:
        """Applies the seats' commands in random order, and returns each seat's reward.

        `commands` has a legal command or `None` for each seat, in seat order.
        """
        before, chosen = self.game, [*commands]
        first, second = chosen
        if first and second and self._rng.getrandbits(1):
            first, second = second, first
        made_progress = first is not None and self._apply(first)
        # The first command may have made the second one illegal.
        if second and not (first and self.game.check(second)):
            made_progress |= self._apply(second)
        self._cycles += 1
        if made_progress:
            self.idle = [0, 0]
        else:
            self._count_idle_step(before, chosen)
        self.is_truncated = not self.game.outcome and self._cycles >= self.settings.max_cycles
        self.is_over = self.is_truncated or self.game.outcome is not None
        previous, self._totals = self._totals, self._total_rewards()
        return self._totals[0] - previous[0], self._totals[1] - previous[1]

    def render(self, seat: Seat | None, mode: str | None) -> str | None:
        """Prints the seat's view in `"human"` mode, or returns it as text in `"ansi"` mode."""
        if mode == "human":
            print(self.game.view(seat), end="\n\n")
        return str(self.game.view(seat)) if mode == "ansi" else None

    def _apply(self, command: Command) -> bool:
        """Applies a command, and returns whether the match made progress."""
        before = self.game
        self.game = before.apply(command)
        ended = self.game.table.last_round
        if ended is not before.table.last_round and ended and ended.winner:
            self._round_lead += 1 if ended.winner is A else -1
        return makes_progress(latest_events(self.game))

    def _count_idle_step(self, before: Game, chosen: list[Command | None]) -> None:
        for seat in SEATS:
            self.idle[seat] += _was_idle(before, seat, chosen[seat])
        if max(self.idle) >= self.settings.patience:
            stallers = [seat for seat in SEATS if self._has_stalled(seat)]
            self.game = self.game.apply(Resign(self._rng.choice(stallers), forfeit=True))

    def _has_stalled(self, seat: Seat) -> bool:
        return self.idle[seat] >= self.settings.patience

    def _total_rewards(self) -> tuple[float, float]:
        """Returns each seat's cumulative reward for the episode.

        The final result replaces the round rewards. Otherwise a seat that is behind would gain by
        forfeiting, and a seat that is ahead would gain by never finishing.
        """
        if self.is_over:
            return self._final_reward(A), self._final_reward(B)
        round_rewards = self.settings.round_reward * self._round_lead
        return round_rewards, 0 - round_rewards

    def _final_reward(self, seat: Seat) -> float:
        has_won = self.game.outcome is not None and self.game.outcome.winner is seat
        return 1.0 if has_won and not self._has_stalled(seat) else -1.0


def _was_idle(game: Game, seat: Seat, command: Command | None) -> bool:
    """Returns whether the seat could have made progress, but waited or made a useless move."""
    if isinstance(command, Move):
        is_idle = command not in useful_moves(game.table, game.rules, seat)
    else:
        is_idle = command is None
    return is_idle and can_make_progress(game.table, game.rules, seat)


def require_running(episode: Episode | None) -> Episode:
    """Returns the episode, or raises `OutOfRangeError` if it has not started or is over."""
    if episode is None or episode.is_over:
        raise OutOfRangeError("no episode is under way: call reset()")
    return episode


def require_started(episode: Episode | None) -> Episode:
    """Returns the episode, or raises `OutOfRangeError` if none has started."""
    if episode is None:
        raise OutOfRangeError("no episode has begun: call reset()")
    return episode
