"""A client and a restored host can tell one match, and one run of a host, from another."""

import json

import attrs
import pytest

from spitcore import Game, Resign, Rules, Spit, records
from spitcore.live import Client, Host, News, Submit, relay, to_json
from spitcore.records import RecordError
from tests.helpers import SPEED, A, B, after, command, position
from tests.live.table import BOTH_CAN_PLAY, Table


def key_of(game, **options):
    return Table(game, **options).join("w").latest["w"].match_key


def connect(client, table, name="A"):
    """Joins, and returns every message that the client then receives."""
    return exchange(client, table.join(name), name)


def exchange(client, table, name="A"):
    received = []
    while True:
        for message in client.outgoing():
            table.say(name, to_json(message))
        if not (messages := table.take(name)):
            return received
        for message in messages:
            client.receive(to_json(message), table.now)
        received += messages


@pytest.mark.parametrize("events_only", [False, True])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_client_takes_the_other_seat_in_a_rematch(events_only, seed):
    client, first = Client(events_only=events_only), Table(Game.new(seed=1), joined="B")
    connect(client, first)
    exchange(client, first.give("B resign"))
    assert client.view.outcome.winner is A
    second = Table(Game.new(seed=seed), joined="A")
    connect(client, second, "B")
    assert (client.view, client.legal_commands()) == (Game.new(seed=seed).view(B), (Spit(B),))
    client.give(Spit(B))
    exchange(client, second, "B")
    assert (client.view.table.called, client.unanswered) == ((False, True), ())


def test_a_client_made_for_one_seat_ignores_the_other():
    client = Client(A)
    connect(client, Table(joined="A"), "B")
    assert client.view is None


def restarted_from_lines(old):
    return Table(old.host.game, joined="", taken=[A, B], match_id=1).at(5).join("B")


def restarted_from_an_older_snapshot(old):
    return Table(host=Host.restore(old.host.game, old.early_snapshot, down_until=0), joined="B")


def another_match(_old):
    return Table(BOTH_CAN_PLAY, joined="B", match_id=2)


@pytest.mark.parametrize("events_only", [False, True])
@pytest.mark.parametrize("late", [0, -2, -1], ids=["welcome", "update", "rejection"])
@pytest.mark.parametrize(
    "restart", [restarted_from_lines, restarted_from_an_older_snapshot, another_match]
)
def test_a_late_message_from_an_old_connection_does_no_lasting_harm(restart, late, events_only):
    client, old = Client(events_only=events_only), Table(joined="B", match_id=1)
    messages = connect(client, old)
    old.early_snapshot = old.host.snapshot()
    for _ in range(5):
        old.do("pause").do("resume")
    client.give(command("A play 6c 0"))
    old.do("pause").say("A", *client.outgoing())
    messages += old.take("A")
    assert (messages[-2].paused, messages[-1].code) == (True, "paused")
    new = restart(old).join("A")
    client.receive(*new.take("A"), 0)
    news = client.receive(to_json(messages[late]), 0)
    assert news.refusal is None
    exchange(client, new)
    if restart is not another_match:
        assert new.host.game == after(BOTH_CAN_PLAY, "A play 6c 0")
    exchange(client, new.give("B move Kd 4"))
    assert (client.view, client.unanswered) == (new.host.game.view(A), ())
    assert client.legal_commands() == new.host.game.legal_commands(A)


def test_an_update_from_another_run_is_ignored_although_its_number_is_the_next():
    client, late = Client(), Table(match_id=1).do("pause").latest["A"]
    assert (
        connect(client, Table(joined="", match_id=1).at(5).join("B"))[0].number == late.number - 1
    )
    assert client.receive(late, 5) == News()
    assert (client.latest.paused, client.outgoing()) == (False, [])


def test_a_late_update_does_no_lasting_harm_even_if_two_runs_start_at_the_same_instant():
    client, old, new = Client(), Table(match_id=1), Table(joined="B", match_id=1)
    late = old.do("pause").do("resume").do("pause").latest["A"]
    assert connect(client, new)[0].stream_key == late.stream_key
    client.receive(late, 0)
    exchange(client, new)
    assert client.legal_commands() == BOTH_CAN_PLAY.legal_commands(A)


def test_a_late_welcome_from_the_previous_match_loses_no_command():
    client, rematch = Client(), Table(Game.new(seed=2), joined="A")
    old_welcome = connect(client, Table(joined="B"))[0]
    connect(client, rematch, "B")
    client.give(Spit(B))
    client.receive(old_welcome, 0)
    exchange(client, rematch, "B")
    assert (client.view.table.called, client.unanswered) == ((False, True), ())


def test_a_command_does_not_come_back_when_its_match_is_joined_again_later():
    client, first = Client(), Table(joined="B")
    connect(client, first)
    client.give(Resign(A))
    connect(client, Table(Game.new(seed=2), joined="B"))
    connect(client, first.leave("A"))
    assert first.outcome is None


def test_a_late_welcome_from_an_old_snapshot_with_no_stream_key_does_no_lasting_harm():
    client, table = Client(), Table(joined="B")
    welcome = connect(client, table)[0]
    client.receive(attrs.evolve(welcome, stream_key=None), 0)
    exchange(client, table)
    exchange(client, table.give("B play 6d 0"))
    assert client.view == table.host.game.view(A)


def test_a_late_welcome_for_the_clients_former_seat_does_no_lasting_harm():
    client, table = Client(), Table()
    as_spectator = connect(client, table, "w")
    connect(client, table.leave("w"), "A2")
    client.receive(as_spectator[0], 0)
    exchange(client, table, "A2")
    assert client.view == BOTH_CAN_PLAY.view(A)


@pytest.mark.parametrize("welcome_first", [False, True])
@pytest.mark.parametrize(
    ("rules", "match_id"), [(Rules.classic(), None), (Rules.classic(), "again")]
)
def test_an_unsent_command_never_reaches_another_match(rules, match_id, welcome_first):
    client = Client()
    connect(client, Table(Game.new(seed=1), joined="B"))
    client.give(Resign(A))
    host = Host(Game.new(rules, seed=1), bots={B: "easy"}, match_id=match_id)
    host.join("me", A, 0)
    if welcome_first:
        client.receive(host.advance(0)[0].message, 0)
    relay(host, {"me": client}, 0)
    assert (host.game.outcome, client.unanswered) == (None, ())


def test_a_command_for_another_match_is_dropped():
    assert Table().give("A resign", match_key="other").answers("A") == ["dropped"]


def test_the_match_key_depends_on_no_hidden_card():
    one, other = (position(f"A: 5h; B: {c}; B spit: ...; centre: 4c", SPEED) for c in ("9d", "Ks"))
    assert one.table != other.table
    assert key_of(one, match_id=1) == key_of(other, match_id=1)


def test_the_match_key_tells_matches_apart_and_stays_as_one_goes_on():
    game = Game.new(seed=1)
    keys = [
        key_of(game),
        key_of(game),
        key_of(game, match_id=1),
        key_of(game, match_id="1st"),
        key_of(Game.new(Rules.classic(equal_ranks=True), seed=1), match_id=1),
    ]
    assert len(set(keys)) == len(keys)
    assert key_of(after(game, "A spit", "B spit"), match_id=1) == keys[2]


def test_a_restart_from_the_record_alone_drops_unanswered_commands():
    client, old = Client(), Table(joined="B")
    connect(client, old)
    client.give(command("A play 6c 0"))
    connect(client, new := Table(old.host.game, joined="B"))
    assert (client.unanswered, client.view, new.lines) == ((), BOTH_CAN_PLAY.view(A), [])


def without_its_seed(game):
    return records.loads_record(records.dumps(game, include_seed=False))


def test_a_match_id_identifies_a_match_that_is_stored_without_its_seed():
    assert key_of(without_its_seed(BOTH_CAN_PLAY), match_id=7) == key_of(BOTH_CAN_PLAY, match_id=7)


def test_a_match_id_is_a_string_or_an_integer():
    with pytest.raises(TypeError, match="match_id must be a str or an int"):
        Host(BOTH_CAN_PLAY, match_id=1.5)


def test_unanswered_commands_survive_a_restore_without_the_seed():
    client, old = Client(), Table(joined="B")
    connect(client, old)
    client.give(command("A play 6c 0"))
    client.outgoing()
    host = Host.restore(without_its_seed(old.host.game), old.host.snapshot(), down_until=0)
    connect(client, Table(host=host, joined="B"))
    assert host.game.table.centre[0][-1] == command("A play 6c 0").card


@pytest.mark.parametrize(
    "other",
    [Game.new(SPEED, seed=2), Game.new(Rules.speed(open_hands=True), seed=1)],
    ids=["other cards", "other rules"],
)
def test_another_matchs_snapshot_is_refused(other):
    snapshot = Table(Game.new(SPEED, seed=1)).host.snapshot()
    with pytest.raises(RecordError, match="belongs to another match"):
        Host.restore(other, snapshot)


def test_a_snapshot_from_before_identities_keeps_its_key_through_later_snapshots():
    snapshot = Table().host.snapshot()
    for key in ("match_key", "run_key", "fingerprint"):
        del snapshot[key]
    host = Host.restore(BOTH_CAN_PLAY, snapshot)
    table = Table(host=Host.restore(BOTH_CAN_PLAY, json.dumps(host.snapshot())), joined="")
    welcome = table.join("w").latest["w"]
    # The key that release 0.2.0 gives to a match with the seed 1.
    assert welcome.match_key == "45d0887df7c57f4e"
    table.say("A", Submit(command("A play 6c 0"), 1, match_key=welcome.match_key))
    assert table.answers("A") == ["ok"]
