"""A record's text, as JSON data line by line, within the limits."""

import itertools
import json
import re
from collections.abc import Iterator

from spitcore.records import _limits
from spitcore.records._errors import RecordError
from spitcore.records._parsing import parse
from spitcore.records._usual_lines import recognise

_MARK = re.compile(r"[^\s\ufeff]")
# A line from its first mark on. One search for that passes over any number of blank lines.
_CONTENT = re.compile(_MARK.pattern + r"[^\r\n]*")


class Lines:
    """The JSON values in a text. Where a crash has lost a newline, two of them share a line.

    After the first, a `UsualLine` may stand for a value.
    """

    def __init__(self, text: str, *, recover: bool) -> None:
        self.text, self.recover = text, recover
        self.start = 0
        """Where the latest line begins."""
        self.end = 0
        """Where the latest whole value ends."""

    @property
    def number(self) -> int:
        """The number of the latest line, from 1."""
        before = self.text[: self.start]
        return 1 + before.count("\n") + before.count("\r") - before.count("\r\n")

    def __iter__(self) -> Iterator[object]:
        # A crash can leave zeros where the last blocks were to go.
        stop = len(self.text.rstrip("\0 \t\r\n"))
        for content in _CONTENT.finditer(self.text, 0, stop):
            if self.end and (usual := recognise(content[0])):
                self.start, self.end = content.span()
                yield usual
                continue
            try:
                yield from self._values_in(content[0], content.start())
            except json.JSONDecodeError as error:
                is_last = not _CONTENT.search(self.text, content.end(), stop)
                if not is_last or _depths(content[0])[-1] <= 0:
                    raise RecordError(self._not_json(error, content.start())) from None
                self._end_cut_short()
        if (zeros := self.text.find("\0", stop)) >= 0:
            self.start = zeros
            self._end_cut_short()

    def _values_in(self, line: str, offset: int) -> Iterator[object]:
        self.start, end = offset, 0
        _check_limits(line)
        while end < len(line) and (mark := _MARK.search(line, end)):
            data, end = parse(line, mark.start())
            self.end = offset + end
            yield data

    def _end_cut_short(self) -> None:
        if not self.end:
            raise RecordError("the header is cut short, or this is no record")
        if not self.recover:
            raise RecordError(
                "the last line is cut short, as by a crash; recover=True loads all that came before"
            )

    def _not_json(self, error: json.JSONDecodeError, offset: int) -> str:
        line_break = max(self.text.rfind(mark, 0, offset) for mark in "\r\n")
        hint = "" if self.end else "; a record is UTF-8 text with one JSON value on each line"
        return f"not JSON at column {offset + error.pos - line_break} ({error.msg}){hint}"


def _check_limits(line: str) -> None:
    if len(line) > _limits.LONGEST_LINE:
        raise RecordError(f"a line holds at most {_limits.LONGEST_LINE:,} characters")
    deepest = _limits.DEEPEST_NESTING
    if line.count("[") + line.count("{") > deepest and max(_depths(line)) > deepest:
        raise RecordError(f"brackets nest at most {deepest} deep")


def _depths(text: str) -> list[int]:
    """How many brackets are open after each one that is outside a string."""
    text = re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
    return list(itertools.accumulate(steps, initial=0))
