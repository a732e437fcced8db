"""The JSON shapes of the messages between a host and its clients."""

from typing import Any

import attrs

from spitcore._json.objects import Message, Union
from spitcore._json.shapes import Array, DecodeError, Dictionary, Nullable, Number, Primitive
from spitcore._json.values import (
    COMMAND,
    COUNT,
    EVENT,
    FLAG,
    MOVE,
    REFUSAL,
    SEAT,
    TEXT,
    VIEW,
    pair,
)
from spitcore._match import messages as m
from spitcore._model.rule_sets import Traits

# An id may exceed JavaScript's safe integers, because other clients may use timestamps as ids.
ID = Primitive(int)
_SECONDS = Nullable(Number(0))

_ADDED_TRAITS = {"slaps_pairs": False}
_TRAIT_SHAPES = {f.name: FLAG if f.type is bool else COUNT for f in attrs.fields(Traits)}
_TRAITS = Message(
    Traits,
    None,
    {name: shape for name, shape in _TRAIT_SHAPES.items() if name not in _ADDED_TRAITS},
    {name: _TRAIT_SHAPES[name] for name in _ADDED_TRAITS},
    omit_if_default=_ADDED_TRAITS,
).named("traits")

_REPLY = Message(
    m.Reply, None, {"id": ID, "refusal": Nullable(REFUSAL)}, {"key": Nullable(TEXT)}
).named("reply")


def _build_update(**fields: Any) -> m.Update:
    """Returns a decoded update, or raises `DecodeError` if its fields contradict each other."""
    update = m.Update(**fields)
    first, second = update.taken_by
    if first and first is second:
        raise DecodeError("one seat cannot take both piles", ".taken_by")
    if update.slapped_by and not (first or second):
        raise DecodeError("a slap is always followed by taking a pile", ".taken_by")
    if update.view and (update.view.seat, update.view.version) != (update.seat, update.version):
        raise DecodeError("its seat and version must be those of the update", ".view")
    return update


_UPDATE = Message(
    m.Update,
    "update",
    {
        "events": Array(EVENT, 0, 32),
        "reply": Nullable(_REPLY),
        "present": pair(FLAG),
        "flip_in": _SECONDS,
        "version": COUNT,
        "number": COUNT,
        "clocks": pair(_SECONDS),
        "waiting": FLAG,
        "paused": FLAG,
        "useful_moves": Array(MOVE, 0, 128),
        "taken_by": pair(Nullable(SEAT)),
    },
    {
        "view": VIEW,
        "seat": Nullable(SEAT),
        "resume_in": _SECONDS,
        "unplayed": Nullable(pair(COUNT)),
        "slapped_by": Nullable(SEAT),
        "match_key": TEXT,
        "traits": _TRAITS,
        "fits": Dictionary(TEXT),
        "stream_key": TEXT,
        "moves": Dictionary(TEXT),
        "endgame": SEAT,
    },
    decode_with=_build_update,
)

REJECTION = Message(
    m.Rejection,
    "error",
    {"code": TEXT, "message": TEXT},
    {"id": Nullable(ID), "key": Nullable(TEXT), "stream_key": TEXT, "resuming": FLAG},
    omit_if_default={"resuming": False},
)

_BEAT = Message(m.Beat, "beat", {}, {})

HOST_MESSAGE = Union(_UPDATE, REJECTION, _BEAT).named(
    "host_message", "Any message that a host sends to a client."
)

CLIENT_MESSAGE = Union(
    Message(
        m.Submit,
        "command",
        {"id": ID, "seen_version": COUNT, "command": COMMAND},
        {"key": Nullable(TEXT), "sequence": Nullable(ID), "match_key": Nullable(TEXT)},
    ).named("command_message"),
    Message(
        m.Hello,
        "hello",
        {},
        {
            "events_only": FLAG,
            "silence": Nullable(Number(*m.SILENCE_RANGE)),
            "stream_key": Nullable(TEXT),
        },
    ),
    _BEAT,
).named("client_message", "Any message that a client sends to a host.")
