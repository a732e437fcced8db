"""Fast constructors for the frozen values that the engine creates on every step.

A frozen attrs class sets each field through a call to `object.__setattr__`, which is slow. For
`Pile`, `quick_new` generates this function instead:

    def build(down, up):
        value = Draft()          # a subclass of Pile that allows assignment
        value.down = down
        value.up = up
        value.__class__ = Frozen # from here on it is an ordinary Pile
        return value

A generated function runs no validators and computes no derived fields. docs/performance.md has the
measured speed-up.
"""

import itertools
import linecache
from collections.abc import Callable
from typing import Any, TypeVar, cast

import attrs

T = TypeVar("T")

_file_numbers = itertools.count(1)


def quick_new(cls: type[T], *slots: str) -> Callable[..., T]:
    """Returns a fast constructor for `cls`, whose arguments are every field and then `slots`."""
    names = [*attrs.fields_dict(cast(Any, cls)), *slots]
    return _builder(cls, names, {name: name for name in names})


def quick_evolve(cls: type[T], *changed: str) -> Callable[..., T]:
    """Returns a fast function that copies an instance of `cls` with some fields replaced.

    The function takes the instance, and then a new value for each field named in `changed`.
    """
    copied = {name: f"old.{name}" for name in attrs.fields_dict(cast(Any, cls))}
    return _builder(cls, ["old", *changed], copied | {name: name for name in changed})


def _builder(cls: type[T], parameters: list[str], sources: dict[str, str]) -> Callable[..., T]:
    lines = [
        f"def build({', '.join(parameters)}):",
        "value = Draft()",
        *(f"value.{name} = {source}" for name, source in sources.items()),
        "value.__class__ = Frozen",
        "return value",
    ]
    hooks = "__new__", "__init__", "__setattr__", "__delattr__"
    default_hooks = {name: getattr(object, name) for name in hooks}
    scope = {"Draft": type("Draft", (cls,), {"__slots__": (), **default_hooks}), "Frozen": cls}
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
