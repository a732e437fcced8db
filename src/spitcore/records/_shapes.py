"""Shapes of JSON data. One shape writes a value, reads it strictly, and gives its JSON Schema."""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from spitcore._model.errors import SpitError
from spitcore.records import _docstrings
from spitcore.records._errors import RecordError

Schema: TypeAlias = dict[str, Any]

_LARGEST = sys.float_info.max
_KINDS = {bool: "a boolean", str: "a string", int: "an integer", list: "an array"}


class Mismatch(Exception):
    """Data has the wrong shape. The path grows as the error rises, so good data pays nothing."""

    def __init__(self, reason: str, path: str = "", cause: SpitError | None = None) -> None:
        self.reason, self.path, self.cause = reason, path, cause

    def under(self, step: str) -> "Mismatch":
        """The same, as it is seen from the value that holds this one."""
        return Mismatch(self.reason, step + self.path, self.cause)


def expected(wanted: str, data: object) -> Mismatch:
    """The error for a value that is not what belongs here."""
    return Mismatch(f"expected {wanted}, got {_shown(data)}")


def _shown(data: object) -> str:
    if type(data) is str:
        return json.dumps(data if len(data) <= 40 else data[:40] + "...")
    if type(data) is int and data.bit_length() > 64:
        return "a huge number"
    if data is None or type(data) in (bool, int, float):
        return json.dumps(data)
    containers: dict[type, str] = {list: "an array", dict: "an object"}
    return containers.get(type(data), f"a Python {type(data).__name__}")


class Shape(ABC):
    """How one kind of value looks in JSON."""

    name: str | None = None
    about: object = None
    """What the schema says of it: a text, or something with a docstring."""

    @abstractmethod
    def encode(self, value: Any) -> Any:
        """The value as plain data."""

    @abstractmethod
    def decode(self, data: object) -> Any:
        """The value that the data stands for, or a `Mismatch`."""

    @abstractmethod
    def describe(self, definitions: Schema) -> Schema:
        """The shape, spelled out in JSON Schema."""

    def named(self, name: str, about: object = None) -> Self:
        """This shape, which the schema will define once under the name and then refer to."""
        self.name, self.about = name, about or self.about
        return self

    def schema(self, definitions: Schema) -> Schema:
        """The shape in JSON Schema. It and the shapes within it, if named, join the definitions."""
        if self.name is None:
            return self.describe(definitions)
        described = self.describe(definitions)
        definitions[self.name] = {"description": _docstrings.about(self.about), **described}
        return {"$ref": f"#/$defs/{self.name}"}

    def read(self, data: object) -> Any:
        """The value that the data stands for, or a `RecordError` that says where it is wrong."""
        try:
            return self.decode(data)
        except Mismatch as error:
            raise RecordError(f"${error.path}: {error.reason}") from error.cause


class Integer(Shape):
    """A whole number within bounds. The widest are what JavaScript holds exactly."""

    def __init__(self, least: int = 1 - 2**53, most: int = 2**53 - 1) -> None:
        self.least, self.most = least, most

    def encode(self, value: int) -> int:
        return value

    def decode(self, data: object) -> int:
        if type(data) is not int:
            raise expected("an integer", data)
        if not self.least <= data <= self.most:
            raise expected(f"an integer from {self.least} to {self.most}", data)
        return data

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Number(Shape):
    """A finite number within bounds, read as a `float`."""

    def __init__(self, least: float = -_LARGEST, most: float = _LARGEST) -> None:
        self.least, self.most = least, most

    def encode(self, value: float) -> float:
        return value

    def decode(self, data: object) -> float:
        if type(data) is not int and type(data) is not float:
            raise expected("a number", data)
        if not self.least <= data <= self.most:
            raise expected(f"a number from {self.least:g} to {self.most:g}", data)
        return float(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


class Plain(Shape):
    """A boolean, a string or an integer of any size, as it is."""

    def __init__(self, kind: type) -> None:
        self.kind = kind

    def encode(self, value: object) -> object:
        return value

    def decode(self, data: object) -> object:
        if type(data) is not self.kind:
            raise expected(_KINDS[self.kind], data)
        return data

    def describe(self, definitions: Schema) -> Schema:
        return {"type": _KINDS[self.kind].split()[1]}


class Word(Shape):
    """One of a fixed set of values, each written as its `str` unless `spell` says otherwise."""

    def __init__(self, values: Any, spell: Callable[[Any], str] = str) -> None:
        self.about = values
        self.words = {value: spell(value) for value in values}
        self.values = {word: value for value, word in self.words.items()}

    def encode(self, value: object) -> str:
        return self.words[value]

    def decode(self, data: object) -> object:
        if type(data) is str and data in self.values:
            return self.values[data]
        return self.decode_other(data)

    def decode_other(self, data: object) -> object:
        """The value of data that is none of the words."""
        raise expected(f"one of {', '.join(map(json.dumps, self.values))}", data)

    def describe(self, definitions: Schema) -> Schema:
        return {"enum": list(self.values)}


class OrNull(Shape):
    """A value, or `null` for `None`."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def encode(self, value: object) -> object:
        return None if value is None else self.shape.encode(value)

    def decode(self, data: object) -> object:
        return None if data is None else self.shape.decode(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"anyOf": [self.shape.schema(definitions), {"type": "null"}]}


class Either(Shape):
    """A value of one of a few types, each with its shape. A tuple's type is `list`."""

    def __init__(self, shapes: Mapping[type, Shape]) -> None:
        self.shapes = shapes

    def encode(self, value: object) -> object:
        return self.shapes[list if isinstance(value, tuple) else type(value)].encode(value)

    def decode(self, data: object) -> object:
        if type(data) not in self.shapes:
            raise expected(" or ".join(_KINDS[kind] for kind in self.shapes), data)
        return self.shapes[type(data)].decode(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"anyOf": [shape.schema(definitions) for shape in self.shapes.values()]}


class Array(Shape):
    """A tuple, of a bounded length."""

    def __init__(self, item: Shape, least: int, most: int) -> None:
        self.item, self.least, self.most = item, least, most

    def encode(self, value: tuple[object, ...]) -> list[object]:
        return list(map(self.item.encode, value))

    def decode(self, data: object) -> tuple[object, ...]:
        if type(data) is not list:
            raise expected("an array", data)
        if not self.least <= len(data) <= self.most:
            count = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise Mismatch(f"expected {count} items, got {len(data)}")
        items = []
        try:
            for item in data:
                items.append(self.item.decode(item))
        except Mismatch as error:
            raise error.under(f"[{len(items)}]") from None
        return tuple(items)

    def describe(self, definitions: Schema) -> Schema:
        item = self.item.schema(definitions)
        return {"type": "array", "items": item, "minItems": self.least, "maxItems": self.most}


class Lookup(Shape):
    """A dict with any strings for keys."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def encode(self, value: Mapping[str, object]) -> dict[str, object]:
        return {key: self.item.encode(each) for key, each in value.items()}

    def decode(self, data: object) -> dict[str, object]:
        if type(data) is not dict:
            raise expected("an object", data)
        items = {}
        for key, each in data.items():
            try:
                items[key] = self.item.decode(each)
            except Mismatch as error:
                raise error.under(f"[{_shown(key)}]") from None
        return items

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "object", "additionalProperties": self.item.schema(definitions)}


class Object(Shape):
    """A value with named parts, and a `type` key if it has a tag.

    Args:
        build: Makes the value from its parts, by keyword.
        tag: Its name on the wire.
        fields: The shape of each part.
        optional: The keys that may be left out, for `build` to supply.
        added: Optional keys that are also left out in writing, at these usual values.
        parts: Takes the value apart, where its attributes are not the parts.
        about_keys: What the schema says of each key that is not a field with a docstring.
        constraints: Gives what the schema says besides, of what `build` refuses.
    """

    def __init__(
        self,
        build: Callable[..., object],
        tag: str | None,
        fields: Mapping[str, Shape],
        *,
        optional: tuple[str, ...] = (),
        added: Mapping[str, object] | None = None,
        parts: Callable[[Any], Mapping[str, object]] | None = None,
        about_keys: Mapping[str, object] | None = None,
        constraints: Callable[[], Schema] = dict,
    ) -> None:
        self.about, self.about_keys, self.constraints = build, about_keys or {}, constraints
        self.build, self.tag, self.fields, self.parts = build, tag, fields, parts
        self.name, self.added = tag, added or {}
        self.head = {} if tag is None else {"type": tag}
        self.keys = {*self.head, *fields}
        self.required = [
            key for key in (*self.head, *fields) if key not in (*optional, *self.added)
        ]

    def encode(self, value: object) -> dict[str, object]:
        parts = self.parts(value) if self.parts else {k: getattr(value, k) for k in self.fields}
        data = self.head | {key: self.fields[key].encode(part) for key, part in parts.items()}
        for key, usual in self.added.items():
            if parts[key] == usual:
                del data[key]
        return data

    def decode(self, data: object) -> object:
        if type(data) is not dict:
            raise expected("an object", data)
        tag = data.get("type", self.tag)
        if self.tag is not None and (type(tag) is not str or tag != self.tag):
            raise Mismatch(expected(f'"{self.tag}"', tag).reason, ".type")
        if data.keys() != self.keys:
            self._check_keys(data)
        parts = {}
        try:
            for key, shape in self.fields.items():
                if key in data:
                    parts[key] = shape.decode(data[key])
        except Mismatch as error:
            raise error.under(f".{key}") from None
        try:
            return self.build(**parts)
        except SpitError as error:
            raise Mismatch(str(error), cause=error) from None

    def _check_keys(self, data: dict[object, object]) -> None:
        for key in data:
            if key not in self.keys:
                raise Mismatch(f"unknown key {_shown(key)}")
        for key in self.required:
            if key not in data:
                raise Mismatch(f'missing key "{key}"')

    def describe(self, definitions: Schema) -> Schema:
        properties: Schema = {key: {"const": tag} for key, tag in self.head.items()}
        fields = _docstrings.about_fields(self.about) if isinstance(self.about, type) else {}
        for key, shape in self.fields.items():
            about = _docstrings.about({**fields, **self.about_keys}[key])
            part = shape.schema(definitions)
            # With a description beside a `$ref`, generators of code make a copy of the type.
            properties[key] = {"description": about} | ({"allOf": [part]} if shape.name else part)
        return {
            "type": "object",
            "properties": properties,
            "required": list(self.required),
            "additionalProperties": False,
            **self.constraints(),
        }


class Message(Object):
    """An object that passes over unknown keys, so that either end can be upgraded first.

    An optional key is left out when its value is `None`.
    """

    def __init__(
        self,
        build: type,
        tag: str | None,
        required: Mapping[str, Shape],
        optional: Mapping[str, Shape],
        **options: Any,
    ) -> None:
        super().__init__(build, tag, {**required, **optional}, optional=tuple(optional), **options)
        self.parts = lambda value: {
            key: part
            for key in self.fields
            if (part := getattr(value, key)) is not None or key in required
        }

    def _check_keys(self, data: dict[object, object]) -> None:
        super()._check_keys({key: each for key, each in data.items() if key in self.keys})

    def describe(self, definitions: Schema) -> Schema:
        described = super().describe(definitions)
        del described["additionalProperties"]
        return described


class Union(Shape):
    """One of several objects, told apart by `type`. Each is built by its class."""

    def __init__(self, *members: Object) -> None:
        self.by_tag = {member.tag: member for member in members}
        self.by_class = {member.build: member for member in members}
        self.tags = Word(self.by_tag)

    def encode(self, value: object) -> dict[str, object]:
        return self.by_class[type(value)].encode(value)

    def decode(self, data: object) -> object:
        if type(data) is not dict:
            raise expected("an object", data)
        if "type" not in data:
            raise Mismatch('missing key "type"')
        try:
            self.tags.decode(data["type"])
        except Mismatch as error:
            raise error.under(".type") from None
        return self.by_tag[data["type"]].decode(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"oneOf": [member.schema(definitions) for member in self.by_tag.values()]}
