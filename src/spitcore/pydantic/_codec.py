"""Handing pydantic's work on a field to one of our shapes."""

import functools
import json
import re
import typing
from collections.abc import Callable
from typing import Annotated, Any

from typing_extensions import TypeAliasType

from spitcore._json.shapes import Shape
from spitcore.records import RecordError, schema

try:
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
    from pydantic_core import CoreSchema, PydanticCustomError, core_schema
except ModuleNotFoundError as error:
    error.add_note("spitcore.pydantic needs pydantic: install spitcore with its `pydantic` extra")
    raise

_DEFINITIONS = schema()["$defs"]
_REFERENCE = re.compile(r'"#/\$defs/(\w+)"')


class Codec:
    """An annotation by which a field is read, written and described as a shape is."""

    def __init__(self, shape: Shape, write: Callable[[Any], object] | None = None) -> None:
        self.shape, self.write = shape, write or shape.encode

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        classes = tuple(typing.get_origin(each) or each for each in typing.get_args(kind) or [kind])

        def read(data: object) -> object:
            try:
                return data if isinstance(data, classes) else self.shape.read(data)
            except RecordError as error:
                reason = {"reason": error.reason.removeprefix("$: ")}
                raise PydanticCustomError("spitcore", "{reason}", reason) from None

        return core_schema.no_info_plain_validator_function(
            read,
            json_schema_input_schema=handler.generate_schema(_alias(str(self.shape.name))),
            serialization=core_schema.plain_serializer_function_ser_schema(self.write),
        )

    def __get_pydantic_json_schema__(self, own: Any, handler: GetJsonSchemaHandler) -> Any:
        return _references([own["json_schema_input_schema"]], handler)[0]


@functools.cache
def _alias(name: str) -> Any:
    """A type that stands for one of our definitions.

    pydantic defines an alias once, under its name, so OpenAPI gets a component for each.
    """
    title = name.title().replace("_", "")
    make: Any = TypeAliasType  # Type checkers allow it only at the top of a module.
    return make(title, Annotated[Any, _Definition(json.dumps(_DEFINITIONS[name]))])


class _Definition:
    """An annotation that gives a definition, with pydantic's references in the place of ours.

    pydantic makes those only for the types that it has met, so this poses as a tuple of them.
    """

    def __init__(self, text: str) -> None:
        self.text, self.names = text, sorted(set(_REFERENCE.findall(text)))

    def __get_pydantic_core_schema__(self, _kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.tuple_schema([handler.generate_schema(_alias(n)) for n in self.names])

    def __get_pydantic_json_schema__(self, own: Any, handler: GetJsonSchemaHandler) -> Any:
        theirs = [json.dumps(each["$ref"]) for each in _references(own["items_schema"], handler)]
        by_name = dict(zip(self.names, theirs, strict=True))
        return json.loads(_REFERENCE.sub(lambda found: by_name[found[1]], self.text))


def _references(aliases: list[CoreSchema], handler: GetJsonSchemaHandler) -> Any:
    """A `$ref` for each. The handler spells out what it is given, and refers to what is inside."""
    return handler(core_schema.tuple_schema(aliases)).get("prefixItems", [])
