"""The matches saved in format version 1."""

from pathlib import Path

from spitcore import records

STORED = {path.stem: path for path in sorted(Path(__file__).parent.glob("format_1/*.jsonl"))}


def stored_games():
    return [records.load(path) for path in STORED.values()]
