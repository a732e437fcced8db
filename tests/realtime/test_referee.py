import gc
import math
import random
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Game, OutOfRangeError, Phase, Resign, Rules, Seat
from spitcore.realtime import Referee, Verdict
from spitcore.testing import commands, games
from tests.helpers import STACKING, A, B, after, command, idled, kinds, position

RACE = position("A: 6c | 7c | Kc; B: 6d | Kd | 7d; A spit: 2c; B spit: 2d; centre: 5s | Ts")
CALLS = position("A: Kc; B: Kd; A spit: Qc 3c; B spit: 2d 3d; centre: 5s | 9s")
OPENING = position("A: 4c | Kc; B: 4d | Kd; A spit: 3c; B spit: 8d; centre: 7s | 9s")


def run(referee, *script, until):
    """Submits each (time, command, seen_version), and gives what came of them, in order."""
    for time, text, *seen in script:
        referee.submit(command(text), time, seen_version=seen[0] if seen else None, tag=text)
    verdicts = referee.advance(until)
    return [f"{v.tag}: {v.refusal.code if v.refusal else 'ok'}" for v in verdicts]


def far_b(game, round_trip=0.125, **options):
    referee = Referee(game, **options)
    referee.set_round_trip(A, 0.25)
    referee.set_round_trip(B, 0.25 + round_trip)
    return referee


def test_a_verdict_carries_the_events_and_the_game_after():
    referee = Referee(RACE)
    referee.submit(command("A play 6c 0"), 1, tag=7)
    assert (referee.game, referee.next_deadline) == (RACE, 1)
    (verdict,) = referee.advance(1)
    assert (verdict.tag, kinds(verdict.events), verdict.refusal) == (7, "Played", None)
    assert verdict.game == referee.game == after(RACE, "A play 6c 0")
    assert (referee.next_deadline, referee.advance(2)) == (None, ())


def test_the_farther_seat_wins_a_race_if_it_reacted_sooner():
    script = (1, "A play 6c 0", 1), (1.1, "B play 6d 0", 1)
    assert run(far_b(RACE), *script, until=2) == ["B play 6d 0: ok", "A play 6c 0: too_late"]
    assert run(far_b(RACE, max_hold=0), *script, until=2)[0] == "A play 6c 0: ok"


def test_the_nearer_seat_wins_a_race_if_it_reacted_sooner():
    script = (1, "A play 6c 0", 1), (1.15, "B play 6d 0", 1)
    assert run(far_b(RACE), *script, until=2) == ["A play 6c 0: ok", "B play 6d 0: too_late"]


def test_the_hold_has_a_cap():
    referee = far_b(RACE, round_trip=30)
    assert run(referee, (1, "A play 6c 0"), until=1.2) == []
    assert referee.next_deadline == 1.25


def test_a_seats_commands_stay_in_order_when_its_hold_shrinks():
    referee = far_b(RACE)
    run(referee, (1, "A play 6c 0"), until=1)
    referee.set_round_trip(B, 0)
    assert run(referee, (1.01, "A play 7c 0"), until=1.1) == []
    assert run(referee, until=1.125) == ["A play 6c 0: ok", "A play 7c 0: ok"]


def test_a_tie_favours_neither_seat_nor_the_first_submitted_and_is_reproducible():
    winners = Counter()
    for seed in range(400):
        game = Game.from_table(RACE.table, RACE.rules, seed=seed)
        script = [(1, "A play 6c 0"), (1, "B play 6d 0")]
        result = run(Referee(game), *script, until=1)
        assert run(Referee(game), *script[::-1], until=1) == result
        winners[result[0][0]] += 1
    assert 170 < winners["A"] < 230


def test_a_play_that_never_fitted_is_not_too_late():
    referee = Referee(RACE)
    run(referee, (1, "A play 6c 0", 1), until=1)
    script = (2, "B play Kd 0", 1), (3, "B play 6d 0", 2), (4, "B play 6d 0")
    assert [line.split()[-1] for line in run(referee, *script, until=4)] == ["does_not_fit"] * 3


def test_a_command_from_an_older_view_stands_if_it_fits_now():
    assert run(Referee(RACE), (1, "A play 6c 0", 1), (2, "B play 7d 0", 1), until=2) == [
        "A play 6c 0: ok",
        "B play 7d 0: ok",
    ]


RUN = "A: 5h | 6h | Qc; B: {} | Qd; A spit: ?; B spit: ?; centre: 4c | Kd"


def test_the_second_card_of_a_run_is_late_if_another_lands_in_between():
    referee = Referee(position(RUN.format("6d")))
    run(referee, (1, "A play 5h 0", 1), until=1)
    script = (2, "B play 6d 0", 2), (3, "A play 6h 0", 1)
    assert run(referee, *script, until=3) == ["B play 6d 0: ok", "A play 6h 0: too_late"]


def test_when_the_first_card_of_a_run_loses_the_rest_are_late_too():
    script = (1, "B play 3d 0", 1), (2, "A play 5h 0", 1), (3, "A play 6h 0", 1)
    assert run(Referee(position(RUN.format("3d"))), *script, (4, "A play Qc 0", 1), until=4) == [
        "B play 3d 0: ok",
        "A play 5h 0: too_late",
        "A play 6h 0: too_late",
        "A play Qc 0: does_not_fit",
    ]


def test_a_card_that_does_not_fit_on_its_senders_own_last_play_is_wrong():
    game = position("A: 5h | 3h | Qc; B: Qd; centre: 4c | Kd")
    script = (1, "A play 5h 0", 1), (2, "A play 3h 0", 1)
    assert run(Referee(game), *script, until=2)[1] == "A play 3h 0: does_not_fit"


def test_a_guess_at_a_card_not_yet_turned_up_is_not_late():
    game = position("A: (6h) 5h | Qc; B: 6d | Qd; centre: 4c | Kd")
    script = (1, "A play 5h 0", 1), (2, "B play 6d 0"), (3, "A play 6h 0", 1)
    assert run(Referee(game), *script, until=3)[2] == "A play 6h 0: does_not_fit"


@pytest.mark.parametrize(("play", "idler"), [("A play 6c 0", B), ("B play 6d 0", A)])
def test_a_new_referee_knows_who_has_been_idle(play, idler):
    for seed in range(20):
        game = Game.from_table(RACE.table, RACE.rules, seed=seed)
        referee = Referee(after(game, play), time_limit=10)
        referee.advance(0)
        assert referee.advance(10)[0].command == Resign(idler, forfeit=True)


def test_a_new_referee_carries_on_the_count_of_idle_moves():
    assert run(Referee(idled(198)), (1, "A move Kh 1"), until=1) == ["A move Kh 1: ok"]
    assert run(Referee(idled(200)), (1, "A move Kh 1"), until=1) == [
        "A move Kh 1: too_many_commands"
    ]


def test_what_is_refused_during_the_countdown_gets_words_that_are_true():
    referee = Referee(OPENING, countdown=3)
    script = "A spit", "B spit", "A play 4c 0", "A spit", "B play 4d 0", "B slap 0"
    for time, text in enumerate(script):
        referee.submit(command(text), time / 10)
    assert [str(each.refusal) for each in referee.advance(9) if each.refusal] == [
        "Wait for the flip, which follows both players' calls",
        "You have already called",
        "Too soon: that came before the flip",
        "Too soon: that came before the round ended",
    ]


def test_a_new_referee_knows_the_versions_from_before_it():
    referee = Referee(after(RACE, "A play 6c 0"))
    assert run(referee, (1, "B play 6d 0", 1), (1, "B play Kd 0", 1), until=1) == [
        "B play 6d 0: too_late",
        "B play Kd 0: does_not_fit",
    ]


def test_a_sender_too_far_behind_to_remember_is_too_late():
    game = after(RACE, *["A move Kc 3", "A move Kc 4"] * 128)
    assert run(Referee(game), (1, "B play Kd 0", 1), (1, "B play Kd 0", 2), until=1) == [
        "B play Kd 0: too_late",
        "B play Kd 0: does_not_fit",
    ]


@pytest.mark.parametrize("seen", [(2,), (3,), ()], ids=["as sent", "after its own call", "unsaid"])
def test_a_resent_call_does_not_count_for_the_next_flip(seen):
    referee = Referee(CALLS)
    run(referee, (1, "A spit", 2), until=1)
    assert run(referee, (2, "B spit", 2), (3, "A spit", *seen), until=3)[1] == "A spit: too_late"
    assert (referee.game.phase, referee.game.table.called) == (Phase.SPIT, (False, False))
    assert run(referee, (4, "A spit", referee.game.version), until=4) == ["A spit: ok"]


def test_a_command_from_an_earlier_round_is_too_late_though_it_would_fit():
    game = after(position("B: Kd; A spit: 2c; centre: 5s | 9s; phase: slap"), "A slap 0")
    chance = random.Random(1)
    while game.phase is not Phase.SLAP:
        game = game.apply(chance.choice(game.legal_commands()))
    assert run(Referee(game), (1, "B slap 0", 1), (2, "B resign", 1), until=2) == [
        "B slap 0: too_late",
        "B resign: ok",
    ]


def test_the_countdown_holds_the_second_call():
    referee = Referee(OPENING, countdown=3, time_limit=2)
    assert run(referee, (1, "A spit"), until=1) == ["A spit: ok"]
    assert referee.flip_at is None
    assert run(referee, (2, "B spit"), until=4.9) == []
    assert (referee.flip_at, referee.next_deadline, referee.forfeit_at(B)) == (5, 5, None)
    assert (referee.waiting(A), referee.waiting(B)) == ((), (command("B spit"),))
    assert run(referee, until=5) == ["B spit: ok"]
    assert (referee.flip_at, referee.game.phase, referee.forfeit_at(B)) == (None, Phase.PLAY, 7)


def test_neither_seat_can_line_up_plays_during_the_countdown():
    script = (1, "A spit"), (2, "B spit"), (3, "B play 4d 0"), (3, "B spit"), (4, "A play 4c 0")
    assert run(Referee(OPENING, countdown=3), *script, (5.5, "B play 4d 0"), until=6) == [
        "A spit: ok",
        "A play 4c 0: wrong_phase",
        "B spit: ok",
        "B play 4d 0: wrong_phase",
        "B spit: too_late",
        "B play 4d 0: ok",
    ]


def test_a_play_that_is_held_across_the_flip_is_refused():
    referee = far_b(OPENING, countdown=3)
    script = (0, "A spit"), (1, "B spit"), (3.9, "A play 4c 0")
    assert run(referee, *script, until=5)[1:] == ["B spit: ok", "A play 4c 0: wrong_phase"]


def test_a_play_from_a_seat_that_has_not_seen_the_flip_is_refused():
    referee = Referee(after(OPENING, "A spit"))
    assert run(referee, (1, "B spit", 3), (1, "B play 4d 0", 3), until=1) == [
        "B spit: ok",
        "B play 4d 0: wrong_phase",
    ]
    assert run(referee, (2, "B play 4d 0", referee.game.version), until=2) == ["B play 4d 0: ok"]


def test_a_slap_cannot_be_lined_up_before_the_round_ends():
    last_flip = position("A: Kc; B: Kd; A spit: 5h; B spit: 9h; centre: 5c | 9s")
    script = (0, "A spit"), (1, "B spit"), (1.1, "B slap 0")
    assert run(Referee(last_flip, countdown=1.5), *script, until=3)[2] == "B slap 0: wrong_phase"
    last_card = Referee(position("A: 6c; B: Kd; centre: 5c | 9s"))
    script = (1, "A play 6c 0", 1), (1, "A slap 0", 1)
    assert run(last_card, *script, until=1)[1] == "A slap 0: wrong_phase"
    assert run(last_card, (2, "A slap 0", 3), until=2) == ["A slap 0: ok"]


def test_the_hosts_forfeit_does_not_wait_behind_the_seats_commands():
    referee = far_b(RACE)
    run(referee, *[(1, "A slap 0")] * 64, until=1)
    assert run(referee, (1, "A forfeit"), (1, "B forfeit"), until=1) == [
        "A forfeit: ok",
        "B forfeit: match_over",
    ]


def test_a_resignation_ends_the_countdown():
    referee = Referee(OPENING, countdown=3)
    run(referee, (1, "A spit"), (2, "B spit"), (3, "A resign"), until=3)
    assert referee.flip_at is None
    assert run(referee, until=5) == ["B spit: match_over"]


def test_a_seat_that_does_not_call_forfeits():
    referee = Referee(CALLS, time_limit=10)
    assert referee.next_deadline is None
    referee.advance(100)
    assert run(referee, (105, "A spit"), until=109.9) == ["A spit: ok"]
    assert (referee.forfeit_at(A), referee.forfeit_at(B), referee.next_deadline) == (None, 110, 110)
    (verdict,) = referee.advance(110)
    assert (verdict.command, verdict.tag) == (Resign(B, forfeit=True), None)
    assert (str(verdict.game.outcome), referee.next_deadline) == (
        "A wins the match (B forfeit)",
        None,
    )


def test_a_seat_that_only_moves_cards_about_forfeits_and_a_stuck_seat_does_not():
    referee = Referee(position("A: 6c; B: Kd; centre: 5s | 9s"), time_limit=10)
    run(referee, (0, "A move 6c 1"), (9, "A move 6c 2"), until=9)
    assert (referee.forfeit_at(A), referee.forfeit_at(B)) == (10, None)
    assert referee.advance(99)[0].command == Resign(A, forfeit=True)


def test_turning_up_a_card_restarts_the_clock():
    referee = Referee(position("A: (6c) Kc; B: Kd; centre: 5s | 9s"), time_limit=10)
    referee.advance(0)
    run(referee, (9, "A move Kc 1"), until=12)
    assert referee.forfeit_at(A) == 19


@pytest.mark.parametrize(("play", "idler"), [("A play 6c 0", B), ("B play 6d 0", A)])
def test_if_both_hold_the_match_up_the_one_idle_for_longer_forfeits(play, idler):
    referee = Referee(RACE, time_limit=10)
    run(referee, (0, play), until=0)
    assert referee.advance(10)[0].command == Resign(idler, forfeit=True)


def test_a_slap_is_awaited_too():
    referee = Referee(position("A: Kc; B: Kd; centre: 5s | 9s"), time_limit=10)
    assert referee.advance(0) == ()
    assert kinds(referee.advance(10)[0].events) == "Resigned MatchEnded"


def test_a_command_that_came_in_time_is_not_lost_for_being_held():
    referee = far_b(position("A: 6c | 7c; B: Kd; centre: 5s | 9s"), time_limit=10)
    referee.advance(0)
    assert run(referee, (9.99, "A play 6c 0"), until=11) == ["A play 6c 0: ok"]


def test_a_flood_is_refused_and_the_other_seat_plays_on():
    referee = far_b(RACE)
    assert run(referee, *[(1, "A slap 0")] * 64, until=1) == []
    referee.submit(command("A play 6c 0"), 1.01, tag="one more")
    assert referee.next_deadline == 1.01
    assert run(referee, (1.02, "B play 6d 0"), until=1.02) == [
        "one more: too_many_commands",
        "B play 6d 0: ok",
    ]
    assert run(referee, until=2) == ["A slap 0: wrong_phase"] * 64


def test_idle_moves_run_out_but_never_those_that_a_play_needs():
    game = position("A: Kc | (6c) Qh Qd; B: Kd; centre: 5s | 9s", STACKING)
    referee = Referee(game)
    for time in range(100):
        results = run(referee, (time, "A move Kc 2"), (time, "A move Kc 0"), until=time)
        assert results == ["A move Kc 2: ok", "A move Kc 0: ok"]
    script = "A move Kc 2", "B move Kd 1", "A move Qd 3", "A move Qh 3", "A move Kc 2"
    results = run(referee, *enumerate(script, 100), until=200)
    assert [line.split()[-1] for line in results] == ["too_many_commands", "ok", "ok", "ok", "ok"]


def test_memory_stays_flat_under_a_flood():
    referee = far_b(RACE)
    flood = [command(text) for text in ("A move Kc 3", "A move Kc 4", "A slap 0")]

    def memory_after(ticks):
        for tick in ticks:
            referee.submit(flood[tick % 3], tick / 1024)
            referee.advance(tick / 1024)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        settled = memory_after(range(1500))
        assert memory_after(range(1500, 4500)) - settled < 20_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda r: r.advance(4), "time has run backwards, from 5.0 to 4"),
        (lambda r: r.submit(command("A spit"), 4), "time has run backwards"),
        (lambda r: r.advance(math.nan), "now must be a finite number of seconds"),
        (lambda r: r.advance(10**400), "now must be a finite"),
        (lambda r: r.advance(math.inf), "now must be a finite"),
        (lambda r: r.set_round_trip(A, -0.1), "a round trip must be at least 0, not -0.1"),
        (lambda r: r.set_round_trip(A, math.nan), "a round trip must be a finite"),
        (lambda r: r.submit(command("A spit"), 9, seen_version=2), "must be from 0 to 1"),
        (lambda r: r.submit(command("A spit"), 9, seen_version=-1), "must be from 0 to 1"),
        (lambda r: Referee(RACE, max_hold=-1), "max_hold must be at least 0"),
        (lambda r: Referee(RACE, countdown=-1), "countdown must be at least 0"),
        (lambda r: Referee(RACE, time_limit=0), "time_limit must be greater than 0"),
    ],
)
def test_a_bad_number_is_a_clear_error_and_changes_nothing(call, message):
    referee = Referee(RACE)
    referee.advance(5)
    with pytest.raises(OutOfRangeError, match=message):
        call(referee)
    assert (referee.next_deadline, referee.advance(5)) == (None, ())


@pytest.mark.parametrize("now", ["5", None, True])
def test_a_time_is_a_number(now):
    with pytest.raises(TypeError, match="now must be a number of seconds"):
        Referee(RACE).advance(now)


@pytest.mark.slow
@given(games(jokers=True), st.sampled_from([0, 0.5]), st.sampled_from([None, 2]), st.data())
@settings(max_examples=60)
def test_each_command_gets_one_verdict_in_its_seats_order(game, countdown, limit, data):
    referee, now = Referee(game, countdown=countdown, time_limit=limit), 0
    sent, verdicts = [], []
    for tag in range(data.draw(st.integers(1, 25))):
        now += data.draw(st.sampled_from([0, 0.01, 0.3]))
        referee.set_round_trip(data.draw(st.sampled_from(Seat)), data.draw(st.floats(0, 0.4)))
        sent.append(data.draw(commands(referee.game)))
        seen = data.draw(st.none() | st.integers(game.version, referee.game.version))
        referee.submit(sent[-1], now, seen_version=seen, tag=tag)
        verdicts += referee.advance(now)
    while referee.next_deadline is not None:
        verdicts += referee.advance(referee.next_deadline)
    for seat in Seat:
        answered = [v.tag for v in verdicts if v.command.seat is seat and v.tag is not None]
        assert answered == [tag for tag, each in enumerate(sent) if each.seat is seat]
    for verdict in verdicts:
        before, game = game, game if verdict.refusal else game.apply(verdict.command)
        assert (verdict.game, verdict.events) == (game, game.events_since(before.version))
    assert game.outcome or limit is None
    assert [each.time for each in verdicts] == sorted(each.time for each in verdicts)


def test_turning_up_a_card_before_the_flip_restarts_the_clock_though_the_other_has_called():
    rules = Rules.classic(stack_matches=True, stack_before_flip=True)
    referee = Referee(position("A: 7h | (2c) 7d; B: Kd", rules), time_limit=10)
    assert run(referee, (0, "B spit", 1), (9, "A move 7d 0", 1), until=9)[1] == "A move 7d 0: ok"
    assert (referee.forfeit_at(A), referee.forfeit_at(B)) == (19, None)


def test_a_verdict_says_when_it_took_effect_however_late_it_is_asked_for():
    referee = Referee(Game.new(), countdown=1, time_limit=5)
    referee.set_round_trip(B, 0.25)
    for text in ("A spit", "A spit", "B spit"):
        referee.submit(command(text), 10 + 2 * (text == "B spit"))
    verdicts = referee.advance(99)
    assert [verdict.time for verdict in verdicts] == [10.25, 10.25, 13, 18]
    last = verdicts[-1]
    assert last == Verdict(last.command, last.tag, last.events, last.refusal, last.game)


@pytest.mark.parametrize(("forfeit_at", "winner"), [(2, A), (1, B)])
def test_a_forfeit_comes_after_whatever_was_due_before_it(forfeit_at, winner):
    referee = Referee(position("A: 6c; B: Kd; B spit: 2d; centre: 5s"))
    referee.submit(command("A play 6c 0"), 1)
    referee.submit(Resign(A, forfeit=True), forfeit_at)
    verdicts = referee.advance(3)
    assert [verdict.time for verdict in verdicts] == [1, forfeit_at]
    assert referee.game.outcome.winner is winner
    assert verdicts[1].refusal.code == "match_over"


def test_a_forfeit_that_waited_for_a_held_command_is_not_dated_before_it():
    referee = Referee(Game.new(), time_limit=10)
    referee.set_round_trip(B, 0.2)
    referee.advance(0)
    referee.submit(command("A spit"), 9.9)
    assert [verdict.time for verdict in referee.advance(11)] == [10.1, 10.1]
    assert referee.game.outcome.winner is A


def test_a_forfeit_is_waiting_too_in_the_order_of_submission():
    referee, given = far_b(RACE), ["A play 6c 0", "A forfeit", "B forfeit", "A play 7c 0"]
    for text in given:
        referee.submit(command(text), 0)
    assert referee.waiting(A) == tuple(command(text) for text in given if text[0] == "A")
    referee.advance(1)
    assert referee.waiting(A) == referee.waiting(B) == ()
