"""Reading a line of small events that is laid out as spitcore writes it, which is nearly all.

A few thousand such events make up every match, so each one's text is decoded once and remembered.
Whatever is not recognised here, every mistake included, is read in the ordinary way.
"""

import functools
import re
from typing import NamedTuple, cast

from spitcore._match.history import Batch
from spitcore._model.events import Event
from spitcore.records._description import EVENT, LINE
from spitcore.records._parsing import parse
from spitcore.records._shapes import Mismatch

_TIME = r"(?:0|[1-9][0-9]{0,8})\.[0-9]{1,9}"
_SMALL_EVENT = r"[^][{}]{1,100}"
_LINE = re.compile(
    rf'(?:\{{"time":({_TIME}),"events":)?'
    rf"\[\{{({_SMALL_EVENT}(?:\}},\{{{_SMALL_EVENT}){{0,{LINE.most - 1}}})\}}\]"
    r"(?(1)\})"  # A line with a time has one more brace to close.
)


class UsualLine(NamedTuple):
    """What a line means."""

    events: Batch
    time: float | None


def recognise(line: str) -> UsualLine | None:
    """The line's meaning, if it is a usual one."""
    if not (found := _LINE.fullmatch(line)):
        return None
    try:
        events = tuple(map(_event, found[2].split("},{")))
    except (ValueError, Mismatch):
        return None
    return UsualLine(events, float(found[1]) if found[1] else None)


@functools.lru_cache(maxsize=16_384)
def _event(between_braces: str) -> Event:
    return cast(Event, EVENT.decode(parse(f"{{{between_braces}}}", 0)[0]))
