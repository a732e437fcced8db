"""Shapes: objects that encode one type as JSON and decode it strictly.

`tools/json_schema` builds the JSON Schema from the same shapes.
"""

import functools
import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Self

from spitcore._json.codegen import FunctionBuilder
from spitcore._model.errors import RecordError, SpitError

to_text = json.JSONEncoder(separators=(",", ":")).encode

_MAX_FLOAT = sys.float_info.max
_TYPE_NAMES = {bool: "a boolean", str: "a string", int: "an integer", list: "an array"}


class DecodeError(Exception):
    """Raised when data does not match its shape. `Shape.read` converts it to a `RecordError`.

    The path to the invalid value is built while the error propagates, so valid data never pays for
    tracking it.
    """

    def __init__(self, reason: str, path: str = "", cause: SpitError | None = None) -> None:
        self.reason, self.path, self.cause = reason, path, cause

    def with_path_prefix(self, prefix: str) -> "DecodeError":
        """Returns a copy of this error whose path starts with `prefix`, such as `.seat`."""
        return DecodeError(self.reason, prefix + self.path, self.cause)


def mismatch_error(expected: str, data: object) -> DecodeError:
    """Returns a `DecodeError` that says "expected ..., got ..."."""
    return DecodeError(f"expected {expected}, got {format_data(data)}")


def format_data(data: object) -> str:
    """Returns a short description of the data for an error message, however large the data is."""
    if type(data) is str:
        return json.dumps(data if len(data) <= 40 else data[:40] + "...")
    if type(data) is int and data.bit_length() > 64:
        return "a huge number"
    if data is None or type(data) in (bool, int, float):
        return json.dumps(data)
    containers: dict[type, str] = {list: "an array", dict: "an object"}
    return containers.get(type(data), f"a Python {type(data).__name__}")


def _number_text(number: float) -> str:
    is_finite_float = type(number) is float and -_MAX_FLOAT <= number <= _MAX_FLOAT
    return repr(number) if is_finite_float else to_text(number)


class Shape(ABC):
    """The JSON representation of one type of value."""

    name: str | None = None
    description: object = None
    """The shape's description in the schema: a string, or an object with a docstring."""
    values: Mapping[Any, object] | None = None
    """For a shape with few values, a lookup table from canonical JSON data to Python value."""

    @functools.cached_property
    def encode(self) -> Callable[[Any], Any]:
        """A function that converts a value to plain data for `json.dumps`."""
        builder = FunctionBuilder()
        return builder.compile("value", f"return {self.as_data('value', builder)}")

    @functools.cached_property
    def write(self) -> Callable[[Any], str]:
        """A function that converts a value to JSON text, without building plain data first."""
        builder = FunctionBuilder()
        return builder.compile("value", f"return {self.as_text('value', builder)}")

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        """Returns a Python expression that converts the expression `value` to plain data.

        By default the value needs no conversion.
        """
        return value

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        """Returns a Python expression that converts the expression `value` to JSON text."""
        return f"{builder.bind(to_text)}({self.as_data(value, builder)})"

    @abstractmethod
    def decode(self, data: object) -> Any:
        """Returns the value that the data represents, or raises `DecodeError`."""

    def named(self, name: str, description: object = None) -> Self:
        """Sets the shape's name in the schema's `$defs` and its description. Returns `self`."""
        self.name, self.description = name, description or self.description
        return self

    def read(self, data: object) -> Any:
        """Returns the value that the data represents, or raises `RecordError` with a JSON path."""
        try:
            return self.decode(data)
        except DecodeError as error:
            raise RecordError(f"${error.path}: {error.reason}") from error.cause


class Integer(Shape):
    """An integer within inclusive bounds, which default to JavaScript's safe integer range."""

    def __init__(self, minimum: int = 1 - 2**53, maximum: int = 2**53 - 1) -> None:
        self.minimum, self.maximum = minimum, maximum

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(int.__repr__)}({value})"

    def decode(self, data: object) -> int:
        if type(data) is not int:
            raise mismatch_error("an integer", data)
        if not self.minimum <= data <= self.maximum:
            raise mismatch_error(f"an integer from {self.minimum} to {self.maximum}", data)
        return data


class Number(Shape):
    """A finite number within inclusive bounds, decoded as a `float`."""

    def __init__(self, minimum: float = -_MAX_FLOAT, maximum: float = _MAX_FLOAT) -> None:
        self.minimum, self.maximum = minimum, maximum

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(_number_text)}({value})"

    def decode(self, data: object) -> float:
        if type(data) is not int and type(data) is not float:
            raise mismatch_error("a number", data)
        if not self.minimum <= data <= self.maximum:
            raise mismatch_error(f"a number from {self.minimum:g} to {self.maximum:g}", data)
        return float(data)


class Primitive(Shape):
    """A boolean, a string or an integer of any size, which needs no conversion."""

    def __init__(self, kind: type) -> None:
        self.kind = kind

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        if self.kind is bool:
            return f"('true' if {value} else 'false')"
        return f"{builder.bind(int.__repr__ if self.kind is int else to_text)}({value})"

    def decode(self, data: object) -> object:
        if type(data) is not self.kind:
            raise mismatch_error(_TYPE_NAMES[self.kind], data)
        return data


class Choice(Shape):
    """One of a fixed set of values. Each is written as the string that `to_name` returns for it."""

    values: Mapping[str, object]

    def __init__(self, values: Any, to_name: Callable[[Any], str] = str) -> None:
        self.description = values
        self.names = {value: to_name(value) for value in values}
        self.values = {name: value for value, name in self.names.items()}
        self.texts = {value: to_text(name) for value, name in self.names.items()}
        self.encode, self.write = self.names.__getitem__, self.texts.__getitem__

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(self.names)}[{value}]"

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(self.texts)}[{value}]"

    def decode(self, data: object) -> object:
        if type(data) is str and data in self.values:
            return self.values[data]
        return self.decode_fallback(data)

    def decode_fallback(self, data: object) -> object:
        """Decodes data that is not one of the names. By default, raises `DecodeError`."""
        raise mismatch_error(f"one of {', '.join(map(json.dumps, self.values))}", data)


class Nullable(Shape):
    """A value of another shape, or `None`, which is written as `null`."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        # A view has 52 nullable cards, so a nullable choice uses a single dict lookup for speed.
        if isinstance(shape, Choice):
            self.values = {**shape.values, None: None}
            self.encode = {value: name for name, value in self.values.items()}.__getitem__
            self.write = {value: to_text(name) for name, value in self.values.items()}.__getitem__

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        return f"(None if {value} is None else {self.shape.as_data(value, builder)})"

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        return f"('null' if {value} is None else {self.shape.as_text(value, builder)})"

    def decode(self, data: object) -> object:
        return None if data is None else self.shape.decode(data)


class Either(Shape):
    """A value whose shape is chosen by its Python type. Use the key `list` for tuples."""

    def __init__(self, shapes: Mapping[type, Shape]) -> None:
        self.shapes = shapes

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(self._encode)}({value})"

    def _encode(self, value: object) -> object:
        return self.shapes[list if isinstance(value, tuple) else type(value)].encode(value)

    def decode(self, data: object) -> object:
        if type(data) not in self.shapes:
            raise mismatch_error(" or ".join(_TYPE_NAMES[kind] for kind in self.shapes), data)
        return self.shapes[type(data)].decode(data)


class Array(Shape):
    """A tuple of `minimum` to `maximum` items, written as a JSON array."""

    def __init__(self, item: Shape, minimum: int, maximum: int) -> None:
        self.item, self.minimum, self.maximum = item, minimum, maximum
        self._lookup = item.values.__getitem__ if item.values else None

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        if self.minimum == self.maximum:
            items = (self.item.as_data(each, builder) for each in self._item_code(value))
            return f"[{', '.join(items)}]"
        if self.item.values:
            return f"([*map({builder.bind(self.item.encode)}, {value})] if {value} else [])"
        item = builder.new_variable()
        return f"[{self.item.as_data(item, builder)} for {item} in {value}]"

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        if self.minimum == self.maximum:
            items = ", ".join(self.item.as_text(each, builder) for each in self._item_code(value))
            return f"('[{','.join(['%s'] * self.maximum)}]' % ({items},))"
        items = f"','.join(map({builder.bind(self.item.write)}, {value}))"
        return f"('[%s]' % {items} if {value} else '[]')"

    def _item_code(self, value: str) -> list[str]:
        return [f"{value}[{index}]" for index in range(self.maximum)]

    def decode(self, data: object) -> tuple[object, ...]:
        if type(data) is not list:
            raise mismatch_error("an array", data)
        if not self.minimum <= len(data) <= self.maximum:
            is_fixed = self.minimum == self.maximum
            count = self.maximum if is_fixed else f"{self.minimum} to {self.maximum}"
            raise DecodeError(f"expected {count} items, got {len(data)}")
        if not data:
            return ()
        if self._lookup:
            try:
                return tuple(map(self._lookup, data))
            except (KeyError, TypeError):
                pass  # The loop below handles other spellings, and locates an invalid item.
        items, decode = [], self.item.decode
        try:
            for item in data:
                items.append(decode(item))
        except DecodeError as error:
            raise error.with_path_prefix(f"[{len(items)}]") from None
        return tuple(items)


class Dictionary(Shape):
    """A dict with arbitrary string keys, whose values all have one shape."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        return f"{{k: {builder.bind(self.item.encode)}(v) for k, v in {value}.items()}}"

    def decode(self, data: object) -> dict[str, object]:
        if type(data) is not dict:
            raise mismatch_error("an object", data)
        items = {}
        for key, each in data.items():
            try:
                items[key] = self.item.decode(each)
            except DecodeError as error:
                raise error.with_path_prefix(f"[{format_data(key)}]") from None
        return items
