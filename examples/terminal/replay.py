"""A saved match, shown again at its own speed, from the first player's seat."""

import time
from collections import deque
from collections.abc import Callable

from drawing import draw_table
from rich.text import Text
from screen import Screen

from spitcore import Game, Seat, SeenEvent
from spitcore.records import Record
from spitcore.words import Words

UNTIMED = 0.5  # Seconds for a command whose time the record lacks.


class Replay(Screen):
    def __init__(self, record: Record, *, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        self.words = Words(record.names)
        self.steps = deque(record.game.steps())
        self.times = deque(record.times or [None] * len(self.steps))
        self.game = Game.replay(record.game.events[: self._opening(record)])
        self.events: tuple[SeenEvent, ...] = ()
        self.paused = False
        self.last_step_at = self.elapsed = 0.0
        self.last_tick = clock()

    def on_mount(self) -> None:
        self.show("help", Text.from_markup("[b]CTRL+P[/] pause   [b]CTRL+Q[/] quit"))
        self.redraw()
        self.last_tick = self.clock()
        self.set_interval(1 / 30, self.tick)

    def tick(self) -> None:
        before, self.last_tick = self.last_tick, self.clock()
        self.elapsed += 0 if self.paused else self.last_tick - before
        while self.steps and (due := self._next_due()) <= self.elapsed:
            _, events, self.game = self.steps.popleft()
            self.events = tuple(event.seen_by(Seat.A) for event in events)
            self.times.popleft()
            self.last_step_at = due
            self.redraw()

    def action_pause(self) -> None:
        self.paused = not self.paused
        self.redraw()

    def redraw(self) -> None:
        view, words = self.game.view(Seat.A), self.words
        self.show("title", f"Replay · {words.say(view.rules)} · round {view.table.round}")
        self.show("table", draw_table(view, words))
        self.show_news(words, view, self.game.round_summary(), self.events)
        if self.steps:
            self.show("prompt", "Paused" if self.paused else "")
        else:
            self.show("prompt", words.say(view.outcome) if view.outcome else "The record ends here")

    def _next_due(self) -> float:
        return self.last_step_at + UNTIMED if self.times[0] is None else self.times[0]

    def _opening(self, record: Record) -> int:
        """How many events came before any command."""
        return record.game.version - sum(len(step.events) for step in self.steps)
