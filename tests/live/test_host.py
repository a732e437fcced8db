import itertools
import json
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from spitcore import Game, OutOfRangeError, Phase, Rules, Spit, records
from spitcore._model.cards import DECK
from spitcore.bots import GreedyBot, Pace
from spitcore.live import Hello, Host, Line, LiveError, Reply, Submit, to_json
from spitcore.testing import check_hidden
from tests.helpers import SPEED, STACKING, A, B, after, command, kinds, position
from tests.live.table import BOTH_CAN_PLAY, OPENING, Table

STEADY = {B: (GreedyBot(seed=1), Pace(1, 0))}


def test_a_line_comes_before_the_messages_and_the_lines_make_the_record():
    table = Table(joined="ABw")
    table.host.receive("A", Submit(command("A play 6c 0"), 1, id=7), 0)
    assert table.host.game == BOTH_CAN_PLAY
    line, *sends = table.host.advance(0)
    game = after(BOTH_CAN_PLAY, "A play 6c 0")
    assert records.loads(records.dumps(BOTH_CAN_PLAY) + line.text) == game == table.host.game
    assert line.version == 2
    assert [(s.connection, s.message.view, s.message.reply) for s in sends] == [
        ("B", game.view(B), None),
        ("A", game.view(A), Reply(7, None)),
        ("w", game.view(None), None),
    ]


def test_the_seats_take_turns_to_hear_first_and_watchers_hear_last():
    host, orders = Table(joined="wAB").host, []
    for text in ("A play 6c 0", "A play 7c 0"):
        host.receive("A", Submit(command(text), 1), 0)
        orders.append("".join(each.connection for each in host.advance(0)[1:]))
    assert sorted(orders) == ["ABw", "BAw"]


def test_a_refusal_goes_to_its_sender_alone():
    table = Table(joined=["A", "A2", "B", "w"]).give("A play Kc 0")
    assert (table.answers("A"), table.inbox, table.lines) == (["does_not_fit"], {}, [])


def test_a_watcher_or_a_second_tab_comes_and_goes_unannounced():
    table = Table().join("w").join("A2").leave("w").leave("A2").leave("never joined")
    assert (set(table.inbox), table.host.connections) == ({"w", "A2"}, ("A", "B"))


def test_connections_of_one_kind_share_an_update_and_its_json():
    table = Table(joined=["A", "B", "w", "x"]).give("A play 6c 0")
    assert to_json(table.latest["w"]) is to_json(table.latest["x"])


def test_nothing_is_sent_to_a_connection_that_has_left():
    table = Table().lag(A=0, B=0.1)
    table.give("A play 6c 0").give("A play Kc 0").host.join("w", None, 0)
    table.leave("w").leave("A").at(1)
    assert (set(table.inbox), len(table.lines)) == ({"B"}, 1)


def test_a_refusal_does_not_follow_a_name_to_another_seat():
    table = Table().lag(A=0, B=0.1)
    table.give("A play Kc 0").leave("A").do("join", "A", None)
    assert table.at(1).answers("A") == []


GOOD = {"type": "command", "id": 1, "seen_version": 1, "command": {"type": "spit", "seat": "A"}}


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ('{"type": ', "bad_json"),
        (b"\x80", "bad_json"),
        ("[" * 1024, "bad_json"),
        (" " * 1025, "too_large"),
        (None, "bad_request"),
        (Spit(A), "bad_request"),
        ({"type": "pause"}, "bad_request"),
        ({"type": "update"}, "bad_request"),
        ({"type": "hello", "silence": 0.001}, "bad_request"),
        ({"type": "hello", "silence": "5"}, "bad_request"),
        ('{"type": "hello", "silence": NaN}', "bad_request"),
        (GOOD | {"seen_version": 2}, "bad_request"),
        (GOOD | {"key": "k"}, "bad_request"),
        (GOOD | {"key": "k" * 65, "sequence": 1}, "bad_request"),
        (Submit(command("A forfeit"), 1), "bad_request"),
        (Submit(command("B spit"), 1), "not_your_seat"),
        (Submit(command("B forfeit"), 1), "not_your_seat"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_message_is_rejected_to_its_sender_and_changes_nothing(message, code):
    table = Table(Game.new()).say("A", message)
    assert (table.answers("A"), table.inbox, table.lines) == ([code], {}, [])


@pytest.mark.parametrize(
    "message",
    [GOOD, json.dumps(GOOD), json.dumps(GOOD).encode(), GOOD | {"id": 2**100, "colour": "red"}],
)
def test_a_command_may_come_as_data_or_text_with_any_id_and_keys_of_its_own(message):
    assert Table(Game.new()).say("A", message).answers("A") == ["ok"]


def test_only_a_seats_own_connection_may_give_its_commands():
    table = Table(Game.new(), joined="ABw").give("A spit", by="w").give("A spit", by="stranger")
    assert (table.answers("w"), table.answers("stranger")) == (["not_your_seat"], ["no_match"])


def test_one_connection_may_hold_both_seats():
    table = Table(Game.new(SPEED), joined="").do("join", 1, A).do("join", 1, B)
    assert [(each.seat, bool(each.fits)) for each in table.take(1)] == [
        (A, True),
        (A, False),
        (B, True),
    ]
    table.give("B spit", by=1)
    assert [(each.seat, bool(each.reply)) for each in table.take(1)] == [(B, True), (A, False)]


def race(table):
    """A acts 0.1 s before B does. Gives A's answer."""
    return table.give("A play 6c 0").at(0.1).give("B play 6d 0").at(1).answers("A")


@pytest.mark.parametrize(
    ("samples", "answer"),
    [
        ([], "ok"),
        ([0.15], "too_late"),
        ([0.01, 0.01, 5], "ok"),
        ([0.01] * 9 + [0.15] * 3, "too_late"),
    ],
)
def test_the_hold_goes_by_the_median_of_the_last_five_round_trips(samples, answer):
    table = Table().lag(A=0)
    for seconds in samples:
        table.host.add_round_trip("B", seconds)
    assert race(table) == [answer]


def test_a_slow_second_connection_buys_no_hold():
    table = Table(joined=["A", "B", "B2"])
    for name, seconds in {"A": 0, "B": 0.01, "B2": 0.25, "gone": 1}.items():
        table.host.add_round_trip(name, seconds)
    assert race(table) == ["ok"]


def test_commands_that_arrive_together_are_a_toss():
    winners = Counter()
    for seed in range(40):
        table = Table(Game.from_table(BOTH_CAN_PLAY.table, BOTH_CAN_PLAY.rules, seed=seed))
        table.host.receive("A", Submit(command("A play 6c 0"), 1), 0)
        winners[table.give("B play 6d 0").answers("A")[0]] += 1
    assert min(winners["ok"], winners["too_late"]) > 10


def test_a_flood_is_refused():
    table = Table().lag(A=0, B=0.1)
    for _ in range(65):
        table.give("A slap 0")
    assert table.answers("A") == ["too_many_commands"]


def test_a_client_that_asks_for_events_alone_gets_a_view_only_on_joining():
    table = (
        Table(measure_lag=False)
        .say("B", Hello(events_only=True))
        .give("A play 6c 0")
        .give("B play Kd 0")
    )
    assert [(bool(each.view), each.version, kinds(each.events)) for each in table.take("B")] == [
        (True, 1, ""),
        (False, 2, "Played"),
        (False, 2, ""),
    ]
    assert table.join("B").latest["B"].view == table.host.game.view(B)


def test_an_update_lists_the_useful_moves():
    game = position("A: Qd | Qs | (? ?) 2h | (?) 9s | (? ? ?) Jc; centre: 5c | 7d; B: Kd", STACKING)
    table = Table(game, joined="ABw")
    assert [*map(str, table.latest["A"].useful_moves)] == ["move Qd 1", "move Qs 0"]
    assert table.latest["w"].useful_moves == ()


def test_an_update_says_who_slapped_and_who_took_which_pile_until_the_next_round_ends():
    table = Table(position("A: 6c; B: Kd; centre: 5s | Ts")).give("A play 6c 0").give("B slap 0")
    later = Table(table.host.game, joined="w").latest["w"]
    for update in (table.latest["A"], later):
        assert (update.slapped_by, update.taken_by) == (B, (B, A))
    while (game := table.host.game).phase is not Phase.SLAP:
        choice = GreedyBot(seed=1).choose(game.view(A)) or GreedyBot(seed=1).choose(game.view(B))
        table.say(choice.seat.name, Submit(choice, game.version))
        if table.host.game.table.round > 2:
            pytest.fail("this deal was to end in a slap")
    assert (table.latest["A"].slapped_by, table.latest["A"].taken_by) == (None, (None, None))


@pytest.mark.parametrize("name", Rules.NAMES)
@pytest.mark.parametrize("colours", [False, True])
def test_the_table_of_what_fits_is_the_rules_own_and_names_no_card(name, colours):
    game = Game.new(Rules.named(name, alternate_colours=colours))
    update = Table(game, joined="w").latest["w"]
    check_hidden(to_json(update), game, None)
    for on, card in itertools.product(DECK, DECK):
        by_letter = all(c in update.fits[o] for o, c in zip(str(on), str(card), strict=True))
        assert by_letter == game.rules.fits(card, on)


def test_a_pause_stops_the_clocks_and_refuses_play_and_ends_with_a_countdown():
    table = Table(time_limit=10, countdown=2).at(4).do("pause").do("pause")
    assert [(each.paused, each.clocks) for each in table.take("A")] == [(True, (None, None))]
    assert (table.host.paused, table.host.next_deadline) == (True, None)
    table.at(100).give("A play 6c 0").do("resume").at(101).do("resume").give("A play 6c 0")
    assert [getattr(each, "resume_in", None) or str(each) for each in table.take("A")] == [
        "The match is paused",
        2,
        "Wait for the countdown",
    ]
    assert (table.at(102).host.paused, table.latest["A"].clocks) == (False, (6, 6))
    assert table.give("A play 6c 0").answers("A") == ["ok"]


def test_a_pause_during_the_countdown_keeps_the_second_call():
    table = Table(OPENING, countdown=2).give("A spit").give("B spit").at(0.5).do("pause")
    assert table.latest["A"].flip_in is None
    host = table.at(50).do("resume").host
    assert (host.paused, table.latest["A"].paused, host.resume_at) == (True, True, 52)
    assert table.at(51).do("pause").at(60).do("resume").latest["A"].flip_in == 3.5
    assert table.at(62).latest["A"].flip_in == 1.5
    assert table.at(63.4).host.game.phase is Phase.SPIT
    assert (table.at(63.5).host.game.phase, table.answers("B")) == (Phase.PLAY, ["ok"])


def test_a_pause_stops_holds_and_bots():
    table = Table(joined="A", bots=STEADY)
    table.host.add_round_trip("A", 0.25)
    table.at(0.5).do("pause").at(10).do("resume")
    assert table.host.next_deadline == 10.5
    table.at(10.625).do("pause").at(20).do("resume")
    assert (table.lines, table.host.next_deadline) == ([], 20.125)
    assert len(table.at(20.125).lines) == 1


def test_a_player_may_resign_during_a_pause():
    table = Table().do("pause").give("A resign")
    assert (table.answers("A"), table.outcome) == (["ok"], "B wins the match (A resigned)")
    assert not table.latest["B"].paused


def test_a_finished_match_does_not_pause():
    assert not Table().give("A resign").do("pause").host.paused


def test_a_bot_waits_for_its_opponent_to_come_and_to_come_back():
    table = Table(joined="w", bots=STEADY).at(5)
    assert table.join("A").at(5.5).leave("A").at(50).lines == []
    assert table.join("A").host.next_deadline == 50.5


def test_coming_and_going_does_not_keep_a_bot_from_playing():
    table = Table(joined="A", bots=STEADY)
    for tenth in range(1, 12):
        table.at(tenth / 10).leave("A").join("A")
    assert len(table.lines) == 1


@pytest.mark.parametrize("level", Host.LEVELS)
def test_a_bot_does_not_give_a_held_call_again(level):
    table = Table(OPENING, joined="A", bots={B: level}, countdown=100).give("A spit").at(99)
    assert [each["command"]["type"] for each in table.host.snapshot()["held"]] == ["spit"]


def test_two_bots_play_the_same_match_from_a_seed_however_seldom_the_host_is_woken():
    game, bots = Game.new(Rules.speed(target_score=5), seed=1), {A: "hard", B: "easy"}
    often = Table(game, joined="w", bots=bots, countdown=1).at(10_000)
    seldom = Host(game, bots=bots, countdown=1)
    lines = seldom.advance(0) + seldom.advance(10_000)
    assert (seldom.game, lines) == (often.host.game, often.lines)
    assert all(isinstance(each, Line) for each in lines)
    assert str(seldom.game.outcome) == "A wins the match (target score)"


@pytest.mark.parametrize("number", [np.float32, np.int64, Fraction, int])
def test_any_real_number_is_a_time(number):
    bots = {A: (GreedyBot(), Pace(number(1), number(0))), B: "easy"}
    host = Host(OPENING, bots=bots, countdown=number(1), time_limit=number(9), max_hold=number(1))
    host.join(np.int64(3), None, number(2))
    host.add_round_trip(3, number(1))
    assert json.loads(json.dumps(host.snapshot()))["now"] == host.now == 2


def test_a_heartbeat_on_a_very_coarse_clock_comes_to_an_end():
    table = Table(joined="").at(1.7e18).join("A").say("A", Hello(silence=200))
    assert table.at(2e18).latest["A"].present == (False, False)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda h: h.advance(4), OutOfRangeError, "time has run backwards"),
        (lambda h: h.advance(np.float32("inf")), OutOfRangeError, "now must be a finite"),
        (lambda h: h.pause(math.nan), OutOfRangeError, "now must be a finite"),
        (lambda h: h.add_round_trip("A", -1), OutOfRangeError, "at least 0"),
        (lambda h: h.join(object(), A, 6), TypeError, "connection must be a str or an int"),
        (lambda h: h.join("x", "A", 6), TypeError, "seat must be Seat.A"),
        (lambda h: h.join("x", B, 6), LiveError, "a bot has seat B"),
        (lambda h: Host(OPENING, bots={B: "Easy"}), LiveError, "choose from easy, medium, hard"),
        (lambda h: Host(OPENING, bots={B: GreedyBot()}), TypeError, r"or \(bot, pace\)"),
        (lambda h: Host(OPENING, bots="easy"), TypeError, "bots must be a dict"),
        (lambda h: Host(OPENING, taken=True), TypeError, "taken must be a list of seats"),
        (
            lambda h: Host(OPENING, time_limit=0),
            OutOfRangeError,
            "time_limit must be greater than 0",
        ),
        (lambda h: Host(OPENING, catch_up=1), TypeError, "catch_up must be True or False"),
        (lambda h: Hello(silence=0.5), OutOfRangeError, "silence must be from 1 to 3,600"),
        (lambda h: to_json(Spit(A)), TypeError, "message must be a message"),
    ],
)
def test_a_callers_mistake_is_a_clear_error_and_changes_nothing(call, error, words):
    host = Table(joined="A", bots=STEADY).at(5).advance().host
    before = host.snapshot()
    with pytest.raises(error, match=words):
        call(host)
    assert host.snapshot() == before
