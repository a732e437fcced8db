"""Prints a match between two bots in Spanish, to show how to translate spitcore's text.

templates.json, in this folder, replaces the English templates of `spitcore.words.Words`. The
templates are model-translated.
"""

import json
import sys
from pathlib import Path

from spitcore import Rules, Seat
from spitcore.bots import GreedyBot
from spitcore.simulation import play_match
from spitcore.words import Words

SPANISH = json.loads(Path(__file__).with_name("templates.json").read_bytes())


def main() -> None:
    words = Words(("Ana", "Íñigo"), reader=Seat.A, templates=SPANISH)
    match = play_match(GreedyBot, GreedyBot, Rules.classic(rounds_to_win=2))
    lines = [words.say(match.rules), *words.help(match.rules).values()]
    for _, events, game in match.steps():
        lines += [words.say(event, game) for event in events]
    # Write UTF-8 directly, because a pipe's default encoding may not include ♥.
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
