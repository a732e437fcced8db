"""The wire format of a live match's messages, for the codec and the schema alike."""

import attrs

from spitcore._match import messages as m
from spitcore._model.rule_sets import Traits
from spitcore.records import _constraints
from spitcore.records._description import (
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
from spitcore.records._objects import Message, Union
from spitcore.records._shapes import Array, Lookup, Number, OrNull, Plain

# Not held to what JavaScript can count: a client in another language may use its clock for ids.
ID = Plain(int)
_SECONDS = OrNull(Number(0))

_TRAITS = Message(
    Traits, None, {}, {f.name: FLAG if f.type is bool else COUNT for f in attrs.fields(Traits)}
).named("traits")

_REPLY = Message(
    m.Reply, None, {"id": ID, "refusal": OrNull(REFUSAL)}, {"key": OrNull(TEXT)}
).named("reply")

_UPDATE = Message(
    m.Update,
    "update",
    {
        "events": Array(EVENT, 0, 32),
        "reply": OrNull(_REPLY),
        "present": pair(FLAG),
        "flip_in": _SECONDS,
        "forfeit_in": _SECONDS,
    },
    {
        "view": VIEW,
        "seat": OrNull(SEAT),
        "version": COUNT,
        "number": COUNT,
        "clocks": pair(_SECONDS),
        "waiting": FLAG,
        "paused": FLAG,
        "resume_in": _SECONDS,
        "useful_moves": Array(MOVE, 0, 128),
        "unplayed": OrNull(pair(COUNT)),
        "slapped_by": OrNull(SEAT),
        "taken_by": pair(OrNull(SEAT)),
        "match_key": TEXT,
        "traits": _TRAITS,
        "fits": Lookup(TEXT),
    },
)

REJECTION = Message(
    m.Rejection, "error", {"code": TEXT, "message": TEXT}, {"id": OrNull(ID), "key": OrNull(TEXT)}
)

_BEAT = Message(m.Beat, "beat", {}, {})

HOST_MESSAGE = Union(_UPDATE, REJECTION, _BEAT).named("host_message", "Anything that a host sends.")

CLIENT_MESSAGE = Union(
    Message(
        m.Submit,
        "command",
        {"id": ID, "seen_version": COUNT, "command": COMMAND},
        {"key": OrNull(TEXT), "sequence": OrNull(ID)},
        constraints=_constraints.submit,
    ).named("command_message"),
    Message(
        m.Hello,
        "hello",
        {},
        {"events_only": FLAG, "silence": OrNull(Number(*m.SILENCES)), "facts": FLAG},
        added={"facts": False},
    ),
    _BEAT,
).named("client_message", "Anything that a client sends.")
