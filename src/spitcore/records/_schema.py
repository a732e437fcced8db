"""The JSON Schema of all that is written down."""

import importlib.resources
import json
from typing import Any

from spitcore.records import _description as d
from spitcore.records._messages import CLIENT_MESSAGE, HOST_MESSAGE


def schema() -> dict[str, Any]:
    """The JSON Schema, draft 2020-12, of all that `encode` gives, of records and of messages.

    The package holds it as a file, `spitcore/records/schema.json`.

    Examples:
        >>> schema()["$defs"]["seat"]["enum"]
        ['A', 'B']
    """
    file = importlib.resources.files("spitcore.records") / "schema.json"
    loaded: dict[str, Any] = json.loads(file.read_bytes())
    return loaded


def build_schema() -> dict[str, Any]:
    """What `tools/generate.py` puts in that file. Its descriptions need the package's source."""
    definitions: dict[str, Any] = {}
    values = d.COMMAND, d.EVENT, d.VIEW, d.REFUSAL, d.RULES
    others = d.HEADER, d.LINE, d.TIMED_LINE, CLIENT_MESSAGE, HOST_MESSAGE, d.RULE_SET
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "spitcore",
        "anyOf": [shape.schema(definitions) for shape in (*values, *others)],
        "$defs": definitions,
    }
