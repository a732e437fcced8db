"""A custom bot's error comes from `advance` alone, and nothing is lost by it."""

import pytest

from spitcore import Game, IllegalCommand, Rules, Slap, Spit
from spitcore.bots import GreedyBot, Pace
from spitcore.live import Client, Host, Line, Submit, relay
from tests.helpers import A, B, command
from tests.live.table import BOTH_CAN_PLAY


class Failing:
    """Fails when it is asked for the nth time, for each n in `failures`."""

    def __init__(self, failures, illegal=False):
        self.failures, self.illegal, self.asked = failures, illegal, 0
        self.bot = GreedyBot(seed=1)

    def choose(self, view):
        self.asked += 1
        if self.asked not in self.failures:
            return self.bot.choose(view)
        if self.illegal:
            return Slap(view.seat, 7)
        raise ZeroDivisionError


ALWAYS = range(10**9)
PACE = Pace(0.5, 0)


def against(bot, game=BOTH_CAN_PLAY):
    host = Host(game, bots={B: (bot, PACE)})
    host.join("me", A, 0)
    return host


@pytest.mark.parametrize(("illegal", "error"), [(False, ZeroDivisionError), (True, IllegalCommand)])
def test_a_failure_on_joining_is_raised_once_and_the_bot_is_retried(illegal, error):
    host = against(Failing({1}, illegal))
    with pytest.raises(error, match="The bot in seat B failed at version 1"):
        host.advance(0)
    assert host.next_deadline == 0
    assert [send.message.view.seat for send in host.advance(0)] == [A]
    assert (host.next_deadline, host.advance(1), host.next_deadline) == (1, [], 1.5)
    assert isinstance(host.advance(1.5)[0], Line)


def test_a_persons_command_is_not_lost_to_a_failure_that_falls_due_before_it():
    host = against(Failing({2}), Game.new(seed=1))
    host.advance(0)
    host.receive("me", Submit(Spit(A), 1, id=9), 0.7)
    with pytest.raises(ZeroDivisionError):
        host.advance(0.7)
    assert host.game.version == 1
    assert host.advance(0.7)[-1].message.reply.id == 9
    assert all(host.game.table.centre)


def test_a_failure_with_nothing_to_send_still_sets_a_deadline():
    host = against(Failing({1, 2}))
    with pytest.raises(ZeroDivisionError):
        host.advance(0)
    host.advance(0)
    host.leave("nobody", 1.25)
    assert host.next_deadline == 1.25
    with pytest.raises(ZeroDivisionError):
        host.advance(1.25)
    assert host.next_deadline == 2.25


def test_a_bot_that_always_fails_neither_spins_nor_keeps_the_outputs_back():
    host = against(bot := Failing(ALWAYS))
    host.receive("me", Submit(command("A play 6c 0"), 1), 0)
    with pytest.raises(ZeroDivisionError):
        host.advance(0)
    assert any(isinstance(output, Line) for output in host.advance(1e9))
    assert bot.asked == 2


@pytest.mark.parametrize("down_until", [None, -50])
def test_restoring_does_not_raise_and_keeps_the_wait_only_on_the_same_clock(down_until):
    bots = {A: (GreedyBot(), Pace(3, 0)), B: (Failing(ALWAYS), PACE)}
    host = Host(Game.new(seed=1), bots=bots)
    with pytest.raises(ZeroDivisionError):
        host.advance(0)
    restored = Host.restore(host.game, host.snapshot(), bots=bots, down_until=down_until)
    assert bots[B][0].asked == (1 if down_until is None else 2)
    assert restored.next_deadline == (1 if down_until is None else -50)


def test_relay_loses_no_news_to_a_failure():
    host, client = against(Failing({2})), Client()
    relay(host, {"me": client}, 0)
    client.give(play := command("A play 6c 0"))  # This takes the pile that the bot had chosen.
    client.outgoing()
    host.join("me", A, 0)  # So the play is sent in the middle of the next relay.
    assert play in [news.answered for _, news in relay(host, {"me": client}, 0)]
    with pytest.raises(ZeroDivisionError):
        relay(host, {"me": client}, 0)


@pytest.mark.parametrize("seed", range(10))
def test_a_match_ends_although_both_bots_fail_now_and_then(seed):
    bots = {seat: (Failing(range(seed + 1, 10**9, 7), illegal=seat is A), PACE) for seat in (A, B)}
    host, errors, versions = (
        Host(Game.new(Rules.speed(target_score=1), seed=seed), bots=bots),
        0,
        [],
    )
    while not host.game.outcome:
        try:
            versions += [line.version for line in host.advance(host.next_deadline or 0)]
        except (ZeroDivisionError, IllegalCommand):
            errors += 1
        assert host.game.outcome or host.next_deadline is not None
    assert errors > 2
    assert versions == [step.game.version for step in host.game.steps()]
