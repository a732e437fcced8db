"""Builds the JSON Schema for values, records and messages."""

from typing import Any

from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._json.record_lines import HEADER, LINE, TIMED_LINE
from spitcore._json.values import COMMAND, EVENT, REFUSAL, RULE_SET, RULES, VIEW


def build_schema() -> dict[str, Any]:
    """Returns the JSON Schema, which `tools/generate.py` saves as `records/schema.json`.

    The descriptions are parsed from docstrings, so this needs the package's source code.
    """
    definitions: dict[str, Any] = {}
    values = COMMAND, EVENT, VIEW, REFUSAL, RULES
    others = HEADER, LINE, TIMED_LINE, CLIENT_MESSAGE, HOST_MESSAGE, RULE_SET
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "spitcore",
        "anyOf": [shape.schema(definitions) for shape in (*values, *others)],
        "$defs": definitions,
    }
