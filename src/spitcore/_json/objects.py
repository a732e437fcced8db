"""The shapes of JSON objects, whose fields are other shapes."""

import functools
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from spitcore._json.codegen import FunctionBuilder
from spitcore._json.shapes import (
    Choice,
    DecodeError,
    Shape,
    format_data,
    mismatch_error,
    to_text,
)
from spitcore._model.errors import SpitError

_Write: TypeAlias = Callable[[Any], str]


class Object(Shape):
    """A JSON object with a fixed set of keys. Decoding rejects unknown keys.

    Args:
        build: Creates the Python value, given the decoded fields as keyword arguments.
        tag: The value of the object's `type` key, or `None` for an object without that key.
        fields: The shape of each field, by key.
        optional: The keys that may be missing from the data. `build` supplies their defaults.
        omit_if_default: The default of each key that was added after the format was released. Such
            a key is optional, and is not written at its default, so older decoders still work.
        parts: Returns a value's fields as a mapping. Without it, fields are read as attributes.
        key_descriptions: The schema description of each key that has no field docstring, as a
            string or an object with a docstring.
        decode_with: Replaces `build` for decoding, with a faster or a stricter function.
        write_cache: Wraps `write` in a cache. Use it for immutable values that are written often.
    """

    def __init__(
        self,
        build: Callable[..., object],
        tag: str | None,
        fields: Mapping[str, Shape],
        *,
        optional: tuple[str, ...] = (),
        omit_if_default: Mapping[str, object] | None = None,
        parts: Callable[[Any], Mapping[str, object]] | None = None,
        key_descriptions: Mapping[str, object] | None = None,
        decode_with: Callable[..., object] | None = None,
        write_cache: Callable[[_Write], _Write] = lambda write: write,
    ) -> None:
        self.description, self.key_descriptions = build, key_descriptions or {}
        self.build, self.tag, self.fields, self.parts = build, tag, fields, parts
        self.decode_with, self.write_cache = decode_with or build, write_cache
        self.name, self.omit_if_default = tag, omit_if_default or {}
        self.tag_entry = {} if tag is None else {"type": tag}
        self.keys = {*self.tag_entry, *fields}
        self.required = [
            key
            for key in (*self.tag_entry, *fields)
            if key not in (*optional, *self.omit_if_default)
        ]
        self._required = frozenset(self.required)

    @functools.cached_property
    def encode(self) -> Callable[[Any], dict[str, Any]]:
        builder = FunctionBuilder()
        leading_keys = [*itertools.takewhile(self._is_always_written, self.fields)]
        lines = [
            self._parts_statement(builder),
            f"data = {self._dict_literal(leading_keys, 'value', builder)}",
        ]
        for key in [*self.fields][len(leading_keys) :]:
            data = self.fields[key].as_data(self._field_code(key, "value"), builder)
            lines.append(f"if {self._write_condition(key, builder)}: data[{key!r}] = {data}")
        return builder.compile("value", *lines, "return data")

    @functools.cached_property
    def write(self) -> Callable[[Any], str]:
        builder = FunctionBuilder()
        # Any key may be the first one written, so each starts with a comma and `[1:]` drops one.
        pieces = [repr(f",{to_text(self.tag_entry)[1:-1]}")] if self.tag_entry else []
        for key, shape in self.fields.items():
            name, text = (
                repr(f",{to_text(key)}:"),
                shape.as_text(self._field_code(key, "value"), builder),
            )
            if self._is_always_written(key):
                pieces += name, text
            else:
                pieces.append(f"({name} + {text} if {self._write_condition(key, builder)} else '')")
        joined = f"return '{{%s}}' % ''.join([{', '.join(pieces)}])[1:]"
        write = builder.compile("value", self._parts_statement(builder), joined)
        return self.write_cache(write)

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        if all(map(self._is_always_written, self.fields)):
            return self._dict_literal(self.fields, value, builder)
        return f"{builder.bind(self.encode)}({value})"

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(self.write)}({value})"

    def _dict_literal(self, keys: Iterable[str], value: str, builder: FunctionBuilder) -> str:
        """Returns the source code of a dict literal with the tag and the given keys."""
        items = {key: repr(tag) for key, tag in self.tag_entry.items()}
        items |= {
            key: self.fields[key].as_data(self._field_code(key, value), builder) for key in keys
        }
        return f"{{{', '.join(f'{key!r}: {data}' for key, data in items.items())}}}"

    def _parts_statement(self, builder: FunctionBuilder) -> str:
        return f"parts = {builder.bind(self.parts)}(value)" if self.parts else ""

    def _field_code(self, key: str, value: str) -> str:
        return f"parts[{key!r}]" if self.parts else f"{value}.{key}"

    def _is_always_written(self, key: str) -> bool:
        return self._write_condition(key, FunctionBuilder()) == "True"

    def _write_condition(self, key: str, builder: FunctionBuilder) -> str:
        conditions = [f"{key!r} in parts"] if self.parts else []
        if key in self.omit_if_default:
            conditions.append(
                f"{self._field_code(key, 'value')} != {builder.bind(self.omit_if_default[key])}"
            )
        return " and ".join(conditions) or "True"

    @functools.cached_property
    def decode(self) -> Callable[[Any], Any]:
        builder, steps, arguments = FunctionBuilder(), [], []
        bind = builder.bind
        for key, shape in self.fields.items():
            part = f"{bind(shape.decode)}(data[key := {key!r}])"
            if key in self._required:
                steps.append(f"    {(variable := builder.new_variable())} = {part}")
                arguments.append(f"{key}={variable}")
            else:
                steps.append(f"    if {key!r} in data: optional[{key!r}] = {part}")
        has_optional = len(arguments) < len(steps)
        arguments += ["**optional"] if has_optional else []
        keys = f"{bind(self._required)} <= data.keys() <=" if has_optional else "data.keys() =="
        tag = f"type(tag := data['type']) is str and tag == {self.tag!r}" if self.tag else "True"
        return builder.compile(
            "data",
            f"if not (type(data) is dict and {keys} {bind(self.keys)} and {tag}):",
            f"    {bind(self._check_type_and_keys)}(data)",
            "optional = {}" if has_optional else "",
            "try:",
            *(steps or ["    pass"]),
            f"except {bind(DecodeError)} as error:",
            "    raise error.with_path_prefix('.' + key) from None",
            "try:",
            f"    return {bind(self.decode_with)}({', '.join(arguments)})",
            f"except {bind(SpitError)} as error:",
            f"    raise {bind(DecodeError)}(str(error), cause=error) from None",
        )

    def _check_type_and_keys(self, data: object) -> None:
        """Raises `DecodeError` unless the data is an object with the right `type` and keys."""
        if type(data) is not dict:
            raise mismatch_error("an object", data)
        tag = data.get("type", self.tag)
        if self.tag is not None and (type(tag) is not str or tag != self.tag):
            raise DecodeError(mismatch_error(f'"{self.tag}"', tag).reason, ".type")
        self._check_keys(data)

    def _check_keys(self, data: dict[object, object]) -> None:
        for key in data:
            if key not in self.keys:
                raise DecodeError(f"unknown key {format_data(key)}")
        for key in self.required:
            if key not in data:
                raise DecodeError(f'missing key "{key}"')


class Message(Object):
    """A JSON object that ignores unknown keys, so that either host or client can upgrade first.

    An optional key is not written when its value is `None`.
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

    def _write_condition(self, key: str, builder: FunctionBuilder) -> str:
        condition = super()._write_condition(key, builder)
        return condition if key in self._required else f"value.{key} is not None and {condition}"

    def _check_keys(self, data: dict[object, object]) -> None:
        super()._check_keys({key: each for key, each in data.items() if key in self.keys})


class Union(Shape):
    """One of several `Object` shapes, chosen by `type` when decoding and by class when encoding.

    Each member's `build` must be the class of its values.
    """

    def __init__(self, *members: Object) -> None:
        self.by_tag = {member.tag: member for member in members}
        self.by_class = {member.build: member for member in members}
        self.tags = Choice(self.by_tag)

    def as_data(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(self.by_class)}[type({value})].encode({value})"

    def as_text(self, value: str, builder: FunctionBuilder) -> str:
        return f"{builder.bind(self.by_class)}[type({value})].write({value})"

    def decode(self, data: object) -> object:
        if type(data) is not dict:
            raise mismatch_error("an object", data)
        if "type" not in data:
            raise DecodeError('missing key "type"')
        try:
            self.tags.decode(data["type"])
        except DecodeError as error:
            raise error.with_path_prefix(".type") from None
        return self.by_tag[data["type"]].decode(data)


def cache_last(write: _Write) -> _Write:
    """Wraps `write` so that it caches the text of the most recent value, compared by identity.

    This suits a large value that is written twice in a row, such as a table sent to both seats.
    """
    last: tuple[object, str] = None, ""

    def cached_write(value: object) -> str:
        nonlocal last
        cached = last  # This is read only once, because another thread may replace it.
        if value is not cached[0]:
            cached = last = value, write(value)
        return cached[1]

    return cached_write
