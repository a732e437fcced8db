"""The Textual app for playing a match, against a bot or between two people at one keyboard.

play.py starts this app. It passes key presses to each `Player` (player.py), submits their commands
to a `LocalMatch` (local_match.py), and draws the result with drawing.py.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from drawing import draw_table
from local_match import LocalMatch
from player import SHARED_KEYS, SOLO_KEYS, Player, key_label
from rich.text import Text
from screen import Screen
from textual.binding import BindingType
from textual.events import Key

from spitcore import Phase, Resign, Seat, records
from spitcore.live import Host
from spitcore.records import Record
from spitcore.words import Words

SOLO_HELP = (
    "[b]number[/] pick a card, then [b]← →[/] play it or [b]number[/] move it   [b]ESC[/] put it "
    "back\n[b]SPACE[/] spit  [b]Z X[/] slap  [b]L[/] level  [b]CTRL[/] with [b]P[/] pause, "
    "[b]S[/] save, [b]R[/] resign, [b]Q[/] quit"
)
SHARED_HELP = (
    "     ".join(
        f"{where}: [b]{' '.join(map(key_label, keys.play))}[/] play  "
        f"[b]{key_label(keys.spit)}[/] spit  "
        f"[b]{' '.join(map(key_label, keys.slap))}[/] slap"
        for where, keys in zip(("Bottom", "Top"), SHARED_KEYS, strict=True)
    )
    + "\nA pile's key picks or moves a card.  [b]CTRL[/] with [b]P[/] pause, [b]S[/] save, "
    "[b]Q[/] quit"
)


def default_names(level: str | None) -> tuple[str, str]:
    return ("Player", "Bot") if level else ("Bottom", "Top")


class Terminal(Screen):
    """The app that plays a match, and offers another when it ends.

    Args:
        record: The match to start or resume.
        level: The bot's level, or `None` if two people are playing.
        seed: The first match's seed, if one was chosen. Each later match adds 1 to it.
        file: The file that the match was loaded from, and is saved to. If it is given, the match
            starts paused.
        clock: A function that returns the time in seconds.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "put_back"),
        ("l,L", "level"),
        ("ctrl+r", "resign"),
        ("ctrl+s", "save"),
        ("enter", "again"),
    ]

    def __init__(
        self,
        record: Record,
        level: str | None,
        *,
        seed: int | None = None,
        file: Path | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(clock)
        self.seed, self.file = seed, file
        self.keys = (SOLO_KEYS,) if level else SHARED_KEYS
        self.names = [
            name or default
            for name, default in zip(record.names, default_names(level), strict=True)
        ]
        self.words = Words(self.names, reader=Seat.A if level else None)
        self.wins = [0, 0]
        self.notice = ""
        self.match = LocalMatch(record, level, clock())
        if file:
            self.match.set_paused(True, clock())

    def on_mount(self) -> None:
        self.show("help", Text.from_markup(SOLO_HELP if self.match.level else SHARED_HELP))
        self.redraw()
        self.set_interval(1 / 30, self.tick)

    def tick(self) -> None:
        if self.match.advance(self.clock()):
            self.redraw()

    def on_key(self, event: Key) -> None:
        for player, keys in zip(self.match.players, self.keys, strict=True):
            if command := player.press(event.key.lower(), keys):
                self.match.submit(command, self.clock())
        self.redraw()

    def action_put_back(self) -> None:
        for player in self.match.players:
            player.pick(None)
        self.redraw()

    def action_resign(self) -> None:
        if self.match.level:
            self.notice = ""
            self.match.submit(Resign(Seat.A), self.clock())
            self.redraw()

    def action_level(self) -> None:
        if level := self.match.level:
            self.match.set_level(Host.LEVELS[(Host.LEVELS.index(level) + 1) % len(Host.LEVELS)])
            self.redraw()

    def action_pause(self) -> None:
        self.notice = ""
        self.match.set_paused(not self.match.paused, self.clock())
        self.redraw()

    def action_save(self) -> None:
        self.match.set_paused(True, self.clock())
        file = self.file or Path(time.strftime("spit-%Y%m%d-%H%M%S.jsonl"))
        try:
            records.save(self.match.record, file)
        except OSError as error:
            self.notice = f"Not saved: {error.strerror}: {file}"
        else:
            self.file, self.notice = file, f"Saved as {file.name}, for --resume or --replay"
        self.redraw()

    def action_again(self) -> None:
        view, level = self.match.players[0].view, self.match.level
        if view.outcome:
            self.wins[view.outcome.winner] += 1
            self.seed = None if self.seed is None else self.seed + 1
            self.file, self.notice = None, ""
            record = Record.new(view.rules, seed=self.seed, names=self.match.record.names)
            self.match = LocalMatch(record, level, self.clock())
            self.redraw()

    def redraw(self) -> None:
        match, words = self.match, self.words
        first, view = match.players[0], match.players[0].view
        wins = [
            n + bool(view.outcome and view.outcome.winner == s) for s, n in enumerate(self.wins)
        ]
        title = [view.rules.SETS[view.rules.name].title, match.level, f"round {view.table.round}"]
        tally = ", ".join(f"{words.say(seat)} {wins[seat]}" for seat in Seat)
        self.show("title", " · ".join(filter(None, [*title, f"matches: {tally}"])))
        picked = [player.picked for player in match.players]
        self.show("table", draw_table(view, words, [keys.piles for keys in self.keys], picked))
        self.show_news(words, view, first.client.round_summary, match.events)

        if view.outcome or match.paused:
            ended = view.outcome and f"{words.say(view.outcome)}. ENTER to play again"
            self.show("prompt", ended or "Paused. CTRL+P goes on", "urgent")
            self.show("second", self.notice)
        elif match.level:
            self.show("prompt", first.prompt(SOLO_KEYS), self.prompt_class(first))
            self.show("second", self.error_text(first), "trouble")
        else:
            for line, player in zip(("second", "prompt"), match.players, strict=True):
                text = self.error_text(player) or player.prompt(SHARED_KEYS[player.seat])
                css_class = "trouble" if player.error else self.prompt_class(player)
                self.show(line, f"{words.say(player.seat)}: {text}", css_class)

    def error_text(self, player: Player) -> str:
        if isinstance(player.error, str):
            return player.error
        return Words(self.names, reader=player.seat).say(player.error)

    def prompt_class(self, player: Player) -> str:
        """Returns the prompt's CSS class, which is `urgent` when the player can call or slap."""
        must_act = player.view.phase is not Phase.PLAY and player.client.legal_commands()
        return "urgent" if must_act else ""
