"""The shapes of JSON objects, which are made of other shapes."""

import functools
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from spitcore._json import docstrings
from spitcore._json.codegen import FunctionBuilder
from spitcore._json.shapes import Choice, DecodeError, Schema, Shape, expected, shown, to_text
from spitcore._model.errors import SpitError

Write: TypeAlias = Callable[[Any], str]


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
        quick_build: Does what `build` does, in less time.
        reuse: Wraps `write` in a cache, for frozen values that are often written again.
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
        quick_build: Callable[..., object] | None = None,
        reuse: Callable[[Write], Write] = lambda write: write,
    ) -> None:
        self.about, self.about_keys, self.constraints = build, about_keys or {}, constraints
        self.build, self.tag, self.fields, self.parts = build, tag, fields, parts
        self.quick_build, self.reuse = quick_build or build, reuse
        self.name, self.added = tag, added or {}
        self.head = {} if tag is None else {"type": tag}
        self.keys = {*self.head, *fields}
        self.required = [
            key for key in (*self.head, *fields) if key not in (*optional, *self.added)
        ]
        self._needed = frozenset(self.required)

    @functools.cached_property
    def encode(self) -> Callable[[Any], dict[str, Any]]:
        source = FunctionBuilder()
        usual = [*itertools.takewhile(self._is_always_written, self.fields)]
        lines = [self._take_apart(source), f"data = {self._dict_literal(usual, 'value', source)}"]
        for key in [*self.fields][len(usual) :]:
            data = self.fields[key].as_data(self._part(key, "value"), source)
            lines.append(f"if {self._condition_for_writing(key, source)}: data[{key!r}] = {data}")
        return source.function("value", *lines, "return data")

    @functools.cached_property
    def write(self) -> Callable[[Any], str]:
        # Every piece begins with a comma, and the first is dropped at the end.
        source, pieces = (
            FunctionBuilder(),
            [repr(f",{to_text(self.head)[1:-1]}")] if self.head else [],
        )
        for key, shape in self.fields.items():
            name, text = repr(f",{to_text(key)}:"), shape.as_text(self._part(key, "value"), source)
            if self._is_always_written(key):
                pieces += name, text
            else:
                pieces.append(
                    f"({name} + {text} if {self._condition_for_writing(key, source)} else '')"
                )
        joined = f"return '{{%s}}' % ''.join([{', '.join(pieces)}])[1:]"
        write = source.function("value", self._take_apart(source), joined)
        return self.reuse(write)

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        if all(map(self._is_always_written, self.fields)):
            return self._dict_literal(self.fields, value, source)
        return f"{source.name(self.encode)}({value})"

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(self.write)}({value})"

    def _dict_literal(self, keys: Iterable[str], value: str, source: FunctionBuilder) -> str:
        """Python source for a dict with the tag and these keys."""
        items = {key: repr(tag) for key, tag in self.head.items()}
        items |= {key: self.fields[key].as_data(self._part(key, value), source) for key in keys}
        return f"{{{', '.join(f'{key!r}: {data}' for key, data in items.items())}}}"

    def _take_apart(self, source: FunctionBuilder) -> str:
        return f"parts = {source.name(self.parts)}(value)" if self.parts else ""

    def _part(self, key: str, value: str) -> str:
        return f"parts[{key!r}]" if self.parts else f"{value}.{key}"

    def _is_always_written(self, key: str) -> bool:
        return self._condition_for_writing(key, FunctionBuilder()) == "True"

    def _condition_for_writing(self, key: str, source: FunctionBuilder) -> str:
        conditions = [f"{key!r} in parts"] if self.parts else []
        if key in self.added:
            conditions.append(f"{self._part(key, 'value')} != {source.name(self.added[key])}")
        return " and ".join(conditions) or "True"

    @functools.cached_property
    def decode(self) -> Callable[[Any], Any]:
        source, steps, arguments = FunctionBuilder(), [], []
        name = source.name
        for key, shape in self.fields.items():
            part = f"{name(shape.decode)}(data[key := {key!r}])"
            if key in self._needed:
                steps.append(f"    {(variable := source.variable())} = {part}")
                arguments.append(f"{key}={variable}")
            else:
                steps.append(f"    if {key!r} in data: optional[{key!r}] = {part}")
        has_optional = len(arguments) < len(steps)
        arguments += ["**optional"] if has_optional else []
        keys = f"{name(self._needed)} <= data.keys() <=" if has_optional else "data.keys() =="
        tag = f"type(tag := data['type']) is str and tag == {self.tag!r}" if self.tag else "True"
        return source.function(
            "data",
            f"if not (type(data) is dict and {keys} {name(self.keys)} and {tag}):",
            f"    {name(self._check_outline)}(data)",
            "optional = {}" if has_optional else "",
            "try:",
            *(steps or ["    pass"]),
            f"except {name(DecodeError)} as error:",
            "    raise error.under('.' + key) from None",
            "try:",
            f"    return {name(self.quick_build)}({', '.join(arguments)})",
            f"except {name(SpitError)} as error:",
            f"    raise {name(DecodeError)}(str(error), cause=error) from None",
        )

    def _check_outline(self, data: object) -> None:
        """Raises a `DecodeError` for data that is not an object with the right type and keys."""
        if type(data) is not dict:
            raise expected("an object", data)
        tag = data.get("type", self.tag)
        if self.tag is not None and (type(tag) is not str or tag != self.tag):
            raise DecodeError(expected(f'"{self.tag}"', tag).reason, ".type")
        self._check_keys(data)

    def _check_keys(self, data: dict[object, object]) -> None:
        for key in data:
            if key not in self.keys:
                raise DecodeError(f"unknown key {shown(key)}")
        for key in self.required:
            if key not in data:
                raise DecodeError(f'missing key "{key}"')

    def describe(self, definitions: Schema) -> Schema:
        properties: Schema = {key: {"const": tag} for key, tag in self.head.items()}
        fields = docstrings.about_fields(self.about) if isinstance(self.about, type) else {}
        for key, shape in self.fields.items():
            about = docstrings.about({**fields, **self.about_keys}[key])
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

    def _condition_for_writing(self, key: str, source: FunctionBuilder) -> str:
        condition = super()._condition_for_writing(key, source)
        return condition if key in self._needed else f"value.{key} is not None and {condition}"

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
        self.tags = Choice(self.by_tag)

    def as_data(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(self.by_class)}[type({value})].encode({value})"

    def as_text(self, value: str, source: FunctionBuilder) -> str:
        return f"{source.name(self.by_class)}[type({value})].write({value})"

    def decode(self, data: object) -> object:
        if type(data) is not dict:
            raise expected("an object", data)
        if "type" not in data:
            raise DecodeError('missing key "type"')
        try:
            self.tags.decode(data["type"])
        except DecodeError as error:
            raise error.under(".type") from None
        return self.by_tag[data["type"]].decode(data)

    def describe(self, definitions: Schema) -> Schema:
        return {"oneOf": [member.schema(definitions) for member in self.by_tag.values()]}


def keeping_the_last(write: Write) -> Write:
    """For a large value that is written twice running, as a table is for both seats."""
    last: tuple[object, str] = None, ""

    def write_unless_just_written(value: object) -> str:
        nonlocal last
        kept = last  # Read once, since another thread may change it.
        if value is not kept[0]:
            kept = last = value, write(value)
        return kept[1]

    return write_unless_just_written
