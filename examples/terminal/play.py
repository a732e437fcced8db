"""Play Spit or Speed in real time, by keyboard, against a bot or a friend."""

# This is the entry point of the terminal example. It parses the command line and starts a Textual
# app. The other modules each do one job:
#
# - terminal.py is the app for playing a match, and replay.py is the app for watching a saved one.
# - screen.py has the layout that both apps share, and drawing.py draws the cards.
# - player.py turns key presses into commands.

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from replay import Replay
from screen import Screen
from terminal import Terminal, default_names

from spitcore import Rules, SpitError, records
from spitcore.live import Host
from spitcore.records import Record

# The `add_argument` options for each kind of house rule.
ARGPARSE_OPTIONS: dict[str, dict[str, Any]] = {
    "flag": {"action": argparse.BooleanOptionalAction},
    "number": {"type": int, "metavar": "N"},
    "sizes": {"type": int, "metavar": "N", "nargs": "+"},
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", help=f"one of {', '.join(Rules.NAMES)}; default classic")
    parser.add_argument("--seed", type=int, help="the same seed gives the same first deal")
    against = parser.add_mutually_exclusive_group()
    against.add_argument(
        "--level", choices=Host.LEVELS, help="by default, the bot plays at your pace"
    )
    against.add_argument("--friend", action="store_true", help="two people share the keyboard")
    saved = parser.add_mutually_exclusive_group()
    saved.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved match")
    saved.add_argument("--replay", type=Path, metavar="FILE", help="watch a saved match")
    house = parser.add_argument_group("house rules", argument_default=argparse.SUPPRESS)
    for rule in Rules.HOUSE_RULES.values():
        house.add_argument(
            f"--{rule.name.replace('_', '-')}", help=rule.description, **ARGPARSE_OPTIONS[rule.kind]
        )
    return parser


def bot_level(args: argparse.Namespace, saved: str | None = None) -> str | None:
    """Returns the bot's level, or `None` if two people are playing.

    The command-line flags take priority over `saved`, which is a saved match's `bot` tag.
    """
    if args.friend or (saved == "none" and not args.level):
        return None
    return args.level or (saved if saved in Host.LEVELS else "adaptive")


def new_record(args: argparse.Namespace, house_rules: dict[str, Any]) -> Record:
    name = "classic" if args.rules is None else args.rules
    if args.friend and Rules.named(name).traits.hides_hands:
        house_rules = {"open_hands": True, **house_rules}
    rules = Rules.named(name, **house_rules)
    return Record.new(rules, seed=args.seed, names=default_names(bot_level(args)))


def from_arguments(
    arguments: Sequence[str] | None = None, clock: Callable[[], float] = time.monotonic
) -> Screen:
    """Returns the app that the command line asks for, or exits with a usage error."""
    parser = make_parser()
    args = parser.parse_args(arguments)
    house_rules = {name: value for name, value in vars(args).items() if name in Rules.HOUSE_RULES}
    file = args.resume or args.replay
    if file and (house_rules or args.rules or args.seed is not None):
        parser.error("a saved match keeps its own rules and seed")
    try:
        record = records.load_record(file, recover=True) if file else new_record(args, house_rules)
    except (SpitError, OSError) as error:
        parser.error(str(error))
    if args.replay:
        return Replay(record, clock=clock)
    level = bot_level(args, record.tags.get("bot"))
    if level is None and record.game.rules.traits.hides_hands:
        parser.error("two people at one screen need open hands")
    return Terminal(record, level, seed=args.seed, file=args.resume, clock=clock)


if __name__ == "__main__":
    from_arguments().run()
