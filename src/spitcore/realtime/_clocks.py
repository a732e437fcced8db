"""How long each seat may be away, or hold the match up, before it forfeits."""

from collections.abc import Sequence

import attrs

from spitcore._engine.listing import can_make_progress
from spitcore._match.game import Game
from spitcore._model.seats import SEATS, Seat


@attrs.define
class Timer:
    """A timer that can be stopped, and goes on from where it was."""

    left: float
    """The seconds that were left when it last stopped."""
    ends: float | None = None
    """When it will run out, while it runs."""

    def run(self, running: bool, now: float) -> None:
        """Starts or stops it, unless it is so already."""
        if running and self.ends is None:
            self.ends = now + self.left
        elif not running and self.ends is not None:
            self.left, self.ends = max(self.ends - now, 0.0), None

    def refill(self, seconds: float) -> None:
        """Stops it, with this much left."""
        self.left, self.ends = seconds, None


@attrs.define
class Clocks:
    """Each seat's two allowances, of which at most one runs at a time."""

    limit: float
    away: Sequence[Timer]
    holding_up: Sequence[Timer]

    @staticmethod
    def full(limit: float) -> "Clocks":
        """Clocks that have yet to run."""
        return Clocks(limit, [Timer(limit) for _ in SEATS], [Timer(limit) for _ in SEATS])

    def ends(self, seat: Seat) -> float | None:
        """When the seat's time runs out, if it is running."""
        away = self.away[seat].ends
        return self.holding_up[seat].ends if away is None else away

    def run(self, game: Game, present: Sequence[bool], counting_down: bool, now: float) -> None:
        """Starts and stops each allowance, after a change to any of these."""
        table = game.table
        for seat in SEATS:
            is_opposed = present[1 - seat] and not table.outcome
            self.away[seat].run(is_opposed and not present[seat], now)
            could_act = is_opposed and present[seat] and not counting_down
            self.holding_up[seat].run(could_act and can_make_progress(table, game.rules, seat), now)

    def moved_on(self, present: Sequence[bool]) -> None:
        """There has been a play, a new card, a flip or a slap."""
        for seat in SEATS:
            self.holding_up[seat].refill(self.limit)
            if present[seat]:
                self.away[seat].refill(self.limit)

    def left(self, seat: Seat) -> None:
        """The seat has gone away. Whoever stays must not find its time short when it is back."""
        self.holding_up[seat.other].refill(self.limit)
