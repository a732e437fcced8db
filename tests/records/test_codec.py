import json
import typing

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Command, Event, Move, Play, Resign, Rules, Seat, Slap, Spit, records
from spitcore.records import RecordError, encode
from spitcore.testing import check_hidden, games, rule_sets
from tests.helpers import SPEED, A, B, card, command, position
from tests.records.mutation import mutated
from tests.records.stored import stored_games

SCHEMA = records.schema()
GAME = position("A: (2c) 6h | Kh; B: Kd; A spit: 3c; centre: 5c | 9s")
PLAY = {"type": "play", "seat": "A", "card": "7h", "centre": 0}
COMMANDS = [Spit(A), Spit(B, 1), Play(A, card("Th"), 7), Move(B, card("2c"), -1), Slap(A, 0)]
COMMANDS += [Resign(A), Resign(B, forfeit=True)]


def validator(name):
    return jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})


def sent(value):
    return json.loads(json.dumps(encode(value)))


def test_a_command_is_plain_json():
    assert encode(Play(A, card("7h"), 0)) == PLAY


def test_every_command_goes_there_and_back():
    assert set(map(type, COMMANDS)) == set(typing.get_args(Command))
    for each in COMMANDS:
        assert records.decode_command(sent(each)) == each
        validator("command").validate(sent(each))


def test_a_commands_defaults_may_be_left_out():
    assert records.decode_command({"type": "spit", "seat": "B"}) == Spit(B)
    assert records.decode_command({"seat": "A", "type": "resign"}) == Resign(A)


def test_every_event_goes_there_and_back_as_each_seat_sees_it():
    kinds = set()
    for game in stored_games():
        for event in game.events:
            kinds.add(type(event))
            for seen in (event, event.seen_by(A), event.seen_by(None)):
                assert records.decode_event(sent(seen)) == seen
    assert kinds == set(typing.get_args(Event))


@given(games(jokers=True), st.sampled_from([*Seat, None]))
@settings(max_examples=40)
def test_a_view_goes_there_and_back_and_names_no_hidden_card(game, seat):
    data = sent(game.view(seat))
    assert records.decode_view(data) == game.view(seat)
    validator("view").validate(data)
    check_hidden(data, game, seat)


def test_a_view_carries_what_a_client_would_need_rules_for():
    data = encode(GAME.view(A))
    assert data["legal_commands"][0] == {**PLAY, "card": "6h"}
    assert (len(data["legal_commands"]), data["stuck"]) == (7, False)
    assert (encode(GAME.view(B))["stuck"], encode(GAME.view(None))["seat"]) == (True, None)


@given(rule_sets(jokers=True))
def test_rules_go_there_and_back(rules):
    assert records.decode_rules(sent(rules)) == rules
    validator("rules").validate(sent(rules))


def test_house_rules_are_optional_keys():
    assert records.decode_rules({"type": "rules", "name": "speed"}) == Rules.speed()


def test_a_refusal_goes_there_and_back():
    refusal = GAME.check(command("A slap 0"))
    assert sent(refusal) == {
        "type": "refusal",
        "code": "wrong_phase",
        "message": refusal.message,
        "facts": {"case": refusal.facts.case},
    }
    assert records.decode_refusal(sent(refusal)) == refusal
    validator("refusal").validate(sent(refusal))


def test_a_refusals_facts_are_written_unless_they_are_declined():
    refusal = GAME.check(command("A play Kh 1"))
    data, bare = encode(refusal), encode(refusal, facts=False)
    facts = {"case": "does_not_fit", "card": "Kh", "on": "9s", "ranks": ["8", "T"], "centre": 1}
    assert (data, "facts" in bare) == (bare | {"facts": facts}, False)
    assert records.decode_refusal(data).facts == refusal.facts


def test_a_game_is_not_for_sending():
    with pytest.raises(TypeError, match="a command, event, view, refusal or rule set"):
        encode(GAME)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({**PLAY, "centre": "3"}, '$.centre: expected an integer, got "3"'),
        ({**PLAY, "centre": True}, "$.centre: expected an integer, got true"),
        ({**PLAY, "centre": 1.5}, "$.centre: expected an integer, got 1.5"),
        ({**PLAY, "centre": (0,)}, "$.centre: expected an integer, got a Python tuple"),
        (
            {**PLAY, "centre": 10**5000},
            "$.centre: expected an integer from -9007199254740991 to 9007199254740991, "
            "got a huge number",
        ),
        ({**PLAY, "card": None}, '$.card: expected a card such as "7h", got null'),
        ({**PLAY, "card": "x" * 99}, f'$.card: expected a card such as "7h", got "{"x" * 40}..."'),
        ({**PLAY, "seat": 0}, '$.seat: expected one of "A", "B", got 0'),
        ({**PLAY, "pile": 0}, '$: unknown key "pile"'),
        ({"type": "slap", "seat": "A"}, '$: missing key "centre"'),
        ({"seat": "A"}, '$: missing key "type"'),
        (
            {**PLAY, "type": "played"},
            '$.type: expected one of "spit", "play", "move", "slap", "resign", got "played"',
        ),
        ({"type": "resign", "seat": "A", "forfeit": 0}, "$.forfeit: expected a boolean, got 0"),
        ([PLAY], "$: expected an object, got an array"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_decoding_is_strict_and_says_where(data, message):
    with pytest.raises(RecordError) as caught:
        records.decode_command(data)
    assert str(caught.value) == message
    if "huge" not in message:
        assert not validator("command").is_valid(data)


def test_a_bad_setting_is_a_record_error():
    with pytest.raises(RecordError, match=r"^\$: hand_size must be from 3 to 10$"):
        records.decode_rules({"type": "rules", "name": "speed", "hand_size": 2})


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["type"], "rules", '$.type: expected "view", got "rules"'),
        (["table"], 7, "$.table: expected an object, got 7"),
        (["table", "scores"], {}, "$.table.scores: expected an array, got an object"),
        (["table", "scores"], [0], "$.table.scores: expected 2 items, got 1"),
        (["table", "sides", 1, "spit", 0], 5, "$.table.sides[1].spit[0]: expected a card"),
        (["table", "sides", 1, "spit", 0], "6h", "$.table: more than one of 6h"),
        (["table", "sides", 1, "spit", 0], "2c", "$.table.sides: these are not the cards"),
        (["table", "sides", 0, "piles", 0, "up", 0], None, "$.table.sides: these are not the"),
        (["rules", "hand_size"], 4, "$.table.sides: the rules have 4 piles"),
        (["table", "phase"], "over", "$.table.outcome: must be set in the phase"),
        (["legal_commands"], [], "$.legal_commands: these are not the commands"),
        (["stuck"], True, "$.stuck: this value contradicts the table"),
    ],
)
def test_a_view_that_cannot_be_is_refused(path, value, message):
    data = place = encode(position("A: 6h; B: Kd; B spit: ...; centre: 5c | 9s", SPEED).view(A))
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    with pytest.raises(RecordError) as caught:
        records.decode_view(data)
    assert str(caught.value).startswith(message)


@pytest.mark.slow
def test_real_matches_keep_to_the_schema():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    anything = jsonschema.Draft202012Validator(SCHEMA)
    for game in stored_games():
        first, *lines = map(json.loads, records.dumps(game).splitlines())
        validator("record_header").validate(first)
        for line in lines:
            anything.validate(line)
    assert not anything.is_valid({**first, "seed": 7})


SAMPLES = [
    (records.decode_command, encode(COMMANDS[2])),
    (records.decode_rules, encode(Rules.classic())),
    (records.decode_refusal, encode(GAME.check(Spit(A)))),
    (records.decode_event, encode(GAME.events[0])),
    (records.decode_view, encode(GAME.view(A))),
]


@given(st.sampled_from(SAMPLES), st.data())
@settings(max_examples=400)
def test_whatever_the_data_only_a_record_error_comes_out(sample, data):
    decode, good = sample
    try:
        value = decode(data.draw(mutated(good)))
    except RecordError:
        return
    assert decode(sent(value)) == value


@pytest.mark.parametrize("name", Rules.NAMES)
def test_a_rule_sets_description_is_in_the_schema(name):
    data = sent(Rules.SETS[name])
    validator("rule_set").validate(data)
    usual = {rule["name"]: rule["usual"] for rule in data["house_rules"]}
    assert records.decode_rules({"type": "rules", "name": name, **usual}) == Rules.named(name)


def test_a_new_key_is_written_only_when_it_is_not_at_its_usual_value():
    usual = {"type": "rules", "alternate_colours": False, "stack_matches": False}
    assert records.encode(Rules.japanese_speed()) == usual | {"name": "japanese_speed"}
    assert records.encode(Rules.japanese_speed(split_colours=False))["split_colours"] is False
    assert records.encode(command("A spit")) == {"type": "spit", "seat": "A", "centre": None}
    assert records.encode(command("A spit 9h"))["card"] == "9h"
