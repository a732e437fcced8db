"""The public API as text: every name, signature, field, enum value and wire name."""

import enum
import importlib
import inspect
import pkgutil
import typing
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs
from json_schema import build_schema

import spitcore


def public_names() -> dict[str, Any]:
    """Everything that a public module exports, by its full name."""
    found = pkgutil.walk_packages(spitcore.__path__, "spitcore.")
    names = ["spitcore", *(module.name for module in found if "._" not in module.name)]
    modules = map(importlib.import_module, names)
    return {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}


def snapshot() -> str:
    lines = [line for name, value in public_names().items() for line in _describe(name, value)]
    for name, definition in build_schema()["$defs"].items():
        required = definition.get("required", ())
        keys = [key + "?" * (key not in required) for key in definition.get("properties", ())]
        lines.append(" ".join([f"wire {name}:", *keys, *definition.get("enum", ())]).strip())
    return "\n".join(lines)


def _describe(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        yield from _describe_class(name, value)
    elif typing.get_origin(value) in (typing.Annotated, dict, Mapping):
        yield name
    elif inspect.isfunction(value):
        yield name + _signature(value)
    else:
        members = (typing.get_origin(member) or member for member in typing.get_args(value))
        yield " ".join([name, *sorted(member.__name__ for member in members)])


def _describe_class(name: str, cls: type) -> Iterator[str]:
    if issubclass(cls, enum.Enum):
        yield from (
            f"{name}.{member.name} = {member.value!r}" for member in cls.__members__.values()
        )
    elif issubclass(cls, Exception):
        yield f"{name} < {' '.join(base.__name__ for base in cls.__bases__)}"
    else:
        yield name
    ours = [base for base in cls.__mro__ if base.__module__.startswith("spitcore")]
    for key in sorted({key for base in ours for key in vars(base)}):
        member = inspect.getattr_static(cls, key)
        constructor = key in ("__init__", "__new__") and _has_own_constructor(cls)
        if isinstance(member, staticmethod | classmethod) or inspect.isfunction(member):
            if constructor or not key.startswith("_"):
                yield f"{name}.{key}{_signature(getattr(cls, key))}"
        elif not key.startswith("_") and not (issubclass(cls, enum.Enum) and key.isupper()):
            yield f"{name}.{key}"


def _has_own_constructor(cls: type) -> bool:
    made_by_python = issubclass(cls, enum.Enum | tuple) or getattr(cls, "_is_protocol", False)
    return attrs.has(cls) or not made_by_python


def _signature(function: Callable[..., object]) -> str:
    """Names, kinds and defaults. Annotations print differently from one Python to the next."""
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
