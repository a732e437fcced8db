"""The schema says what the decoders do, and explains itself."""

import json
import re

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Rules, RulesError, records
from spitcore._json.messages import CLIENT_MESSAGE
from spitcore._json.record_lines import HEADER
from spitcore.live import Hello, Submit, to_json
from spitcore.records import Record, RecordError, encode
from spitcore.records._reading import read_header
from tests.helpers import SPEED, A, after, command, position
from tests.records.mutation import mutated, slots

DEFINITIONS = records.schema()["$defs"]
GAME = position("A: (2c) 6h | Kh; B: Kd; A spit: 3c; centre: 5c | 9s")

# docs/formats.md lists these.
BEYOND_THE_SCHEMA = re.compile(
    r"expected an integer, got -?\d+\.\d|at most 20 cards in all|more than one of|are hidden where"
    r"|missing [A2-9TJQK]|not the cards that this seat sees|the rules have \d+ piles"
    r"|not the commands that the table allows|contradicts the table"
)


def check_agreement(name, decode, data):
    schema = {"$ref": f"#/$defs/{name}", "$defs": DEFINITIONS}
    is_valid = jsonschema.Draft202012Validator(schema).is_valid(data)
    try:
        decode(data)
        fault = None
    except RecordError as error:
        fault = str(error)
    assert is_valid if fault is None else not is_valid or BEYOND_THE_SCHEMA.search(fault), fault


NUMBERS = st.integers(-1, 23) | st.sampled_from([0, 25, 10**6, 10**6 + 1])
VALUES = {
    "flag": st.booleans(),
    "number": NUMBERS,
    "sizes": st.lists(st.sampled_from([1, 1, 1, 1, 2, 0, 18, 19]), min_size=2, max_size=11)
    | st.sampled_from([[*Rules.named(name).piles] for name in Rules.NAMES]),
}


@pytest.mark.slow
@given(st.sampled_from([*Rules.NAMES, "speed", "speed"]), st.data())
@settings(max_examples=max(700, settings().max_examples))
def test_the_schema_and_the_decoder_take_the_same_rules(name, data):
    taken = st.sampled_from(Rules.SETS[name].house_rules)
    rules = data.draw(st.lists(taken, max_size=3))
    rules += data.draw(st.lists(st.sampled_from([*Rules.HOUSE_RULES.values()]), max_size=1))
    settings = {rule.name: data.draw(VALUES[rule.kind]) for rule in rules}
    check_agreement("rules", records.decode_rules, {"type": "rules", "name": name, **settings})


@pytest.mark.parametrize("name", Rules.NAMES)
def test_they_agree_on_a_house_rule_that_needs_another(name):
    for needed in ({}, {"stack_matches": True}, {"stack_matches": False}):
        data = {"type": "rules", "name": name, "stack_before_flip": True, **needed}
        check_agreement("rules", records.decode_rules, data)


def test_they_agree_on_every_hand_with_its_draw_pile_and_piles():
    for hand in ({}, *({"hand_size": size} for size in range(2, 12))):
        others = [{}, *({"draw_size": n} for n in range(11, 21))]
        for other in [*others, *({"draw_size": 0, "piles": [1] * n} for n in (4, 5, 10))]:
            data = {"type": "rules", "name": "speed", **hand, **other}
            check_agreement("rules", records.decode_rules, data)


def header_keys(data):
    """The header's own keys. Whether its events keep to the rules is no matter of shape."""
    HEADER.read(data)
    try:
        read_header(data | {"events": HEADER_DATA["events"], "revision": 1})
    except ValueError as error:
        raise RecordError(str(error)) from None


HEADER_DATA = json.loads(records.header(Record(GAME, ("Ann", None), {"a": "b"})))
SAMPLES = [
    ("command", records.decode_command, encode(command("A spit 1"))),
    ("refusal", records.decode_refusal, encode(GAME.check(command("A play Kh 0")), facts=True)),
    ("event", records.decode_event, encode(after(GAME, "A resign").events[-1])),
    ("view", records.decode_view, encode(position("A: 6h; centre: 5c; B: Kd", SPEED).view(A))),
    ("client_message", CLIENT_MESSAGE.read, json.loads(to_json(Hello(True, 5)))),
    (
        "client_message",
        CLIENT_MESSAGE.read,
        json.loads(to_json(Submit(command("A spit"), 1, 2, "k", 3))),
    ),
]


@given(st.sampled_from(SAMPLES), st.data())
@settings(max_examples=max(400, settings().max_examples))
def test_the_schema_and_the_decoders_take_the_same_data(sample, data):
    name, decode, good = sample
    check_agreement(name, decode, data.draw(mutated(good)))


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"format": 1},
        {"names": ["x" * 101, None]},
        {"tags": dict.fromkeys(map(str, range(101)), "")},
    ],
    ids=["good", "format", "name", "tags"],
)
def test_they_agree_on_a_headers_names_and_tags(change):
    check_agreement("record_header", header_keys, HEADER_DATA | change)


@pytest.mark.parametrize(
    "change", [{"phase": "over"}, {"outcome": {"winner": "A", "reason": "resigned"}}]
)
def test_they_agree_that_only_a_finished_match_has_an_outcome(change):
    data = encode(GAME.view(None))
    check_agreement("view", records.decode_view, data | {"table": data["table"] | change})


def test_a_bad_setting_is_the_cause_of_the_decoders_error():
    with pytest.raises(RecordError) as caught:
        records.decode_event(encode(GAME.events[0]) | {"rules": encode(SPEED) | {"hand_size": -1}})
    assert isinstance(caught.value.__cause__, RulesError)
    assert (caught.value.__cause__.setting, caught.value.__cause__.least) == ("hand_size", 3)


def test_every_definition_and_key_has_a_description_from_its_docstring():
    for name, definition in DEFINITIONS.items():
        keys = [each for key, each in definition.get("properties", {}).items() if key != "type"]
        assert all(each["description"] for each in (definition, *keys)), name
    assert (
        DEFINITIONS["played"]["properties"]["pile"]["description"]
        == "The index of the pile that the card came from."
    )
    assert "`over`: The match has ended." in DEFINITIONS["phase"]["description"]
    texts = [parent[key] for parent, key in slots(DEFINITIONS) if key == "description"]
    assert not re.search(r"`None`|\]\(|>>>", str(texts))
