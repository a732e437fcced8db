import statistics
import types

import pytest

from spitcore import Game, IllegalCommand, OutOfRangeError
from spitcore.bots import GreedyBot, Pace, PacedBot
from tests.helpers import A, after, command, position

GAME = position("A: 6c | Kc; B: 4d | 8d | 7d | Kd; A spit: 2c; centre: 5s | 9s")


def seated():
    player = PacedBot(GreedyBot(), Pace(1, spread=0))
    player.see(GAME.view(A), 0)
    return player


def test_a_command_comes_once_after_the_reaction_time():
    player = seated()
    assert [player.advance(now) for now in (0.9, 1, 2)] == [None, command("A play 6c 0"), None]
    assert player.next_deadline is None


def test_a_change_elsewhere_does_not_slow_it():
    player = seated()
    player.see(after(GAME, "B play 8d 1").view(A), 0.5)
    assert player.next_deadline == 1


def test_it_starts_again_when_its_play_is_taken_away():
    player = seated()
    player.see(after(GAME, "B play 4d 0").view(A), 0.5)
    assert player.next_deadline is None
    player.see(after(GAME, "B play 4d 0", "B play 8d 1", "B play 7d 1").view(A), 0.75)
    assert (player.next_deadline, player.advance(2)) == (1.75, command("A play 6c 1"))


def test_reaction_times_have_the_mean_and_spread_asked_for():
    player, view, times = PacedBot(GreedyBot(), Pace(0.6, 0.2), seed=1), Game.new().view(A), []
    for now in range(0, 40_000, 10):
        player.see(view, now)
        times.append(player.next_deadline - now)
        player.advance(now + 10)
    assert statistics.mean(times) == pytest.approx(0.6, abs=0.01)
    assert statistics.stdev(times) == pytest.approx(0.2, abs=0.01)


def test_harder_is_quicker():
    assert Pace.easy().reaction > Pace.medium().reaction > Pace.hard().reaction


def test_a_pace_takes_some_time():
    with pytest.raises(OutOfRangeError, match="reaction must be greater than 0"):
        Pace(0)
    with pytest.raises(OutOfRangeError, match="spread must be at least 0"):
        Pace(1, -1)
    with pytest.raises(OutOfRangeError, match="spread must be at most"):
        Pace(1e-200, 1)


def test_an_illegal_choice_is_an_error():
    cheat = types.SimpleNamespace(choose=lambda view: command("B resign"))
    with pytest.raises(IllegalCommand, match="you are seat A"):
        PacedBot(cheat, Pace()).see(GAME.view(A), 0)


@pytest.mark.parametrize("bot", [GreedyBot, "greedy"])
def test_a_bot_is_an_object_that_chooses(bot):
    with pytest.raises(TypeError, match=r"such as GreedyBot\(\)"):
        PacedBot(bot, Pace())
