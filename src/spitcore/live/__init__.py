"""A live match: all that lies between the rules and a screen. You bring clock and transport."""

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
from spitcore._model.errors import LiveError
from spitcore.live._client import Client, News, relay
from spitcore.live._connections import Send
from spitcore.live._host import Host
from spitcore.live._recorder import Line
from spitcore.live._wire import to_json

__all__ = [
    "Beat",
    "Client",
    "ClientMessage",
    "Hello",
    "Host",
    "HostMessage",
    "Line",
    "LiveError",
    "News",
    "Rejection",
    "Reply",
    "Send",
    "Submit",
    "Update",
    "relay",
    "to_json",
]
