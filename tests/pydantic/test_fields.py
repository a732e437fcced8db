import importlib
import json
import sys
from typing import Annotated

import jsonschema
import pydantic
import pytest
from pydantic_core import PydanticSerializationError

from spitcore import Dealt, Game, MatchStarted, Reshuffled, Rules, records
from spitcore import pydantic as fields
from spitcore.live import Hello, Rejection
from tests.helpers import SPEED, A, B, card, command, position
from tests.records.stored import STORED

GAME = Game.new(SPEED, seed=1)
REFUSAL = GAME.check(command("A slap 0"))
VALUES = {
    "Seat": (A, "A"),
    "Card": (card("Th"), "Th"),
    "Rules": (SPEED, records.encode(SPEED)),
    "Command": (command("B slap 1"), {"type": "slap", "seat": "B", "centre": 1}),
    "SeenEvent": (GAME.events[0].seen_by(B), records.encode(GAME.events[0].seen_by(B))),
    "View": (GAME.view(B), records.encode(GAME.view(B))),
    "Refusal": (
        REFUSAL,
        {
            "type": "refusal",
            "code": "wrong_phase",
            "message": REFUSAL.message,
            "facts": {"case": REFUSAL.facts.case},
        },
    ),
    "ClientMessage": (Hello(), {"type": "hello", "events_only": False}),
    "HostMessage": (Rejection("a", "b"), {"type": "error", "code": "a", "message": "b"}),
}


@pytest.mark.parametrize("name", fields.__all__)
def test_a_field_reads_and_writes_exactly_our_json_and_has_its_schema(name):
    value, data = VALUES[name]
    kind = getattr(fields, name)
    model = pydantic.create_model("Model", one=(kind, ...), more=(list[kind | None], ...))
    made, plain = model(one=value, more=[data, None]), {"one": data, "more": [data, None]}
    assert (made.one, made.more) == (value, [value, None])
    assert made.model_dump() == json.loads(made.model_dump_json()) == plain
    assert model.model_validate_json(json.dumps(plain), strict=True) == made
    for mode in ("validation", "serialization"):
        validator = jsonschema.Draft202012Validator(model.model_json_schema(mode=mode))
        assert validator.is_valid(plain)
        assert not validator.is_valid(plain | {"one": 0})


class Order(pydantic.BaseModel):
    seat: fields.Seat
    commands: list[fields.Command]


def test_bad_data_gives_ordinary_validation_errors():
    play = {"type": "play", "seat": "A", "card": "{7h}", "centre": 0}
    with pytest.raises(pydantic.ValidationError) as caught:
        Order(seat=0, commands=[command("A spit"), play, GAME.view(A)])
    assert [(each["loc"], each["msg"]) for each in caught.value.errors()] == [
        (("seat",), 'expected one of "A", "B", got 0'),
        (("commands", 1), '$.card: expected a card such as "7h", got "{7h}"'),
        (("commands", 2), "expected an object, got a Python View"),
    ]


def test_without_pydantic_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic", None)
    monkeypatch.delitem(sys.modules, "spitcore.pydantic._codec")
    with pytest.raises(ModuleNotFoundError, match="`pydantic` extra"):
        importlib.import_module("spitcore.pydantic._codec")


@pytest.mark.parametrize("name", fields.__all__)
def test_validators_keep_the_fields_json_and_schema(name):
    kind, (value, data) = getattr(fields, name), VALUES[name]

    class Model(pydantic.BaseModel):
        plain: kind
        before: Annotated[kind, pydantic.BeforeValidator(lambda given: given)]
        after: Annotated[kind, pydantic.AfterValidator(lambda given: given)]
        wrap: Annotated[kind, pydantic.WrapValidator(lambda given, inner: inner(given))]
        method: kind

        @pydantic.field_validator("method")
        @classmethod
        def check(cls, given):
            return given

    made = Model(**dict.fromkeys(Model.model_fields, data))
    assert [each for _, each in made] == [value] * 5
    assert [*made.model_dump().values()] == [data] * 5
    for mode in ("validation", "serialization"):
        properties = Model.model_json_schema(mode=mode)["properties"]
        assert [each["$ref"] for each in properties.values()] == [properties["plain"]["$ref"]] * 5


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        (fields.Seat | int, 1, b"1"),
        (fields.Seat | int, B, b'"B"'),
        (fields.Seat | bool, False, b"false"),
        (fields.Card | int, 3, b"3"),
        (fields.Command | fields.Card, card("7h"), b'"7h"'),
    ],
)
def test_a_union_writes_each_value_with_its_own_member(kind, value, text):
    assert pydantic.TypeAdapter(kind).dump_json(value) == text


SEEN_EVENT = pydantic.TypeAdapter(fields.SeenEvent)
BOTH_HANDS = (GAME.view(A).table.sides[A], GAME.view(B).table.sides[B])


@pytest.mark.parametrize(
    "event",
    [
        Game.new(seed=1).events[0],
        MatchStarted(SPEED, GAME.table),
        Dealt(2, Game.new(seed=1).table.sides),
        Dealt(2, BOTH_HANDS, private_hands=True),
        Reshuffled(A, (None, card("7h"))),
    ],
    ids=["first deal", "first deal of Speed", "later deal", "both hands", "reshuffle"],
)
def test_an_event_that_names_a_face_down_card_is_neither_read_nor_written(event):
    words = r"names a face-down card: call seen_by\(seat\)"
    for given in (event, records.encode(event)):
        with pytest.raises(pydantic.ValidationError, match=words):
            SEEN_EVENT.validate_python(given)
    for dump in (SEEN_EVENT.dump_python, SEEN_EVENT.dump_json):
        with pytest.raises(PydanticSerializationError, match=words):
            dump(event)


@pytest.mark.parametrize("name", ["classic", "speed", "speed_house_rules", "japanese_speed"])
@pytest.mark.parametrize("viewer", [A, B, None])
def test_whatever_seen_by_returns_is_read_and_written(name, viewer):
    for event in records.load(STORED[name]).events:
        seen = SEEN_EVENT.validate_python(event.seen_by(viewer))
        assert SEEN_EVENT.validate_json(SEEN_EVENT.dump_json(seen)) == event.seen_by(viewer)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (
            position("A: 6h | Kc | Kd | Kh | Ks; A draw: 2d; B: 8d; centre: 5c | 9s", SPEED),
            "play 6h 0",
        ),
        (position("A: 3h | 9d; B: Ks; centre: Jh | 7s", Rules.japanese_speed()), "spit 9d"),
    ],
    ids=["drawn", "called"],
)
def test_a_card_that_one_seat_may_see_needs_seen_by_too(game, text):
    event = game.apply(command(f"A {text}")).events[-1]
    with pytest.raises(pydantic.ValidationError, match="call seen_by"):
        SEEN_EVENT.validate_python(event)
    assert SEEN_EVENT.validate_json(SEEN_EVENT.dump_json(event.seen_by(A))) == event
