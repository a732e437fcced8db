"""Adds the meanings of a class's fields to its docstring, so that `help` shows them.

They are written under each field, where editors and the manual read them, but Python discards them.
"""

import ast
import contextlib
import functools
import inspect
import itertools
import textwrap
from collections.abc import Mapping
from typing import Any


def field_docs(cls: type) -> dict[str, str]:
    """Returns the docstring of each field or enum member of a class, from its source code."""
    (definition,) = ast.parse(inspect.getsource(cls)).body
    assert isinstance(definition, ast.ClassDef)
    docs = {}
    for pair in itertools.pairwise(definition.body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                docs[name] = " ".join(text.split())
    return docs


class _LazyDoc:
    """A class's `__doc__`. It is lazy, because reading the source would slow every import."""

    def __init__(self, cls: type) -> None:
        self._cls, self._written = cls, cls.__doc__

    def __get__(self, _instance: object, _owner: type) -> str | None:
        return self._text

    @functools.cached_property
    def _text(self) -> str | None:
        with contextlib.suppress(OSError):  # A frozen application has no source.
            if self._written and (docs := field_docs(self._cls)):
                wrapper = textwrap.TextWrapper(88, " " * 4, subsequent_indent=" " * 8)
                lines = [wrapper.fill(f"{name}: {text}") for name, text in docs.items()]
                return "\n".join([inspect.cleandoc(self._written), "", "Attributes:", *lines])
        return self._written


def explain_fields(namespace: Mapping[str, Any]) -> None:
    """Extends the docstring of each class that a module exports. Pass the module's `globals()`."""
    for value in map(namespace.get, namespace["__all__"]):
        if type(value) is type:  # `help` cannot read a lazy docstring through a metaclass.
            value.__doc__ = _LazyDoc(value)  # type: ignore[assignment]
