"""Writing a small function as text, and compiling it, as attrs does for an `__init__`.

A loop over an object's description costs several times as much as the work that it does. So each
shape writes its part of a function with no such loop. For a slap, the encoder comes out as:

    def function(value):
        data = {"type": "slap", "seat": _0[value.seat], "centre": value.centre}
        return data

where `_0` is `{Seat.A: "A", Seat.B: "B"}`. The text comes from the descriptions alone, and
never from data.
"""

from collections.abc import Callable
from typing import Any

from spitcore._model.quick import compile_function


class FunctionBuilder:
    """The values that one function's text refers to."""

    def __init__(self) -> None:
        self._scope: dict[str, object] = {}

    def name(self, value: object) -> str:
        """A name by which the text can use the value."""
        name = f"_{len(self._scope)}"
        self._scope[name] = value
        return name

    def variable(self) -> str:
        """A name that nothing else in the text has."""
        return self.name(None)

    def function(self, parameter: str, *lines: str) -> Callable[[Any], Any]:
        """The function of one parameter that has these lines for its body."""
        return compile_function("function", [f"def function({parameter}):", *lines], self._scope)
