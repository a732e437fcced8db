"""A match played in steps, in which both seats act at once. Both environments are built on it."""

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
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS, A, B, Seat

RENDER_MODES = ("human", "ansi")


@attrs.frozen
class Settings:
    """What the caller has asked for."""

    rules: Rules
    patience: int
    round_reward: float
    max_cycles: int
    render_mode: str | None

    def __attrs_post_init__(self) -> None:
        require_rules(self.rules)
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
    """Keeps the game, counts each seat's idle steps, and works out the rewards."""

    def __init__(self, settings: Settings, rng: Random) -> None:
        self.settings, self._rng = settings, rng
        self.game = Game.new(settings.rules, seed=rng.getrandbits(128))
        self.idle = [0, 0]
        """The steps for which each seat has held the match up since it last moved on."""
        self.is_over = self.is_truncated = False
        self._cycles = 0
        self._paid = (0.0, 0.0)
        self._round_lead = 0  # The rounds that A has won, less those that B has.

    def awaits(self, seat: Seat) -> bool:
        """Whether the seat could move the match on."""
        return can_make_progress(self.game.table, self.game.rules, seat)

    def step(self, commands: Iterable[Command | None]) -> tuple[float, float]:
        """Carries out each seat's legal command, if it has one, and gives each seat's reward."""
        before, given = self.game, [*commands]
        first, second = given
        if first and second and self._rng.getrandbits(1):
            first, second = second, first
        has_moved_on = first is not None and self._carry_out(first)
        if second and not (first and self.game.check(second)):  # It may have lost the race.
            has_moved_on |= self._carry_out(second)
        self._cycles += 1
        if has_moved_on:
            self.idle = [0, 0]
        else:
            self._count_idle_step(before, given)
        self.is_truncated = not self.game.outcome and self._cycles >= self.settings.max_cycles
        self.is_over = self.is_truncated or self.game.outcome is not None
        paid, self._paid = self._paid, self._earned()
        return self._paid[0] - paid[0], self._paid[1] - paid[1]

    def render(self, seat: Seat | None, mode: str | None) -> str | None:
        """The seat's view as text, which is printed or given as the mode says."""
        if mode == "human":
            print(self.game.view(seat), end="\n\n")
        return str(self.game.view(seat)) if mode == "ansi" else None

    def _carry_out(self, command: Command) -> bool:
        """Gives whether the match has moved on."""
        before = self.game
        self.game = before.apply(command)
        ended = self.game.table.last_round
        if ended is not before.table.last_round and ended and ended.winner:
            self._round_lead += 1 if ended.winner is A else -1
        return makes_progress(latest_events(self.game))

    def _count_idle_step(self, before: Game, given: list[Command | None]) -> None:
        for seat in SEATS:
            self.idle[seat] += _was_idle(before, seat, given[seat])
        if max(self.idle) >= self.settings.patience:
            stallers = [seat for seat in SEATS if self._has_stalled(seat)]
            self.game = self.game.apply(Resign(self._rng.choice(stallers), forfeit=True))

    def _has_stalled(self, seat: Seat) -> bool:
        return self.idle[seat] >= self.settings.patience

    def _earned(self) -> tuple[float, float]:
        """All of each seat's rewards so far.

        What is paid for rounds is only an advance on the result. Otherwise a seat that is behind
        would gain by forfeiting, and one that is ahead by never finishing.
        """
        if self.is_over:
            return self._result(A), self._result(B)
        advance = self.settings.round_reward * self._round_lead
        return advance, 0 - advance

    def _result(self, seat: Seat) -> float:
        has_won = self.game.outcome is not None and self.game.outcome.winner is seat
        return 1.0 if has_won and not self._has_stalled(seat) else -1.0


def _was_idle(game: Game, seat: Seat, command: Command | None) -> bool:
    """Whether the seat could have moved the match on, and waited or made a move for nothing."""
    if isinstance(command, Move):
        is_idle = command not in useful_moves(game.table, game.rules, seat)
    else:
        is_idle = command is None
    return is_idle and can_make_progress(game.table, game.rules, seat)


def require_under_way(episode: Episode | None) -> Episode:
    """The episode, if it can take a step."""
    if episode is None or episode.is_over:
        raise OutOfRangeError("no episode is under way: call reset()")
    return episode


def require_begun(episode: Episode | None) -> Episode:
    """The episode, if there has been one."""
    if episode is None:
        raise OutOfRangeError("no episode has begun: call reset()")
    return episode
