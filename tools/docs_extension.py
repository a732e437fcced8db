"""Shows the API in the reference as a user meets it, where the source alone would mislead."""

import importlib
import inspect
from typing import Any

import griffe

from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._json.values import COMMAND, EVENT

JSON_NAMES = {
    kind: shape.tag
    for union in (COMMAND, EVENT, CLIENT_MESSAGE, HOST_MESSAGE)
    for kind, shape in union.by_class.items()
}


class AsUsersMeetIt(griffe.Extension):
    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        value = getattr(importlib.import_module(cls.module.path), cls.name, None)
        if value is None or cls.docstring is None:
            return
        if value in JSON_NAMES:
            note = f"In JSON its `type` is `{JSON_NAMES[value]}`."
            cls.docstring.parsed.insert(1, griffe.DocstringSectionText(note))
        if issubclass(value, tuple):
            _drop_defaults(cls.docstring)
        for name, attribute in cls.attributes.items():
            if "ClassVar" in str(inspect.get_annotations(value).get(name)):
                constant = getattr(value, name)
                attribute.value = repr(constant) if isinstance(constant, tuple) else None
            elif "class-attribute" not in attribute.labels:  # It is set by code in `__init__`.
                attribute.value = None


def _drop_defaults(docstring: griffe.Docstring) -> None:
    """griffe-fieldz gives `None` as the default of a named tuple's field that has none."""
    for section in docstring.parsed:
        if isinstance(section, griffe.DocstringSectionParameters):
            for parameter in section.value:
                parameter.value = None
