"""Extracts the JSON Schema's descriptions from docstrings."""

import enum
import inspect
import re
from typing import Any

from spitcore._model.field_docs import field_docs


def description_of(subject: Any) -> str:
    """Returns the first paragraph of an object's docstring, or a string argument unchanged.

    For an enum, the result also lists each member with its docstring.
    """
    if isinstance(subject, str):
        return subject
    text = _to_schema_text(inspect.cleandoc(subject.__doc__).split("\n\n")[0])
    if isinstance(subject, type) and issubclass(subject, enum.Enum):
        members = field_descriptions(subject)
        text += "".join(f"\n- `{subject[name]}`: {meaning}" for name, meaning in members.items())
    return text


def field_descriptions(cls: type) -> dict[str, str]:
    """Returns the description of each field or enum member of a class, by name."""
    return {name: _to_schema_text(text) for name, text in field_docs(cls).items()}


def _to_schema_text(text: str) -> str:
    """Returns the text on one line, without links, and with JSON literals for Python ones."""
    text = re.sub(r"\[([^\]]+)\](?:\([^)]*\)|\[[^\]]*\])", r"\1", " ".join(text.split()))
    return text.replace("`None`", "`null`").replace("`()`", "`[]`")
