"""Play Spit or Speed against a bot, in real time, by keyboard."""

import argparse
import time
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from drawing import PILE_KEYS, draw_table, prompt, round_summary
from duel import BOT, YOU, Duel
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from spitcore import (
    Card,
    Command,
    Game,
    Move,
    Moved,
    Phase,
    Play,
    Refilled,
    Resign,
    Revealed,
    Rules,
    Slap,
    Spit,
    SpitError,
)
from spitcore.live import Host

FLAGS: dict[str, dict[str, Any]] = {
    "flag": {"action": argparse.BooleanOptionalAction},
    "number": {"type": int, "metavar": "N"},
    "sizes": {"type": int, "metavar": "N", "nargs": "+"},
}
KEY_HELP = (
    "[b]number[/] pick a card, then [b]← →[/] play it or [b]number[/] move it   [b]ESC[/] put it "
    "back\n[b]SPACE[/] spit   [b]Z X[/] slap left, right   [b]L[/] level   [b]CTRL+R[/] resign   "
    "[b]CTRL+Q[/] quit"
)


class Terminal(App[None]):
    """Turns keys into commands, and leaves it to the library to say whether they are legal."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { background: #0b4228; color: #f0f0f0; align: center middle; }
    Static { width: 80; height: 1; text-align: center; }
    #table { height: 18; text-align: left; }
    #title, #help { background: #072b1a; }
    #help { height: 2; }
    #prompt { color: #ffe066; text-style: bold; }
    #prompt.urgent { color: #000000; background: #ffe066; }
    #refusal { color: #ffb0a0; }
    """
    # The slap has keys of its own, so that an arrow meant for a play never takes a pile.
    BINDINGS: ClassVar[list[BindingType]] = [
        *((key, f"pile({index})") for index, key in enumerate(PILE_KEYS)),
        ("left", "play(0)"),
        ("right", "play(1)"),
        ("escape", "put_back"),
        ("space", "spit"),
        ("z,Z", "centre(0)"),
        ("x,X", "centre(1)"),
        ("l,L", "level"),
        ("ctrl+r", "resign"),
        ("enter", "again"),
    ]

    def __init__(
        self,
        game: Game,
        level: str,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__()
        self.level, self.seed, self.clock = level, seed, clock
        self.wins = {YOU: 0, BOT: 0}
        self.begin(game)

    def begin(self, game: Game) -> None:
        self.duel = Duel(game, self.level, self.clock())
        # A card and not a pile, so that the second key can never play some other card.
        self.picked: Card | None = None
        self.advice = ""

    def compose(self) -> ComposeResult:
        for name in ("title", "table", "news", "prompt", "refusal", "help"):
            yield Static(id=name)

    def on_mount(self) -> None:
        self.show("help", Text.from_markup(KEY_HELP))
        self.redraw()
        self.set_interval(1 / 30, self.tick)

    def tick(self) -> None:
        before = self.duel.view, self.duel.counting_down
        self.duel.advance(self.clock())
        if self.duel.view.phase is not before[0].phase:
            self.advice, self.duel.refusal = "", None
            if self.duel.view.phase is not Phase.PLAY:  # A card may be held ready for the flip.
                self.picked = None
        if (self.duel.view, self.duel.counting_down) != before:
            self.redraw()

    def give(self, command: Command) -> None:
        # Behind a held call it would wait for the flip, and be refused only then.
        if isinstance(command, Resign) or not self.duel.counting_down:
            self.duel.give(command, self.clock())
            self.pick(None)

    def pick(self, card: Card | None, advice: str = "") -> None:
        self.picked, self.advice = card, advice
        self.redraw()

    def action_pile(self, index: int) -> None:
        piles = self.duel.view.table.sides[YOU].piles
        top = piles[index].top if index < len(piles) else None
        # A move that would be refused is taken as a change of mind, and picks that card instead.
        if self.picked and self.duel.view.check(move := Move(YOU, self.picked, index)) is None:
            self.give(move)
        else:
            self.duel.refusal = None
            self.pick(top, "" if top else f"You have no card at {PILE_KEYS[index]}")

    def action_play(self, place: int) -> None:
        if self.picked:
            self.give(Play(YOU, self.picked, place))
        elif self.duel.view.phase is Phase.PLAY:
            self.pick(None, "Pick a card first, by its number")

    def action_put_back(self) -> None:
        self.pick(None)

    def action_spit(self) -> None:
        naming = Spit(YOU, card=self.picked)
        self.give(naming if naming in self.duel.view.legal_commands() else Spit(YOU))

    def action_centre(self, place: int) -> None:
        self.give(Spit(YOU, place) if self.duel.view.phase is Phase.SPIT else Slap(YOU, place))

    def action_resign(self) -> None:
        self.give(Resign(YOU))

    def action_level(self) -> None:
        self.level = Host.LEVELS[(Host.LEVELS.index(self.level) + 1) % len(Host.LEVELS)]
        self.duel.set_level(self.level)
        self.redraw()

    def action_again(self) -> None:
        if outcome := self.duel.view.outcome:
            self.wins[outcome.winner] += 1
            self.seed = None if self.seed is None else self.seed + 1
            self.begin(Game.new(self.duel.view.rules, seed=self.seed))
            self.redraw()

    def redraw(self) -> None:
        duel, view = self.duel, self.duel.view
        wins = dict(self.wins)
        if view.outcome:
            wins[view.outcome.winner] += 1
        title = f"{view.rules.name} · {self.level} · round {view.table.round}"
        self.show("title", f"{title} · matches: you {wins[YOU]}, bot {wins[BOT]}")
        self.show("table", draw_table(view, self.picked))
        # These events count piles from 0, which beside keys that count from 1 would mislead.
        told = [each for each in duel.events if not isinstance(each, Moved | Revealed | Refilled)]
        self.show("news", round_summary(view) or ". ".join(map(str, told[:2])))
        self.show("prompt", "Get ready..." if duel.counting_down else prompt(view, self.picked))
        self.show("refusal", self.advice or str(duel.refusal or ""))
        awaited = view.phase is not Phase.PLAY and view.legal_commands() and not duel.counting_down
        self.query_one("#prompt").set_class(bool(awaited or view.outcome), "urgent")

    def show(self, name: str, content: str | Text) -> None:
        self.query_one(f"#{name}", Static).update(content, layout=False)


def from_arguments(arguments: Sequence[str] | None = None) -> Terminal:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help=f"one of {', '.join(Rules.NAMES)}")
    parser.add_argument("--level", choices=Host.LEVELS, default="easy", help="how good the bot is")
    parser.add_argument("--seed", type=int, help="the same seed gives the same first deal")
    house = parser.add_argument_group("house rules", argument_default=argparse.SUPPRESS)
    for rule in Rules.HOUSE_RULES.values():
        house.add_argument(
            f"--{rule.name.replace('_', '-')}", help=rule.description, **FLAGS[rule.kind]
        )
    given = vars(parser.parse_args(arguments))
    name, level, seed = given.pop("rules"), given.pop("level"), given.pop("seed")
    try:
        return Terminal(Game.new(Rules.named(name, **given), seed=seed), level, seed=seed)
    except SpitError as error:
        parser.error(str(error))


if __name__ == "__main__":
    from_arguments().run()
