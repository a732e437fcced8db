"""The 80 by 24 layout that the match app (terminal.py) and the replay app (replay.py) share."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from spitcore import RoundSummary, SeenEvent, View
from spitcore.words import Words


class Screen(App[None]):
    """The base class of both apps: a column of text areas, which `show` fills by name."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { background: #0b4228; color: #f0f0f0; align: center middle; }
    Static { width: 80; height: 1; text-align: center; }
    #table { height: 17; text-align: left; }
    #title, #help { background: #072b1a; }
    #news, #help { height: 2; }
    #prompt, #second { color: #ffe066; text-style: bold; }
    #prompt.urgent, #second.urgent { color: #000000; background: #ffe066; }
    #prompt.trouble, #second.trouble { color: #ffb0a0; background: #0b4228; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+p", "pause")]

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self.clock = clock
        self._round_in_play = 0

    def compose(self) -> ComposeResult:
        for name in ("title", "table", "news", "prompt", "second", "help"):
            yield Static(id=name, markup=False)

    def show(self, name: str, content: str | Text, css_class: str = "") -> None:
        widget = self.query_one(f"#{name}", Static)
        widget.update(content, layout=False)
        widget.set_classes(css_class)

    def show_news(
        self, words: Words, view: View, summary: RoundSummary | None, events: Sequence[SeenEvent]
    ) -> None:
        """Shows the last round's summary until the next flip, and then the endgame or `events`."""
        if any(view.table.centre):
            self._round_in_play = view.table.round
        if summary and summary.result.round >= self._round_in_play:
            self.show("news", words.say(summary, view))
        else:
            story = ". ".join(words.say(event, view) for event in events)
            self.show("news", words.endgame(view) or story)
