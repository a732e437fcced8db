"""The matches saved in format 1, and those with times in format 2."""

from pathlib import Path

from spitcore import records

STORED = {path.stem: path for path in sorted(Path(__file__).parent.glob("format_1/*.jsonl"))}
TIMED = {path.stem: path for path in sorted(Path(__file__).parent.glob("format_2/*.jsonl"))}


def stored_games():
    return [records.load(path) for path in STORED.values()]
