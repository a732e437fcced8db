"""The JSON form of the lines of a saved match."""

import re

from spitcore._json import constraints
from spitcore._json.codegen import FunctionBuilder
from spitcore._json.objects import Object
from spitcore._json.shapes import (
    Array,
    Dictionary,
    Integer,
    Nullable,
    Number,
    Schema,
    Shape,
    expected,
)
from spitcore._json.values import EVENT, TEXT, pair

FORMAT = 2

# JSON can take twelve characters to write one. Even then, a header stays within the line limit.
MAX_NAME_LENGTH = 100
MAX_TAGS = 100
MAX_TAGS_LENGTH = 4000


class _Seed(Shape):
    """In a string, because JavaScript would round so large a number."""

    PATTERN = "-?[0-9]{1,309}"

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        return f"str({value})"

    def decode(self, data: object) -> int:
        if type(data) is not str or not re.fullmatch(self.PATTERN, data):
            raise expected('a whole number in a string, such as "7"', data)
        return int(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "string", "pattern": f"^{self.PATTERN}$"}


LINE = Array(EVENT, 1, 32).named("record_line", "The events of one accepted command.")

TIMED_LINE = Object(
    dict,
    None,
    {"time": Number(0), "events": LINE},
    parts=dict,
    about_keys={"time": "Seconds since the match began, pauses left out.", "events": LINE.about},
).named("timed_line", "A line of a record in format 2.")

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
    added={"names": (None, None), "tags": {}},
    parts=dict,
    about_keys={
        "format": "The version of the record's format.",
        "revision": "The revision of the rules when the match began.",
        "seed": "The secret behind every shuffle.",
        "names": "Each seat's player.",
        "tags": "Any other texts.",
        "events": "`match_started`, and what followed from it before any command.",
    },
    constraints=lambda: constraints.header(MAX_NAME_LENGTH, MAX_TAGS),
).named("record_header", "The first line of a record.")
