"""What a host asks its caller to do."""

from typing import Any, TypeAlias, final

import attrs

from spitcore._match.messages import HostMessage
from spitcore._model.quick import quick_new

Connection: TypeAlias = str | int


@final
@attrs.frozen
class Line:
    """A line to add to the match's record, before any later output is sent. It holds secrets."""

    text: str
    """One command's events, with their time if the record keeps times. A `Writer` takes it."""
    version: int
    """The version of the match after it."""


@final
@attrs.frozen
class Send:
    """A message for one connection."""

    connection: Any
    """The string or integer by which it joined."""
    message: HostMessage
    """For a `Client` as it is, or for a socket by way of `to_json`."""


new_line, new_send = quick_new(Line), quick_new(Send)
