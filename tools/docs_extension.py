"""A Griffe extension that keeps implementation details out of the API reference."""

import importlib
import inspect
import re
from typing import Any

import griffe

from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._json.values import COMMAND, EVENT

JSON_NAMES = {
    kind: shape.tag
    for union in (COMMAND, EVENT, CLIENT_MESSAGE, HOST_MESSAGE)
    for kind, shape in union.by_class.items()
}
PUBLIC_UNION = re.compile(r"\b(Command|Event|SeenEvent)\b")


class HideInternals(griffe.Extension):
    def __init__(self) -> None:
        # griffe-fieldz evaluates annotations, which replaces a union's name with its members.
        self._unions_as_written: dict[str, str | griffe.Expr | None] = {}

    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: Any) -> None:
        if PUBLIC_UNION.search(str(attr.annotation)):
            self._unions_as_written[attr.path] = attr.annotation
        if str(attr.value).startswith("Annotated["):
            attr.annotation = attr.value = None

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        for parameter in func.parameters:
            if parameter.default is not None:
                parameter.default = str(parameter.default).replace("MappingProxyType({})", "{}")

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        value = getattr(importlib.import_module(cls.module.path), cls.name, None)
        if value is None or cls.docstring is None:
            return
        if value in JSON_NAMES:
            note = f"In JSON its `type` is `{JSON_NAMES[value]}`."
            cls.docstring.parsed.insert(1, griffe.DocstringSectionText(note))
        for field in _fields(cls.docstring):
            path = f"{cls.path}.{field.name}"
            field.annotation = self._unions_as_written.get(path, field.annotation)
            # griffe-fieldz invents a default for a named tuple's field, and for a computed one.
            if issubclass(value, tuple) or field.value == "<dynamic>":
                field.value = None
        for name, attribute in cls.attributes.items():
            if "ClassVar" in str(inspect.get_annotations(value).get(name)):
                constant = getattr(value, name)
                attribute.value = repr(constant) if isinstance(constant, tuple) else None
            elif "class-attribute" not in attribute.labels:  # It is set by code in `__init__`.
                attribute.value = None


def _fields(docstring: griffe.Docstring) -> list[griffe.DocstringParameter]:
    sections = [s for s in docstring.parsed if isinstance(s, griffe.DocstringSectionParameters)]
    return [field for section in sections for field in section.value]
