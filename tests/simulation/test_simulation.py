import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import pytest

from spitcore import Called, Game, OutcomeReason, OutOfRangeError, Resign, Rules, Spit
from spitcore.bots import GreedyBot, Pace, RandomBot, TacticalBot
from spitcore.live import Host, LiveError
from spitcore.simulation import TournamentResult, play_match, tournament
from spitcore.testing import check_game
from tests.helpers import A, played_out

DEAL = Rules.speed(target_score=1)


class Sleeper:
    def choose(self, view):
        return None


@pytest.mark.parametrize("name", Rules.NAMES)
@pytest.mark.parametrize("kind", [RandomBot, TacticalBot])
def test_bots_finish_a_match_of_every_rule_set(name, kind):
    house_rules = {"alternate_colours": True, "stack_matches": name != "speed"}
    game = play_match(kind, GreedyBot, Rules.named(name, **house_rules), seed=1)
    assert game.outcome.reason is not OutcomeReason.FORFEIT
    check_game(game)


@pytest.mark.parametrize("player", [RandomBot, RandomBot(seed=5)], ids=["class", "instance"])
def test_a_match_is_reproducible_from_its_seed(player):
    game = play_match(player, player, DEAL, round_trips=(0.05, 0.2))
    assert play_match(player, player, DEAL, round_trips=(0.05, 0.2), seed=game.seed) == game


def test_a_bot_that_holds_the_match_up_forfeits():
    outcome = play_match(GreedyBot, Sleeper()).outcome
    assert (outcome.winner, outcome.reason) == (A, OutcomeReason.FORFEIT)
    assert tournament(Sleeper(), GreedyBot, matches=3, seed=1) == TournamentResult((0, 3), 3, 3, 1)


@pytest.mark.parametrize(("forfeit", "reason"), [(False, "resigned"), (True, "forfeit")])
def test_a_bot_may_give_up(forfeit, reason):
    class Quitter:
        def choose(self, view):
            return None if view.outcome else Resign(view.seat, forfeit)

    outcome = play_match(GreedyBot, Quitter).outcome
    assert (outcome.winner, outcome.reason) == (A, reason)


def test_a_cap_stops_a_match_that_goes_on_too_long():
    endless = Rules.classic(piles=(1, 1, 1), alternate_colours=True)
    game = play_match(GreedyBot, GreedyBot, endless, seed=1, max_rounds=2)
    assert (game.outcome, game.table.round, game.table.centre) == (None, 3, ((), ()))
    result = tournament(GreedyBot, GreedyBot, endless, matches=2, seed=1, max_rounds=1)
    assert (result, result.matches) == (TournamentResult((0, 0), 2, 0, 1, unfinished=2), 2)
    assert str(result).endswith("; 2 did not finish")
    assert play_match(GreedyBot, GreedyBot, DEAL, seed=1, max_rounds=1).outcome
    with pytest.raises(OutOfRangeError, match="max_rounds must be at least 1"):
        play_match(GreedyBot, GreedyBot, max_rounds=0)


@pytest.mark.slow
def test_a_match_stops_after_1000_rounds_by_default():
    endless = Rules.speed(hand_size=3, draw_size=1, rounds_to_win=999)
    game = play_match(GreedyBot, GreedyBot, endless, seed=1)
    assert (game.outcome, game.table.round) == (None, 1001)
    result = tournament(GreedyBot, GreedyBot, endless, matches=1, seed=1)
    assert (result.rounds, result.unfinished) == (1000, 1)


def test_none_sets_no_limit_on_rounds():
    assert play_match(GreedyBot, GreedyBot, DEAL, seed=1, max_rounds=None).outcome


def test_the_quicker_player_wins_from_either_seat():
    paces = Pace.hard(), Pace.easy()
    result = tournament(GreedyBot, GreedyBot, Rules.speed(), matches=4, seed=1, paces=paces)
    assert result.wins == (4, 0)


def test_players_change_seats():
    seats = []

    class Witness:
        def choose(self, view):
            seats.append(str(view.seat))

    tournament(Witness, Sleeper, matches=4)
    assert "".join(seats) == "ABAB"


def test_under_the_hold_a_lagging_seat_plays_the_very_match_that_equal_lags_give():
    def match(round_trips, max_hold=0.25):
        options = {"round_trips": round_trips, "max_hold": max_hold}
        return play_match(GreedyBot, GreedyBot, Rules.speed(), seed=3, **options)

    assert match((0.0, 0.125)) == match((0.125, 0.125)) != match((0.0, 0.125), max_hold=0)


def test_a_bot_that_is_quicker_than_its_line_sends_nothing_twice(monkeypatch):
    receive = mock.create_autospec(Host.receive, side_effect=Host.receive)
    monkeypatch.setattr(Host, "receive", receive)
    quick = Pace(0.05, 0.01)
    game = play_match(
        GreedyBot, GreedyBot, DEAL, seed=2, paces=(quick, quick), round_trips=(0, 0.25)
    )
    calls_sent = [call for call in receive.call_args_list if isinstance(call.args[2].command, Spit)]
    assert len(calls_sent) == sum(isinstance(event, Called) for event in game.events) > 2


def result_on(executor, **options):
    return tournament(
        TacticalBot, RandomBot(seed=2), DEAL, matches=25, seed=9, executor=executor, **options
    )


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_result():
    alone = result_on(None)
    assert min(alone.wins) > 0
    with ThreadPoolExecutor(3) as threads:
        assert result_on(threads) == alone
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as processes:
        assert result_on(processes) == alone


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        assert result_on(client.get_executor()) == result_on(None)


def test_progress_counts_up_to_the_total():
    calls = []
    result_on(None, progress=lambda done, total: calls.append((done, total)))
    assert calls == [(10, 25), (20, 25), (25, 25)]


def test_intervals_are_wilsons():
    # The roots p of (wins / n - p)^2 = 1.96^2 p (1 - p) / n.
    result = TournamentResult((81, 182), 0, 0, 0)
    assert result.intervals[0] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert result.intervals[1] == pytest.approx((0.6338, 0.7447), abs=1e-4)
    assert result.win_rates == (81 / 263, 182 / 263)
    assert TournamentResult((0, 20), 0, 0, 0).intervals[0] == pytest.approx((0, 0.1611), abs=1e-4)


def test_bad_arguments_are_named():
    with pytest.raises(OutOfRangeError, match="matches must be at least 1"):
        tournament(GreedyBot, GreedyBot, matches=0)
    with pytest.raises(TypeError, match="a player must be a bot or its class"):
        play_match(3, GreedyBot)
    with pytest.raises(LiveError, match="no level 'greedy': choose from easy, medium, hard"):
        tournament("greedy", GreedyBot)
    with pytest.raises(TypeError, match="rules must be"):
        tournament(GreedyBot, GreedyBot, Game.new())
    with pytest.raises(TypeError, match="paces must be a pair"):
        play_match(GreedyBot, GreedyBot, paces=Pace())


def test_a_level_is_a_bot_with_its_own_pace():
    paces = (Pace.hard(), Pace.easy())
    expected = play_match("easy", "hard", DEAL, seed=1)
    assert play_match("easy", "hard", DEAL, seed=1, paces=paces) == expected
    assert tournament("easy", "hard", DEAL, matches=6, seed=1).wins == (0, 6)


def test_a_game_is_continued_from_its_current_round():
    start = play_match(GreedyBot, GreedyBot, seed=2, max_rounds=2)
    start = start.apply(Spit(A)).apply(Spit(A.other))
    endings = [play_match(GreedyBot, GreedyBot, start, seed=n, max_rounds=1) for n in (1, 1, 2)]
    assert endings[0] == endings[1] != endings[2]
    for ending in endings:
        assert (start.table.round, ending.table.round, ending.seed) == (3, 4, start.seed)
        assert ending.events[: start.version] == start.events


def test_a_finished_game_is_returned_as_it_is():
    finished = played_out(DEAL)
    assert play_match(GreedyBot, GreedyBot, finished) == finished
