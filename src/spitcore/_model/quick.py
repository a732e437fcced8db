"""Quicker ways to make the frozen values that every step builds.

A frozen attrs class sets each field through a call to `object.__setattr__`. For `Pile`, the
function that `quick_new` makes is instead:

    def build(down, up):
        value = Draft()          # a subclass of Pile that allows assignment
        value.down = down
        value.up = up
        value.__class__ = Frozen # from here on it is a Pile like any other
        return value

It checks nothing and works nothing out. docs/performance.md gives the measured gain.
"""

import itertools
import linecache
from collections.abc import Callable
from typing import Any, TypeVar, cast

import attrs

T = TypeVar("T")

_file_numbers = itertools.count(1)


def quick_new(cls: type[T], *slots: str) -> Callable[..., T]:
    """A function of every field, and then of these other slots, that makes the value."""
    names = [*attrs.fields_dict(cast(Any, cls)), *slots]
    return _builder(cls, names, {name: name for name in names})


def quick_evolve(cls: type[T], *changed: str) -> Callable[..., T]:
    """A function of a value, and then of these fields, that makes a copy with them changed."""
    kept = {name: f"old.{name}" for name in attrs.fields_dict(cast(Any, cls))}
    return _builder(cls, ["old", *changed], kept | {name: name for name in changed})


def _builder(cls: type[T], parameters: list[str], sources: dict[str, str]) -> Callable[..., T]:
    lines = [
        f"def build({', '.join(parameters)}):",
        "value = Draft()",
        *(f"value.{name} = {source}" for name, source in sources.items()),
        "value.__class__ = Frozen",
        "return value",
    ]
    hooks = "__new__", "__init__", "__setattr__", "__delattr__"
    thawed = {name: getattr(object, name) for name in hooks}
    scope = {"Draft": type("Draft", (cls,), {"__slots__": (), **thawed}), "Frozen": cls}
    return compile_function("build", lines, scope)


def compile_function(name: str, lines: list[str], scope: dict[str, Any]) -> Callable[..., Any]:
    """Compiles a `def` line and its unindented body, and returns the function called `name`.

    The source is registered with `linecache`, so that tracebacks and debuggers can show it.
    """
    source = "\n    ".join(lines) + "\n"
    filename = f"<spitcore generated {name} {next(_file_numbers)}>"
    # `linecache.checkcache` keeps an entry whose modification time is None.
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    exec(compile(source, filename, "exec"), scope)
    return cast(Callable[..., Any], scope[name])
