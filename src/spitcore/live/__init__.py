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
from spitcore.live._client import Client, News
from spitcore.live._errors import LiveError
from spitcore.live._host import Host
from spitcore.live._outputs import Line, Send
from spitcore.live._relay import relay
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
