"""Generates small functions as source code and compiles them, as attrs does for `__init__`.

Looping over an object's fields at run time costs several times as much as encoding them. So each
shape generates its part of a function that has no such loop. The encoder for a `Slap` is:

    def function(value):
        data = {"type": "slap", "seat": _0[value.seat], "centre": value.centre}
        return data

where `_0` is `{Seat.A: "A", Seat.B: "B"}`. The source code is built only from the shapes, and
never from the data being encoded or decoded.
"""

from collections.abc import Callable
from typing import Any

from spitcore._model.quick import compile_function


class FunctionBuilder:
    """Collects the values that one generated function refers to, and compiles the function."""

    def __init__(self) -> None:
        self._scope: dict[str, object] = {}

    def bind(self, value: object) -> str:
        """Adds a value to the function's scope, and returns the name that refers to it."""
        name = f"_{len(self._scope)}"
        self._scope[name] = value
        return name

    def new_variable(self) -> str:
        """Returns a variable name that is not yet used in the function."""
        return self.bind(None)

    def compile(self, parameter: str, *lines: str) -> Callable[[Any], Any]:
        """Returns a compiled function with one parameter and `lines` as its body."""
        return compile_function("function", [f"def function({parameter}):", *lines], self._scope)
