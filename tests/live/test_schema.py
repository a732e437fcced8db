import json

import jsonschema
import pytest

from spitcore import records
from spitcore.live import Beat, Hello, Submit, to_json
from spitcore.live._wire import read_host_message
from tests.helpers import command
from tests.live.table import OPENING, Table


def validator(name):
    return jsonschema.Draft202012Validator(
        {"$defs": records.schema()["$defs"], "$ref": f"#/$defs/{name}"}
    )


def test_what_a_host_sends_is_in_the_schema_and_is_read_back_the_same():
    table = Table(OPENING, joined="B", countdown=1, time_limit=9).join("A").join("w")
    table.lag(A=0).say("A", Hello(True, 3)).say("A", "?").give("A spit", key="k", sequence=1).give(
        "B spit"
    )
    table.at(1).give("A play Kc 0").do("pause").give("A slap 0").do("resume").at(99)
    messages = table.take("A") + table.take("w")
    assert {type(each).__name__ for each in messages} == {"Update", "Rejection", "Beat"}
    for message in messages:
        validator("host_message").validate(json.loads(to_json(message)))
        assert read_host_message(to_json(message)) == message


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (Beat(), '{"type":"beat"}'),
        (Hello(), '{"type":"hello","events_only":false}'),
        (Hello(True, 6), '{"type":"hello","events_only":true,"silence":6.0}'),
        (
            Submit(command("B slap 1"), 40, 2, "k", 3),
            '{"type":"command","id":2,"seen_version":40,'
            '"command":{"type":"slap","seat":"B","centre":1},"key":"k","sequence":3}',
        ),
    ],
)
def test_what_a_client_sends_is_in_the_schema(message, text):
    assert to_json(message) == text
    validator("client_message").validate(json.loads(text))
    assert not validator("client_message").is_valid(json.loads(text) | {"type": "update"})


def test_a_reply_to_a_command_with_no_key_has_no_other_keys_than_id_and_refusal():
    update = Table(OPENING).give("A spit", id=4).latest["A"]
    assert json.loads(to_json(update))["reply"] == {"id": 4, "refusal": None}


def test_a_refusal_has_its_facts_even_if_it_is_a_cached_answer():
    table = Table(OPENING).join("A2")
    for name in ("A", "A2"):
        table.give("A play Kc 0", by=name, key="k", sequence=1)
        refusal = json.loads(to_json(table.latest[name]))["reply"]["refusal"]
        assert refusal["facts"] == {"case": "wrong_phase.spit"}
