"""The Textual app that replays a saved match at its original speed, as seat A saw it.

play.py starts this app for `--replay`. It needs no host: it steps through the record's commands,
and draws each position with drawing.py.
"""

import time
from collections import deque
from collections.abc import Callable

from drawing import draw_table
from rich.text import Text
from screen import Screen

from spitcore import Game, Seat, SeenEvent
from spitcore.records import Record
from spitcore.words import Words

DEFAULT_STEP_SECONDS = 0.5  # This is the delay before a command that has no recorded time.


class Replay(Screen):
    def __init__(self, record: Record, *, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        self.words = Words(record.names)
        self.steps = deque(record.game.steps())
        self.times = deque(record.times or [None] * len(self.steps))
        self.game = Game.replay(record.game.events[: self._initial_event_count(record)])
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
        previous_tick, self.last_tick = self.last_tick, self.clock()
        self.elapsed += 0 if self.paused else self.last_tick - previous_tick
        while self.steps and (step_time := self._next_step_time()) <= self.elapsed:
            _, events, self.game = self.steps.popleft()
            self.events = tuple(event.seen_by(Seat.A) for event in events)
            self.times.popleft()
            self.last_step_at = step_time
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

    def _next_step_time(self) -> float:
        return self.last_step_at + DEFAULT_STEP_SECONDS if self.times[0] is None else self.times[0]

    def _initial_event_count(self, record: Record) -> int:
        """Returns the number of events before the first command."""
        return record.game.version - sum(len(step.events) for step in self.steps)
