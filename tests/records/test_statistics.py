import attrs

from spitcore import Game
from spitcore.records import Record, Tally, statistics
from tests.helpers import after, position

START = position(
    "A: 6c | 7c | 9c | 3c | 4c; B: 8d | Kd; A spit: 2c 5h; B spit: Jd 5d; centre: 5s | 5c"
)
TIMES = {
    "A play 6c 0": 1,
    "A move 3c 0": 2,  # A move does not break a run.
    "A play 7c 0": 3,
    "B play 8d 0": 4,
    "A play 9c 0": 5,
    "A play 4c 1": 6,
    "A play 3c 1": 12,
    "B slap 1": 50,
    "B spit": 70,
}
RECORD = Record(after(START, *TIMES), times=TIMES.values())


def test_plays_runs_and_slaps_are_counted_by_round_and_in_all():
    result = statistics(RECORD)
    first_round = Tally(plays=5, seconds=12, longest_run=3, slaps_won=0), Tally(1, 12, 1, 1)
    assert result.rounds == {1: first_round, 2: (Tally(0, 0, 0, 0),) * 2}
    assert result.total == first_round
    assert [tally.plays_per_minute for tally in result.total] == [25, 5]
    assert result.rounds[2][0].plays_per_minute is None


def test_a_flip_ends_a_run_and_the_wait_for_it_is_not_counted():
    start = position("A: 6c | 9c | Tc; B: Kd; A spit: 8c; B spit: 3d; centre: 5s | 3s")
    times = {"A play 6c 0": 2, "A spit": 30, "B spit": 60, "A play 9c 0": 61, "A play Tc 0": 64}
    first, _ = statistics(Record(after(start, *times), times=times.values())).total
    assert first == Tally(plays=3, seconds=6, longest_run=2, slaps_won=0)


def test_without_times_all_but_the_speed_is_counted():
    assert statistics(RECORD.game).total == (Tally(5, None, 3, 0), Tally(1, None, 1, 1))
    assert statistics(RECORD.game).total[0].plays_per_minute is None


def test_a_missing_time_leaves_only_its_own_round_without_a_speed():
    result = statistics(attrs.evolve(RECORD, times=(None, *RECORD.times[1:])))
    assert [tallies[0].seconds for tallies in (result.total, *result.rounds.values())] == [
        None,
        None,
        0,
    ]


def test_a_match_with_no_commands_has_no_rounds():
    result = statistics(Game.new())
    assert (result.total[0].plays, result.rounds) == (0, {})
