"""Connects pydantic's validation, serialisation and JSON Schema hooks to spitcore's shapes."""

import functools
import json
import re
import typing
from collections.abc import Callable
from typing import Annotated, Any

from typing_extensions import TypeAliasType

from spitcore import SeenEvent
from spitcore._json.shapes import Shape
from spitcore._model.events import is_unfiltered
from spitcore.records import RecordError, schema

try:
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
    from pydantic_core import (
        CoreSchema,
        PydanticCustomError,
        PydanticSerializationUnexpectedValue,
        core_schema,
    )
except ModuleNotFoundError as error:
    error.add_note("spitcore.pydantic needs pydantic: install spitcore with its `pydantic` extra")
    raise

_DEFINITIONS = schema()["$defs"]
_REFERENCE = re.compile(r'"#/\$defs/(\w+)"')


class Codec:
    """An annotation that makes pydantic validate, serialise and describe a field with a `Shape`."""

    def __init__(self, shape: Shape, check: Callable[[Any], object] = lambda value: value) -> None:
        self.shape, self.check = shape, check

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        classes = tuple(typing.get_origin(each) or each for each in typing.get_args(kind) or [kind])

        def read(data: object) -> object:
            try:
                return self.check(data if isinstance(data, classes) else self.shape.read(data))
            except RecordError as error:
                reason = {"reason": error.reason.removeprefix("$: ")}
                raise PydanticCustomError("spitcore", "{reason}", reason) from None

        def write(value: object) -> object:
            # This error tells a union, such as `Seat | int`, to try its next member.
            if not isinstance(value, classes):
                raise PydanticSerializationUnexpectedValue(f"not a spitcore {self.shape.name}")
            return self.shape.encode(self.check(value))

        data = handler.generate_schema(_alias(str(self.shape.name)))
        return core_schema.no_info_plain_validator_function(
            read,
            json_schema_input_schema=data,
            serialization=core_schema.plain_serializer_function_ser_schema(
                write, return_schema=data
            ),
        )


def require_seen(event: SeenEvent) -> SeenEvent:
    """Returns the event, or raises `RecordError` if it still needs `seen_by`."""
    if is_unfiltered(event):
        raise RecordError(f"{type(event).__name__} names a face-down card: call seen_by(seat)")
    return event


@functools.cache
def _alias(name: str) -> Any:
    """Returns a type alias for the named definition in spitcore's JSON Schema.

    pydantic defines each alias once, under its name, so each becomes one OpenAPI component.
    """
    title = name.title().replace("_", "")
    alias_type: Any = TypeAliasType  # Type checkers allow this call only at module level.
    return alias_type(title, Annotated[Any, _Definition(json.dumps(_DEFINITIONS[name]))])


class _Definition:
    """An annotation that supplies one schema definition, with each `$ref` replaced by pydantic's.

    pydantic creates a `$ref` only for a type that appears in a core schema. So the core schema of
    this annotation is a tuple of all the types that the definition refers to. It is never used
    to validate, and it serialises data unchanged.
    """

    def __init__(self, text: str) -> None:
        self.text, self.names = text, sorted(set(_REFERENCE.findall(text)))

    def __get_pydantic_core_schema__(self, _kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        aliases = [handler.generate_schema(_alias(name)) for name in self.names]
        return core_schema.tuple_schema(aliases, serialization=core_schema.simple_ser_schema("any"))

    def __get_pydantic_json_schema__(self, field_schema: Any, handler: GetJsonSchemaHandler) -> Any:
        references = [
            json.dumps(each["$ref"]) for each in _references(field_schema["items_schema"], handler)
        ]
        by_name = dict(zip(self.names, references, strict=True))
        return json.loads(_REFERENCE.sub(lambda match: by_name[match[1]], self.text))


def _references(aliases: list[CoreSchema], handler: GetJsonSchemaHandler) -> Any:
    """Returns a `$ref` for each alias.

    The handler inlines the schema that it is passed and uses `$ref` only for nested schemas, so the
    aliases are wrapped in a tuple.
    """
    return handler(core_schema.tuple_schema(aliases)).get("prefixItems", [])
