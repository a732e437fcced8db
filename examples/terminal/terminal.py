"""A match on the screen, against a bot or between two people at one keyboard."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from drawing import draw_table
from duel import Duel
from player import ALONE, SHARED, Player, shown
from rich.text import Text
from screen import Screen
from textual.binding import BindingType
from textual.events import Key

from spitcore import Phase, Resign, Seat, records
from spitcore.live import Host
from spitcore.records import Record
from spitcore.words import Words

HELP_ALONE = (
    "[b]number[/] pick a card, then [b]← →[/] play it or [b]number[/] move it   [b]ESC[/] put it "
    "back\n[b]SPACE[/] spit  [b]Z X[/] slap  [b]L[/] level  [b]CTRL[/] with [b]P[/] pause, "
    "[b]S[/] save, [b]R[/] resign, [b]Q[/] quit"
)
HELP_SHARED = (
    "     ".join(
        f"{where}: [b]{' '.join(map(shown, keys.play))}[/] play  [b]{shown(keys.spit)}[/] spit  "
        f"[b]{' '.join(map(shown, keys.slap))}[/] slap"
        for where, keys in zip(("Bottom", "Top"), SHARED, strict=True)
    )
    + "\nA pile's key picks or moves a card.  [b]CTRL[/] with [b]P[/] pause, [b]S[/] save, "
    "[b]Q[/] quit"
)


def names(level: str | None) -> tuple[str, str]:
    return ("Player", "Bot") if level else ("Bottom", "Top")


class Terminal(Screen):
    """Without a `level` for the bot, two people play. With a `file`, the match starts paused."""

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
        self.keys = (ALONE,) if level else SHARED
        self.names = [own or usual for own, usual in zip(record.names, names(level), strict=True)]
        self.words = Words(self.names, reader=Seat.A if level else None)
        self.wins = [0, 0]
        self.notice = ""
        self.duel = Duel(record, level, clock())
        if file:
            self.duel.set_paused(True, clock())

    def on_mount(self) -> None:
        self.show("help", Text.from_markup(HELP_ALONE if self.duel.level else HELP_SHARED))
        self.redraw()
        self.set_interval(1 / 30, self.tick)

    def tick(self) -> None:
        if self.duel.advance(self.clock()):
            self.redraw()

    def on_key(self, event: Key) -> None:
        for player, keys in zip(self.duel.players, self.keys, strict=True):
            if command := player.press(event.key.lower(), keys):
                self.duel.give(command, self.clock())
        self.redraw()

    def action_put_back(self) -> None:
        for player in self.duel.players:
            player.pick(None)
        self.redraw()

    def action_resign(self) -> None:
        if self.duel.level:
            self.notice = ""
            self.duel.give(Resign(Seat.A), self.clock())
            self.redraw()

    def action_level(self) -> None:
        if level := self.duel.level:
            self.duel.set_level(Host.LEVELS[(Host.LEVELS.index(level) + 1) % len(Host.LEVELS)])
            self.redraw()

    def action_pause(self) -> None:
        self.notice = ""
        self.duel.set_paused(not self.duel.paused, self.clock())
        self.redraw()

    def action_save(self) -> None:
        self.duel.set_paused(True, self.clock())
        file = self.file or Path(time.strftime("spit-%Y%m%d-%H%M%S.jsonl"))
        try:
            records.save(self.duel.record, file)
        except OSError as error:
            self.notice = f"Not saved: {error.strerror}: {file}"
        else:
            self.file, self.notice = file, f"Saved as {file.name}, for --resume or --replay"
        self.redraw()

    def action_again(self) -> None:
        view, level = self.duel.players[0].view, self.duel.level
        if view.outcome:
            self.wins[view.outcome.winner] += 1
            self.seed = None if self.seed is None else self.seed + 1
            self.file, self.notice = None, ""
            record = Record.new(view.rules, seed=self.seed, names=self.duel.record.names)
            self.duel = Duel(record, level, self.clock())
            self.redraw()

    def redraw(self) -> None:
        duel, words = self.duel, self.words
        first, view = duel.players[0], duel.players[0].view
        wins = [
            n + bool(view.outcome and view.outcome.winner == s) for s, n in enumerate(self.wins)
        ]
        title = [view.rules.SETS[view.rules.name].title, duel.level, f"round {view.table.round}"]
        tally = ", ".join(f"{words.say(seat)} {wins[seat]}" for seat in Seat)
        self.show("title", " · ".join(filter(None, [*title, f"matches: {tally}"])))
        picked = [player.picked for player in duel.players]
        self.show("table", draw_table(view, words, [keys.piles for keys in self.keys], picked))
        self.show_news(words, view, first.client.round_summary, duel.events)

        if view.outcome or duel.paused:
            ended = view.outcome and f"{words.say(view.outcome)}. ENTER to play again"
            self.show("prompt", ended or "Paused. CTRL+P goes on", "urgent")
            self.show("second", self.notice)
        elif duel.level:
            self.show("prompt", first.prompt(ALONE), self.look(first))
            self.show("second", self.trouble(first), "trouble")
        else:
            for line, player in zip(("second", "prompt"), duel.players, strict=True):
                said = self.trouble(player) or player.prompt(SHARED[player.seat])
                look = "trouble" if player.trouble else self.look(player)
                self.show(line, f"{words.say(player.seat)}: {said}", look)

    def trouble(self, player: Player) -> str:
        if isinstance(player.trouble, str):
            return player.trouble
        return Words(self.names, reader=player.seat).say(player.trouble)

    def look(self, player: Player) -> str:
        is_awaited = player.view.phase is not Phase.PLAY and player.client.legal_commands()
        return "urgent" if is_awaited else ""
