"""The Textual app for playing a match, against a bot or between two people at one keyboard.

play.py starts this app. It passes key presses to each `Player` (player.py), gives their commands to
a `LocalMatch`, and draws the result with drawing.py.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from drawing import draw_table
from player import SHARED_KEYS, SOLO_KEYS, Player, key_label
from rich.text import Text
from screen import Screen
from textual.binding import BindingType
from textual.events import Key

from spitcore import Blocked, Command, PlayOpened, Resign, Seat, SeenEvent
from spitcore.live import Host, LocalMatch, Status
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
URGENT = {
    Status.PAUSED,
    Status.CALL,
    Status.CHOOSE_PILE,
    Status.CHOOSE_CARD,
    Status.SLAP_PAIR,
    Status.SLAP,
    Status.OVER,
}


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
        self.names = [
            name or default
            for name, default in zip(record.names, default_names(level), strict=True)
        ]
        self.words = Words(self.names, reader=Seat.A if level else None)
        self.wins = [0, 0]
        self.notice = ""
        self.events: tuple[SeenEvent, ...] = ()
        self.start(record, level)
        if file:
            self.match.pause()

    def start(self, record: Record, level: str | None) -> None:
        self.level = level
        # A saved bot remembers the player's pace, so it is replaced only by another level.
        options: dict[str, Any] = (
            {} if level and level == record.tags.get("bot") else {"bot": level}
        )
        self.match = LocalMatch(record, clock=self.clock, **options)
        keys = (SOLO_KEYS,) if level else SHARED_KEYS
        self.players = [
            Player(seat, client, keys[seat], Words(self.names, reader=seat))
            for seat, client in zip(Seat, self.match.clients, strict=False)
        ]

    def on_mount(self) -> None:
        self.show("help", Text.from_markup(SOLO_HELP if self.level else SHARED_HELP))
        self.tick()
        self.set_interval(1 / 30, self.tick)

    def tick(self, *, has_changed: bool = False) -> None:
        for player in self.players:
            for news in self.match.advance(player.seat):
                has_changed = True
                if news.events or news.redraw:
                    self.events = news.events
                # A card picked before the flip stays picked, so that it can be played at once.
                if news.redraw or news.round_end or Blocked() in news.events:
                    player.pick(None)
                elif PlayOpened() in news.events:
                    player.error = ""
                if news.refusal:
                    player.error = player.words.say(news.refusal)
        if has_changed:
            self.redraw()

    def give(self, command: Command) -> None:
        self.match.give(command)
        self.players[command.seat].pick(None)

    def on_key(self, event: Key) -> None:
        for player in self.players:
            if command := player.press(event.key.lower()):
                self.give(command)
        self.tick(has_changed=True)

    def action_put_back(self) -> None:
        for player in self.players:
            player.pick(None)
        self.tick(has_changed=True)

    def action_resign(self) -> None:
        if self.level:
            self.notice = ""
            self.give(Resign(Seat.A))
            self.tick()

    def action_level(self) -> None:
        if self.level:
            index = (Host.LEVELS.index(self.level) + 1) % len(Host.LEVELS)
            self.start(self.match.record, Host.LEVELS[index])
            self.tick()

    def action_pause(self) -> None:
        self.notice = ""
        (self.match.resume if self.match.paused else self.match.pause)()
        self.action_put_back()

    def action_save(self) -> None:
        self.match.pause()
        file = self.file or Path(time.strftime("spit-%Y%m%d-%H%M%S.jsonl"))
        try:
            self.match.save(file)
        except OSError as error:
            self.notice = f"Not saved: {error.strerror}: {file}"
        else:
            self.file, self.notice = file, f"Saved as {file.name}, for --resume or --replay"
        self.action_put_back()

    def action_again(self) -> None:
        if outcome := self.players[0].view.outcome:
            self.wins[outcome.winner] += 1
            self.seed = None if self.seed is None else self.seed + 1
            self.file, self.notice = None, ""
            self.match.rematch(seed=self.seed)
            self.tick()

    def redraw(self) -> None:
        words, first, view = self.words, self.players[0], self.players[0].view
        wins = [
            n + bool(view.outcome and view.outcome.winner == s) for s, n in enumerate(self.wins)
        ]
        level = "bot at your pace" if self.level == "adaptive" else self.level
        title = [view.rules.SETS[view.rules.name].title, level, f"round {view.table.round}"]
        tally = ", ".join(f"{words.say(seat)} {wins[seat]}" for seat in Seat)
        self.show("title", " · ".join(filter(None, [*title, f"matches: {tally}"])))
        keys, picked = zip(*((each.keys.piles, each.picked) for each in self.players), strict=True)
        self.show("table", draw_table(view, words, keys, picked))
        self.show_news(words, view, first.client.round_summary, self.events)

        if view.outcome or self.match.paused:
            self.show("prompt", first.prompt(words), "urgent")
            self.show("second", self.notice)
        elif self.level:
            self.show("prompt", first.prompt(words), "urgent" * (first.client.status in URGENT))
            self.show("second", first.error, "trouble")
        else:
            for line, player in zip(("second", "prompt"), self.players, strict=True):
                text = player.error or player.prompt(player.words)
                style = "trouble" if player.error else "urgent" * (player.client.status in URGENT)
                self.show(line, f"{words.say(player.seat)}: {text}", style)
