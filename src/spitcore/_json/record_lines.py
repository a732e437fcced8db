"""The JSON shapes of the lines in a record (a saved match)."""

import re

from spitcore._json.codegen import FunctionBuilder
from spitcore._json.objects import Object
from spitcore._json.shapes import (
    Array,
    Dictionary,
    Integer,
    Nullable,
    Number,
    Shape,
    mismatch_error,
)
from spitcore._json.values import EVENT, TEXT, pair

FORMAT = 2

# These keep a header within the line length limit, even if every character needs a JSON escape
# of the maximum length, which is twelve characters.
MAX_NAME_LENGTH = 100
MAX_TAGS = 100
MAX_TAGS_LENGTH = 4000


class _Seed(Shape):
    """A seed, written as a string because JavaScript would round such a large number."""

    PATTERN = "-?[0-9]{1,309}"

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        return f"str({value})"

    def decode(self, data: object) -> int:
        if type(data) is not str or not re.fullmatch(self.PATTERN, data):
            raise mismatch_error('a whole number in a string, such as "7"', data)
        return int(data)


LINE = Array(EVENT, 1, 32).named("record_line", "The events of one accepted command.")

TIMED_LINE = Object(
    dict,
    None,
    {"time": Number(0), "events": LINE},
    parts=dict,
    key_descriptions={
        "time": "Seconds since the match began, excluding pauses.",
        "events": LINE.description,
    },
).named("timed_line", "The events of one accepted command, with its time.")

HEADER = Object(
    dict,
    "spitcore_match",
    {
        "format": Integer(1, FORMAT),
        "revision": Integer(1),
        "seed": _Seed(),
        "names": pair(Nullable(TEXT)),
        "tags": Dictionary(TEXT),
        "events": LINE,
    },
    optional=("seed",),
    omit_if_default={"names": (None, None), "tags": {}},
    parts=dict,
    key_descriptions={
        "format": "The version of the record's format.",
        "revision": "The revision of the rules when the match began.",
        "seed": "The secret number that determines every shuffle.",
        "names": "The name of each seat's player, or `null` if it is unknown.",
        "tags": "Free-form metadata about the match, as strings.",
        "events": "The `match_started` event, and any other events before the first command.",
    },
).named("record_header", "The first line of a record (a saved match).")
