"""Builds the JSON Schema for values, records and messages from the shapes that the codec uses."""

from json_schema import constraints
from json_schema.constraints import Schema
from json_schema.docstrings import description_of, field_descriptions
from spitcore._json import shapes
from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._json.objects import Message, Object, Union
from spitcore._json.record_lines import HEADER, LINE, TIMED_LINE, _Seed
from spitcore._json.shapes import Shape
from spitcore._json.values import COMMAND, EVENT, REFUSAL, RULE_SET, RULES, VIEW

_TYPES = {bool: "boolean", str: "string", int: "integer"}
_CONSTRAINTS = {
    "rules": constraints.rules(),
    "view": constraints.view(),
    "record_header": constraints.header(),
    "command_message": constraints.submit(),
}


def build_schema() -> Schema:
    """Returns the JSON Schema, which `generate.py` saves as `records/schema.json`."""
    definitions: Schema = {}
    values = COMMAND, EVENT, VIEW, REFUSAL, RULES
    others = HEADER, LINE, TIMED_LINE, CLIENT_MESSAGE, HOST_MESSAGE, RULE_SET
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "spitcore",
        "anyOf": [_schema(shape, definitions) for shape in (*values, *others)],
        "$defs": definitions,
    }


def _schema(shape: Shape, definitions: Schema) -> Schema:
    """Returns a shape's JSON Schema, which is a `$ref` if the shape has a name.

    Adds every named shape that it meets, including this one, to `definitions`.
    """
    definition = _describe(shape, definitions)
    if shape.name is None:
        return definition
    definitions[shape.name] = {"description": description_of(shape.description), **definition}
    return {"$ref": f"#/$defs/{shape.name}"}


def _describe(shape: Shape, definitions: Schema) -> Schema:
    """Returns a shape's JSON Schema in full, never as a `$ref`."""
    match shape:
        case shapes.Integer():
            return {"type": "integer", "minimum": shape.minimum, "maximum": shape.maximum}
        case shapes.Number():
            return {"type": "number", "minimum": shape.minimum, "maximum": shape.maximum}
        case shapes.Primitive():
            return {"type": _TYPES[shape.kind]}
        case shapes.Choice():
            return {"enum": list(shape.values)}
        case shapes.Nullable():
            return {"anyOf": [_schema(shape.shape, definitions), {"type": "null"}]}
        case shapes.Either():
            return {"anyOf": [_schema(each, definitions) for each in shape.shapes.values()]}
        case shapes.Array():
            lengths = {"minItems": shape.minimum, "maxItems": shape.maximum}
            return {"type": "array", "items": _schema(shape.item, definitions), **lengths}
        case shapes.Dictionary():
            return {"type": "object", "additionalProperties": _schema(shape.item, definitions)}
        case Union():
            return {"oneOf": [_schema(member, definitions) for member in shape.by_tag.values()]}
        case Object():
            return _describe_object(shape, definitions)
        case _Seed():
            return {"type": "string", "pattern": f"^{shape.PATTERN}$"}
    raise TypeError(f"there is no JSON Schema for the shape {type(shape).__name__}")


def _describe_object(shape: Object, definitions: Schema) -> Schema:
    properties: Schema = {key: {"const": tag} for key, tag in shape.tag_entry.items()}
    fields = field_descriptions(shape.description) if isinstance(shape.description, type) else {}
    descriptions = {**fields, **shape.key_descriptions}
    for key, field in shape.fields.items():
        part = _schema(field, definitions)
        # Code generators duplicate a type whose `$ref` has a description, unless it is wrapped.
        wrapped = {"allOf": [part]} if field.name else part
        properties[key] = {"description": description_of(descriptions[key])} | wrapped
    return {
        "type": "object",
        "properties": properties,
        "required": list(shape.required),
        **({} if isinstance(shape, Message) else {"additionalProperties": False}),
        **_CONSTRAINTS.get(shape.name or "", {}),
    }
