import itertools
import json

import attrs
import pytest

from spitcore import Game, OutOfRangeError, format_position
from spitcore.live import Beat, Client, Hello, LiveError, News, Submit, relay, to_json
from spitcore.records import RecordError
from tests.helpers import SPEED, A, B, command, kinds, position
from tests.live.table import OPENING, Table

RUN = position("A: 5h | 6h | (8h) 7h | Qc; B: 3d | Qd | 6d; centre: 4c | 9d")
CARDS = ("A play 5h 0", "A play 6h 0", "A play 7h 0")


class Player:
    """A client for seat A, whose messages cross only when the test says so."""

    def __init__(self, game=RUN, client=None, **settings):
        self.table = Table(game, joined="B", match_id=1, measure_lag=False, **settings).join("A")
        self.client = client or Client()
        self.read()
        self.send().read()

    def give(self, *texts):
        for text in texts:
            self.client.give(command(text))
        return self

    def send(self):
        for message in self.client.outgoing():
            self.table.say("A", to_json(message))
        return self

    def read(self):
        return [self.client.receive(to_json(m), self.table.now) for m in self.table.take("A")]

    def reconnect(self):
        self.client.outgoing()
        self.table.take("A")
        self.table.leave("A").join("A")
        return self.read() + self.send().read()

    @property
    def layout(self):
        return format_position(self.client.view.table).partition(";")[0]


def taken_back(news):
    return [str(each) for item in news for each in item.taken_back]


def codes(news):
    return [item.refusal.code if item.refusal else "ok" for item in news if item.answered]


@pytest.mark.parametrize("events_only", [False, True])
def test_a_run_is_shown_at_once_and_confirmed_later(events_only):
    you = Player(client=Client(events_only=events_only)).give(*CARDS)
    assert (you.layout, you.client.confirmed) == ("A: - | - | ? | Qc | -", RUN.view(A))
    assert you.client.unanswered == tuple(map(command, CARDS))
    news = you.send().read()
    assert [kinds(item.events) for item in news] == ["Played", "Played", "Played Revealed"]
    assert (codes(news), taken_back(news), you.client.unanswered) == (["ok"] * 3, [], ())
    assert you.client.view == you.client.confirmed == you.table.host.game.view(A)


def test_a_lost_race_is_taken_back_as_soon_as_it_shows_and_only_once():
    you = Player().give(*CARDS[:2])
    you.table.give("B play 3d 0")
    assert taken_back(you.read()) == ["play 5h 0", "play 6h 0"]
    assert you.client.view == you.table.host.game.view(A)
    news = you.send().read()
    assert (codes(news), taken_back(news)) == (["too_late"] * 2, [])


def test_a_play_that_meets_a_pause_is_taken_back():
    you = Player().give(CARDS[0])
    you.table.do("pause")
    news = you.send().read()
    assert (codes(news), taken_back(news)) == (["paused"], ["play 5h 0"])
    assert you.give(CARDS[0]).client.view == RUN.view(A)


def test_a_wrong_command_is_not_shown_and_the_host_says_why():
    you = Player().give("A play Qc 0")
    assert you.client.view == RUN.view(A)
    [news] = you.send().read()
    assert (str(news.refusal), news.taken_back) == (
        "Qc does not fit on 4c: it takes a 3 or a 5",
        (),
    )


def test_what_was_lost_on_the_way_is_sent_again():
    you = Player().give(*CARDS[:2])
    assert codes(you.reconnect()) == ["ok", "ok"]
    assert len(you.table.lines) == 2


def test_a_play_whose_answer_was_lost_is_neither_made_twice_nor_taken_back():
    you = Player().give(*CARDS[:2]).send()
    news = you.reconnect()
    assert (codes(news), taken_back(news), len(you.table.lines)) == (["ok", "ok"], [], 2)


@pytest.mark.parametrize(("restarts", "code"), [(False, "too_late"), (True, "dropped")])
def test_a_race_that_was_lost_while_away_is_taken_back(restarts, code):
    you = Player().give(CARDS[0])
    you.table.give("B play 3d 0")
    if restarts:
        you.table = Table(you.table.host.game, joined="B", match_id=1)
    news = you.reconnect()
    assert (codes(news), taken_back(news)) == ([code], ["play 5h 0"])


def test_a_move_is_taken_back_only_if_its_card_is_not_where_it_went():
    you = Player().give("A move Qc 4").send()
    assert taken_back(you.reconnect()) == []
    you.give("A move Qc 3").table.do("pause")
    assert taken_back(you.send().read()) == ["move Qc 3"]


def test_a_late_repeat_does_not_put_a_deadline_back():
    you = Player(time_limit=10).give(CARDS[0]).send()
    update = you.table.latest["A"]
    for now in (0, 6):
        you.client.receive(update, now)
    assert you.client.forfeit_at(A) == 10


def test_a_number_that_json_cannot_hold_is_refused_at_once():
    you = Player()
    with pytest.raises(OutOfRangeError, match="centre or pile number is too large"):
        you.give(f"A slap {2**53}")
    assert you.client.unanswered == ()


def test_after_a_restart_from_the_record_what_was_unanswered_is_dropped():
    you = Player().give(CARDS[0]).send().give(CARDS[1])
    you.table = Table(you.table.host.game, joined="B", match_id=1)
    news = you.reconnect()
    assert (codes(news), taken_back(news)) == (["dropped"] * 2, ["play 6h 0"])
    assert (you.client.unanswered, you.layout) == ((), "A: - | 6h | (?) 7h | Qc | -")


@pytest.mark.parametrize("events_only", [False, True])
def test_a_repeated_or_stale_update_changes_nothing(events_only):
    you = Player(client=Client(events_only=events_only)).give(*CARDS[:2]).send()
    updates = you.table.inbox["A"][:]
    you.read()
    assert [you.client.receive(each, 0) for each in updates] == [News(), News()]
    assert (you.client.view, you.client.outgoing()) == (you.table.host.game.view(A), [])


def test_a_missed_update_is_made_up_for_with_a_whole_view():
    you = Player(client=Client(events_only=True))
    you.table.give("B move Qd 3").take("A")
    you.table.give("B play 3d 0")
    assert you.read() == [News()]
    you.send().read()
    assert you.client.view == you.table.host.game.view(A)


def test_a_client_that_missed_the_welcome_asks_for_a_view():
    table, client = Table().say("A", Hello(events_only=True)).give("B play 6d 0"), Client()
    assert client.receive(table.latest["A"], 0) == News()
    assert (client.view, client.outgoing()) == (None, [Hello()])


def test_nothing_is_offered_while_a_call_is_unanswered_or_a_countdown_or_pause_runs():
    you = Player(OPENING, countdown=2)
    assert you.client.legal_commands() == (command("A spit"),)
    you.table.give("B spit")
    assert you.give("A spit").client.legal_commands() == ()
    you.table.at(1)
    you.send().read()
    assert (you.client.countdown_ends, you.client.legal_commands()) == (3, ())
    you.table.at(3).do("pause")
    you.read()
    assert (you.client.countdown_ends, you.client.legal_commands()) == (None, ())
    you.table.do("resume")
    you.read()
    assert you.client.countdown_ends == 5
    you.table.at(5)
    you.read()
    assert you.client.legal_commands() == you.client.view.legal_commands() != ()


def test_deadlines_are_on_the_clients_own_clock():
    table, client = Table(time_limit=10).at(3).leave("B"), Client()
    assert (client.forfeit_at(B), client.countdown_ends, client.latest) == (None, None, None)
    client.receive(table.latest["A"], 500)
    assert (client.forfeit_at(A), client.forfeit_at(B)) == (None, 510)


def test_a_heartbeat_is_answered_and_silence_is_noticed():
    you = Player(client=Client(silence=3))
    you.table.at(1)
    you.read()
    assert you.client.outgoing() == [Beat()]
    assert [now for now in range(12) if you.client.timed_out(now)] == [4, 7, 10]
    assert not Player().client.timed_out(1e9)


def test_a_first_connection_that_never_speaks_times_out():
    client = Client(silence=3)
    assert [now for now in range(10, 15) if client.timed_out(now)] == [13]


def test_a_command_that_was_lost_on_an_open_connection_follows_the_next_beat():
    you = Player(client=Client(silence=3)).give(CARDS[0])
    you.client.outgoing()
    you.table.at(1)
    you.read()
    assert codes(you.send().read()) == ["ok"]


def test_what_was_unanswered_is_not_carried_into_another_match():
    you = Player(Game.new(seed=1)).give("A resign")
    you.table = Table(Game.new(seed=2), joined="B")
    you.reconnect()
    assert (you.client.unanswered, you.client.view) == ((), Game.new(seed=2).view(A))


def test_hints_leave_out_the_moves_that_gain_nothing():
    assert [*map(str, Player().client.hints())] == ["play 5h 0", "move 7h 4"]
    assert Client().hints() == ()


def test_two_clients_share_a_connection_that_holds_both_seats():
    table = Table(Game.new(SPEED), joined="").do("join", 1, A).do("join", 1, B)
    clients = Client(A), Client(B)
    for text in (None, "A spit", "B spit"):
        if text:
            clients[command(text).seat].give(command(text))
        for message in clients[A].outgoing() + clients[B].outgoing():
            table.say(1, message)
        for message, client in itertools.product(table.take(1), clients):
            client.receive(message, 0)
    assert [each.view for each in clients] == [table.host.game.view(seat) for seat in (A, B)]
    assert any(table.host.game.table.centre)


def test_an_answer_to_another_client_is_not_taken_for_its_own():
    you = Player().give(CARDS[0])
    [submit] = you.client.outgoing()
    you.table.say("A", attrs.evolve(submit, key="other", command=command("A play Qc 0")))
    assert (you.read(), len(you.client.unanswered)) == ([News()], 1)


def test_messages_of_other_kinds_are_passed_over_and_damaged_ones_are_errors():
    client = Client()
    assert client.receive('{"type": "chat", "text": "hi"}', 0) == News()
    news = client.receive({"type": "error", "code": "full", "message": "No room", "x": 1}, 0)
    assert (str(news.refusal), news.answered) == ("No room", None)
    for damaged in ("{", {"type": "update"}, Submit(command("A spit"), 1)):
        with pytest.raises(RecordError):
            client.receive(damaged, 0)
    with pytest.raises(LiveError, match="no view yet"):
        client.give(command("A spit"))


def test_relay_carries_everything_for_two_people_at_one_screen():
    host, clients = Table(joined="").host, {"left": Client(), "right": Client()}
    host.join("left", A, 0)
    with pytest.raises(LiveError, match=r"\['left'\] have joined"):
        relay(host, clients, 0)
    host.join("right", B, 0)
    relay(host, clients, 0)
    clients["left"].give(command("A play 6c 0"))
    told = relay(host, clients, 1)
    assert [(name, kinds(news.events)) for name, news in told] == [
        ("right", "Played"),
        ("left", "Played"),
    ]
    assert relay(host, clients, 60) == []  # The heartbeats are not news.


def test_a_command_sent_before_joining_again_is_kept_for_the_next_connection():
    you = Player().give("A play 5h 0")
    you.table.leave("A")
    assert [news.refusal.code for news in you.send().read()] == ["no_match"]
    assert codes(you.reconnect()) == ["ok"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"taken_by": ["A", "A"]}, r"\$.taken_by: one seat cannot take both"),
        ({"slapped_by": "A"}, r"\$.taken_by: a slap is always followed"),
        ({"seat": "B"}, r"\$.view: its seat and version"),
        ({"version": 2}, r"\$.view: its seat and version"),
        ({"fits": []}, r"\$.fits: expected an object"),
    ],
)
def test_an_update_that_is_malformed_or_contradicts_itself_is_refused(change, words):
    update = json.loads(to_json(Table().latest["A"]))
    with pytest.raises(RecordError, match=words):
        Client().receive(update | change, 0)


def test_an_event_that_does_not_fit_the_view_makes_the_client_ask_for_a_whole_one():
    you = Player(client=Client(events_only=True))
    (update,) = you.table.give("B play 3d 0").take("A")
    damaged = to_json(update).replace('"3d"', '"5h"')
    assert you.client.receive(damaged, 0) == News()
    assert you.client.view == RUN.view(A)
    you.send().read()
    assert you.client.view == you.table.host.game.view(A)


@pytest.mark.parametrize(("is_old_button", "code"), [(True, "too_late"), (False, "does_not_fit")])
def test_a_command_is_judged_by_the_version_that_the_player_acted_on(is_old_button, code):
    player = Player()
    version = player.client.view.version
    player.table.give("B play 3d 0")
    player.read()
    player.client.give(command("A play 5h 0"), seen_version=version if is_old_button else None)
    assert [news.refusal.code for news in player.send().read()] == [code]


def test_a_version_that_the_match_has_not_reached_is_refused_and_the_play_is_undone():
    player = Player()
    player.client.give(command("A play 5h 0"), seen_version=1000)
    [news] = player.send().read()
    assert "seen_version" in str(news.refusal)
    assert (news.taken_back, player.client.unanswered) == ((command("A play 5h 0"),), ())
