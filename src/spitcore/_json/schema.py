"""The JSON Schema of all that is written down."""

from typing import Any

from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._json.record_lines import HEADER, LINE, TIMED_LINE
from spitcore._json.values import COMMAND, EVENT, REFUSAL, RULE_SET, RULES, VIEW


def build_schema() -> dict[str, Any]:
    """What `tools/generate.py` puts in that file. Its descriptions need the package's source."""
    definitions: dict[str, Any] = {}
    values = COMMAND, EVENT, VIEW, REFUSAL, RULES
    others = HEADER, LINE, TIMED_LINE, CLIENT_MESSAGE, HOST_MESSAGE, RULE_SET
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "spitcore",
        "anyOf": [shape.schema(definitions) for shape in (*values, *others)],
        "$defs": definitions,
    }
