"""Saves and loads matches as JSON Lines, and converts commands, events and views to and from JSON.

[The formats](../formats.md) are stable: a match saved by any release loads in every later one.
"""

from spitcore._model.errors import RecordError
from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.records._audit import Audit, audit
from spitcore.records._codec import (
    decode_command,
    decode_event,
    decode_refusal,
    decode_rules,
    decode_view,
    encode,
    schema,
)
from spitcore.records._reading import load, load_record, loads, loads_record
from spitcore.records._record import Record
from spitcore.records._statistics import Statistics, Tally, statistics
from spitcore.records._writing import Writer, dumps, header, line, save

__all__ = [
    "Audit",
    "Record",
    "RecordError",
    "Statistics",
    "Tally",
    "Writer",
    "audit",
    "decode_command",
    "decode_event",
    "decode_refusal",
    "decode_rules",
    "decode_view",
    "dumps",
    "encode",
    "header",
    "line",
    "load",
    "load_record",
    "loads",
    "loads_record",
    "save",
    "schema",
    "statistics",
]
_explain_fields(globals())
