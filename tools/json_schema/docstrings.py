"""Extracts the JSON Schema's descriptions from docstrings."""

import ast
import enum
import inspect
import itertools
import re
from typing import Any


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
    """Returns the docstring of each field or enum member of a class, by name.

    Python discards these docstrings at run time, so this parses the class's source code.
    """
    (definition,) = ast.parse(inspect.getsource(cls)).body
    assert isinstance(definition, ast.ClassDef)
    descriptions = {}
    for pair in itertools.pairwise(definition.body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                descriptions[name] = _to_schema_text(text)
    return descriptions


def _to_schema_text(text: str) -> str:
    """Returns the text on one line, without links, and with JSON literals for Python ones."""
    text = re.sub(r"\[([^\]]+)\](?:\([^)]*\)|\[[^\]]*\])", r"\1", " ".join(text.split()))
    return text.replace("`None`", "`null`").replace("`()`", "`[]`")
