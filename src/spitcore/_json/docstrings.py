"""Descriptions for the schema, from the docstrings in the source."""

import ast
import enum
import inspect
import itertools
import re
from typing import Any


def about(thing: Any) -> str:
    """A text as it is, or the first paragraph of a docstring. An enum lists its values too."""
    if isinstance(thing, str):
        return thing
    text = _for_json(inspect.cleandoc(thing.__doc__).split("\n\n")[0])
    if isinstance(thing, type) and issubclass(thing, enum.Enum):
        members = about_fields(thing)
        text += "".join(f"\n- `{thing[name]}`: {words}" for name, words in members.items())
    return text


def about_fields(cls: type) -> dict[str, str]:
    """The docstring under each name in a class's body. Only the source has those."""
    (definition,) = ast.parse(inspect.getsource(cls)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for pair in itertools.pairwise(definition.body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = _for_json(text)
    return found


def _for_json(text: str) -> str:
    text = re.sub(r"\[([^\]]+)\](?:\([^)]*\)|\[[^\]]*\])", r"\1", " ".join(text.split()))
    return text.replace("`None`", "`null`").replace("`()`", "`[]`")
