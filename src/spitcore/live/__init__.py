"""Runs a match in real time, locally or over a network.

A `Host` owns the game, and a `Client` follows it for one player. Neither does any I/O or reads a
clock: you pass in the time, and carry the messages between them. A `LocalMatch` does both for a
game within one program.
"""

from spitcore._match.messages import (
    Beat,
    ClientMessage,
    Hello,
    HostMessage,
    Rejection,
    Reply,
    Submit,
    Update,
)
from spitcore._match.status import Status
from spitcore._model.errors import LiveError
from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.live._bots import Bots
from spitcore.live._client import Client
from spitcore.live._connections import Connection, Send
from spitcore.live._host import Host
from spitcore.live._local_match import LocalMatch
from spitcore.live._motions import Motion
from spitcore.live._news import News
from spitcore.live._recorder import Line
from spitcore.live._relay import relay
from spitcore.live._wire import to_json

__all__ = [
    "Beat",
    "Bots",
    "Client",
    "ClientMessage",
    "Connection",
    "Hello",
    "Host",
    "HostMessage",
    "Line",
    "LiveError",
    "LocalMatch",
    "Motion",
    "News",
    "Rejection",
    "Reply",
    "Send",
    "Status",
    "Submit",
    "Update",
    "relay",
    "to_json",
]
_explain_fields(globals())
