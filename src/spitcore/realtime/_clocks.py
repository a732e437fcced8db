"""The forfeit clocks: how long each seat may be away, or hold the match up, before it loses.

The field names in this module are keys in a stored snapshot, so they cannot change.
"""

from collections.abc import Sequence

import attrs

from spitcore._engine.listing import can_make_progress
from spitcore._match.game import Game
from spitcore._model.arguments import require_duration
from spitcore._model.seats import SEATS, Seat


@attrs.define
class Timer:
    """A countdown timer that can be paused and resumed."""

    left: float
    """The seconds that remained when the timer last stopped."""
    ends: float | None = None
    """The time at which the timer expires; `None` while it is stopped."""

    def run(self, running: bool, now: float) -> None:
        """Starts or stops the timer. Does nothing if it is already in that state."""
        if running and self.ends is None:
            self.ends = now + self.left
        elif not running and self.ends is not None:
            self.left, self.ends = max(self.ends - now, 0.0), None

    def reset(self, seconds: float) -> None:
        """Stops the timer, and sets its remaining time."""
        self.left, self.ends = seconds, None


@attrs.define
class Clocks:
    """Two timers for each seat, of which at most one runs at a time."""

    limit: float
    away: Sequence[Timer]
    """Runs while the seat is absent and its opponent is present."""
    holding_up: Sequence[Timer]
    """Runs while both seats are present and this one could make progress."""

    @staticmethod
    def full(limit: float) -> "Clocks":
        """Returns stopped clocks, each with the whole time limit remaining."""
        limit = require_duration(limit, "time_limit", allow_zero=False)
        return Clocks(limit, [Timer(limit) for _ in SEATS], [Timer(limit) for _ in SEATS])

    @property
    def is_running(self) -> bool:
        """Whether any timer is running."""
        return any(self.ends(seat) is not None for seat in SEATS)

    def ends(self, seat: Seat) -> float | None:
        """Returns the time at which the seat's running timer expires, or `None` if neither runs."""
        away = self.away[seat].ends
        return self.holding_up[seat].ends if away is None else away

    def run(self, game: Game, present: Sequence[bool], counting_down: bool, now: float) -> None:
        """Starts or stops each timer. Call this whenever one of the arguments has changed."""
        table = game.table
        for seat in SEATS:
            has_opponent = present[1 - seat] and not table.outcome
            self.away[seat].run(has_opponent and not present[seat], now)
            may_act = has_opponent and present[seat] and not counting_down
            self.holding_up[seat].run(may_act and can_make_progress(table, game.rules, seat), now)

    def on_progress(self, present: Sequence[bool]) -> None:
        """Resets the timers after a play, a new card, a flip or a slap."""
        for seat in SEATS:
            self.holding_up[seat].reset(self.limit)
            if present[seat]:
                self.away[seat].reset(self.limit)

    def on_leave(self, seat: Seat) -> None:
        """Resets the opponent's timer, so that a seat cannot return to find it nearly expired."""
        self.holding_up[seat.other].reset(self.limit)
