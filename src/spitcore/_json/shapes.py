"""Shapes of JSON data. One shape writes a value, reads it strictly, and gives its JSON Schema."""

import functools
import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias

from spitcore._json import docstrings
from spitcore._json.codegen import FunctionBuilder
from spitcore._model.errors import RecordError, SpitError

Schema: TypeAlias = dict[str, Any]

to_text = json.JSONEncoder(separators=(",", ":")).encode

_LARGEST = sys.float_info.max
_KINDS = {bool: "a boolean", str: "a string", int: "an integer", list: "an array"}


class DecodeError(Exception):
    """Data has the wrong shape. The path grows as the error rises, so good data pays nothing."""

    def __init__(self, reason: str, path: str = "", cause: SpitError | None = None) -> None:
        self.reason, self.path, self.cause = reason, path, cause

    def under(self, step: str) -> "DecodeError":
        """The same, as it is seen from the value that holds this one."""
        return DecodeError(self.reason, step + self.path, self.cause)


def expected(wanted: str, data: object) -> DecodeError:
    """The error for a value that is not what belongs here."""
    return DecodeError(f"expected {wanted}, got {shown(data)}")


def shown(data: object) -> str:
    """Data as an error names it, which is never at length."""
    if type(data) is str:
        return json.dumps(data if len(data) <= 40 else data[:40] + "...")
    if type(data) is int and data.bit_length() > 64:
        return "a huge number"
    if data is None or type(data) in (bool, int, float):
        return json.dumps(data)
    containers: dict[type, str] = {list: "an array", dict: "an object"}
    return containers.get(type(data), f"a Python {type(data).__name__}")


def _number_text(number: float) -> str:
    is_usual = type(number) is float and -_LARGEST <= number <= _LARGEST
    return repr(number) if is_usual else to_text(number)


class Shape(ABC):
    """How one kind of value looks in JSON."""

    name: str | None = None
    about: object = None
    """What the schema says of it: a text, or something with a docstring."""
    values: Mapping[Any, object] | None = None
    """For a shape with few values, each one by its usual data."""

    @functools.cached_property
    def encode(self) -> Callable[[Any], Any]:
        """A function that gives a value as plain data."""
        source = FunctionBuilder()
        return source.function("value", f"return {self.as_data('value', source)}")

    @functools.cached_property
    def write(self) -> Callable[[Any], str]:
        """A function that gives the same as JSON text, without making the data first."""
        source = FunctionBuilder()
        return source.function("value", f"return {self.as_text('value', source)}")

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        """Python source for the data, given source for the value, which by default is the same."""
        return value

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        """Python source for the JSON text, given source for the value."""
        return f"{source.name(to_text)}({self.as_data(value, source)})"

    @abstractmethod
    def decode(self, data: object) -> Any:
        """The value that the data stands for, or a `DecodeError`."""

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
        definitions[self.name] = {"description": docstrings.about(self.about), **described}
        return {"$ref": f"#/$defs/{self.name}"}

    def read(self, data: object) -> Any:
        """The value that the data stands for, or a `RecordError` that says where it is wrong."""
        try:
            return self.decode(data)
        except DecodeError as error:
            raise RecordError(f"${error.path}: {error.reason}") from error.cause


class Integer(Shape):
    """A whole number within bounds. The widest are what JavaScript holds exactly."""

    def __init__(self, least: int = 1 - 2**53, most: int = 2**53 - 1) -> None:
        self.least, self.most = least, most

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(int.__repr__)}({value})"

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

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(_number_text)}({value})"

    def decode(self, data: object) -> float:
        if type(data) is not int and type(data) is not float:
            raise expected("a number", data)
        if not self.least <= data <= self.most:
            raise expected(f"a number from {self.least:g} to {self.most:g}", data)
        return float(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


class Primitive(Shape):
    """A boolean, a string or an integer of any size, as it is."""

    def __init__(self, kind: type) -> None:
        self.kind = kind

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        if self.kind is bool:
            return f"('true' if {value} else 'false')"
        return f"{source.name(int.__repr__ if self.kind is int else to_text)}({value})"

    def decode(self, data: object) -> object:
        if type(data) is not self.kind:
            raise expected(_KINDS[self.kind], data)
        return data

    def describe(self, definitions: Schema) -> Schema:
        return {"type": _KINDS[self.kind].split()[1]}


class Choice(Shape):
    """One of a fixed set of values, each written as its `str` unless `spell` says otherwise."""

    values: Mapping[str, object]

    def __init__(self, values: Any, spell: Callable[[Any], str] = str) -> None:
        self.about = values
        self.words = {value: spell(value) for value in values}
        self.values = {word: value for value, word in self.words.items()}
        self.texts = {value: to_text(word) for value, word in self.words.items()}
        self.encode, self.write = self.words.__getitem__, self.texts.__getitem__

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(self.words)}[{value}]"

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(self.texts)}[{value}]"

    def decode(self, data: object) -> object:
        if type(data) is str and data in self.values:
            return self.values[data]
        return self.decode_other(data)

    def decode_other(self, data: object) -> object:
        """The value of data that is none of the words."""
        raise expected(f"one of {', '.join(map(json.dumps, self.values))}", data)

    def describe(self, definitions: Schema) -> Schema:
        return {"enum": list(self.values)}


class Nullable(Shape):
    """A value, or `null` for `None`."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        if isinstance(shape, Choice):  # A view has 52 of these, so each is a plain look-up.
            self.values = {**shape.values, None: None}
            self.encode = {value: word for word, value in self.values.items()}.__getitem__
            self.write = {value: to_text(word) for word, value in self.values.items()}.__getitem__

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        return f"(None if {value} is None else {self.shape.as_data(value, source)})"

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        return f"('null' if {value} is None else {self.shape.as_text(value, source)})"

    def decode(self, data: object) -> object:
        return None if data is None else self.shape.decode(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"anyOf": [self.shape.schema(definitions), {"type": "null"}]}


class Either(Shape):
    """A value of one of a few types, each with its shape. A tuple's type is `list`."""

    def __init__(self, shapes: Mapping[type, Shape]) -> None:
        self.shapes = shapes

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(self._encode)}({value})"

    def _encode(self, value: object) -> object:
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
        self._look_up = item.values.__getitem__ if item.values else None

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        if self.least == self.most:
            return f"[{', '.join(self.item.as_data(e, source) for e in self._each(value))}]"
        if self.item.values:
            return f"([*map({source.name(self.item.encode)}, {value})] if {value} else [])"
        item = source.variable()
        return f"[{self.item.as_data(item, source)} for {item} in {value}]"

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        if self.least == self.most:
            items = ", ".join(self.item.as_text(each, source) for each in self._each(value))
            return f"('[{','.join(['%s'] * self.most)}]' % ({items},))"
        items = f"','.join(map({source.name(self.item.write)}, {value}))"
        return f"('[%s]' % {items} if {value} else '[]')"

    def _each(self, value: str) -> list[str]:
        return [f"{value}[{index}]" for index in range(self.most)]

    def decode(self, data: object) -> tuple[object, ...]:
        if type(data) is not list:
            raise expected("an array", data)
        if not self.least <= len(data) <= self.most:
            count = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise DecodeError(f"expected {count} items, got {len(data)}")
        if not data:
            return ()
        if self._look_up:
            try:
                return tuple(map(self._look_up, data))
            except (KeyError, TypeError):
                pass  # An item is unusual or wrong, and the loop below finds out which.
        items, decode = [], self.item.decode
        try:
            for item in data:
                items.append(decode(item))
        except DecodeError as error:
            raise error.under(f"[{len(items)}]") from None
        return tuple(items)

    def describe(self, definitions: Schema) -> Schema:
        item = self.item.schema(definitions)
        return {"type": "array", "items": item, "minItems": self.least, "maxItems": self.most}


class Dictionary(Shape):
    """A dict with any strings for keys."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        return f"{{k: {source.name(self.item.encode)}(v) for k, v in {value}.items()}}"

    def decode(self, data: object) -> dict[str, object]:
        if type(data) is not dict:
            raise expected("an object", data)
        items = {}
        for key, each in data.items():
            try:
                items[key] = self.item.decode(each)
            except DecodeError as error:
                raise error.under(f"[{shown(key)}]") from None
        return items

    def describe(self, definitions: Schema) -> Schema:
        return {"type": "object", "additionalProperties": self.item.schema(definitions)}
