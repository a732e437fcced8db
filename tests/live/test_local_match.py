"""`LocalMatch`, on a clock that only the tests move."""

import pytest

from spitcore import Game, Rules, records
from spitcore.bots import GreedyBot, Pace
from spitcore.live import LiveError, LocalMatch, Status
from tests.helpers import ROOT, SPEED, A, B, command, kinds, position

BOT_CAN_PLAY = position("A: Kc; B: 6d | 7d | 8d | Kd; centre: 5s | 5c")


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now

    def run(self, match, seconds):
        """Returns the events of that many seconds of frames."""
        events = []
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            events += [event for news in match.advance() for event in news.events]
        return events


@pytest.fixture
def clock():
    return Clock()


def test_the_first_news_redraws_and_a_flip_follows_both_calls(clock):
    match = LocalMatch(SPEED, clock=clock)
    assert (match.bot, match.advance()[0].redraw, match.advance()) == ("adaptive", True, [])
    match.give(command("A spit"))
    assert kinds(clock.run(match, 10)).startswith("Called Called Flipped Flipped")


def test_the_bot_does_not_play_on_in_a_pause_or_while_the_program_is_suspended(clock):
    match = LocalMatch(BOT_CAN_PLAY, bot="hard", clock=clock)
    clock.now += 3600
    match.advance()
    assert (match.record.game, match.client.countdown_ends) == (BOT_CAN_PLAY, clock.now + 1)
    match.pause()
    assert (clock.run(match, 10), match.paused) == ([], True)
    match.resume()
    assert not match.paused
    assert kinds(clock.run(match, 3)).startswith("Played")


def test_two_people_each_have_their_own_news(clock):
    match = LocalMatch(BOT_CAN_PLAY, bot=None, clock=clock)
    match.give(command("B play Kd 0"))
    refusals = [[news.refusal for news in match.advance(seat) if news.refusal] for seat in (A, B)]
    assert [len(each) for each in refusals] == [0, 1]
    assert [client.status for client in match.clients] == [Status.STUCK, Status.PLAY]


@pytest.mark.parametrize("bot", ["hard", None])
@pytest.mark.parametrize("is_paused", [True, False])
def test_a_save_keeps_the_opponent_the_pause_and_the_summary(clock, tmp_path, bot, is_paused):
    match = LocalMatch(position("A: 6h; B: Kd; centre: 5c | 9s", SPEED), bot=bot, clock=clock)
    match.give(command("A play 6h 0"))
    if is_paused:
        match.pause()
    match.save(tmp_path / "save")
    clock.now = 0
    loaded = LocalMatch.load(tmp_path / "save", clock=clock)
    assert (loaded.bot, loaded.record) == (bot, match.record)
    assert loaded.client.status is (Status.PAUSED if is_paused else Status.COUNTDOWN)
    assert loaded.client.round_summary.result.winner is A
    loaded.resume()
    assert "paused" not in loaded.record.tags


def test_a_custom_bot_must_be_passed_again(tmp_path):
    custom = GreedyBot(), Pace.hard()
    LocalMatch(bot=custom).save(tmp_path / "save")
    with pytest.raises(LiveError, match="saved with the bot 'custom'"):
        LocalMatch.load(tmp_path / "save")
    assert LocalMatch.load(tmp_path / "save", bot=custom).bot == custom


@pytest.mark.parametrize(("name", "bot"), [("against_a_bot", "hard"), ("two_people", None)])
def test_the_terminal_games_first_saves_open(name, bot):
    file = ROOT / "tests" / "live" / "format_2" / f"terminal_{name}.jsonl"
    match = LocalMatch.load(file)
    assert (match.bot, match.record) == (bot, records.load_record(file))
    assert match.record.game.version > 1


def test_a_rematch_keeps_the_rules_and_the_players(clock):
    match = LocalMatch(records.Record.new(SPEED, names=("Ann", "Bo")), bot="hard", clock=clock)
    match.pause()
    match.advance()
    match.rematch(seed=5)
    assert match.advance()[0].redraw
    assert match.client.view == Game.new(SPEED, seed=5).view(A)
    assert (match.record.names, match.bot, match.paused) == (("Ann", "Bo"), "hard", False)


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="Rules, a Game or a Record"):
        LocalMatch("speed")
    with pytest.raises(LiveError, match="no level 'hardest'"):
        LocalMatch(Rules.speed(), bot="hardest")
    with pytest.raises(TypeError, match="a level such as"):
        LocalMatch(bot=())
    with pytest.raises(TypeError, match=r"Seat\.A or Seat\.B"):
        LocalMatch().advance("A")
    with pytest.raises(LiveError, match="no person has seat B"):
        LocalMatch().give(command("B spit"))
