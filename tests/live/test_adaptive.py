"""The adaptive level, and how soon every level calls."""

import json
import secrets
import time

import pytest

from spitcore import Game, Rules, records
from spitcore.bots import GreedyBot, Pace
from spitcore.live import Host, LocalMatch, Submit, to_json
from spitcore.server import Solo
from spitcore.simulation import play_match, tournament
from tests.helpers import SPEED, A, B, command, position
from tests.live.table import Table

# A can always play, and can move its king for as long as it likes. The bot is stuck.
ONE_SIDED = position("A: 6c | Kc; B: Kd; centre: 5s | 9s")


def reacting(*seconds, table=None):
    table = table or Table(ONE_SIDED, joined="A", bots={B: "adaptive"}, measure_lag=False)
    for each in seconds:
        space = table.host.game.table.sides[A].tops.index(None)
        table.at(table.now + each).give(f"A move Kc {space}")
    return table


def estimate(host):
    bot = host.bots[B]
    return None if bot == "adaptive" else pytest.approx(bot[1].reaction, rel=0.05)


def test_it_is_the_last_level():
    assert Host.LEVELS == ("easy", "medium", "hard", "adaptive")


@pytest.mark.parametrize(
    ("reactions", "expected"),
    [
        ([0.2, 3], None),
        ([0.2, 2, 2], 2),
        ([100, 1, 1], 1),
        ([4] * 15 + [1] * 8, 1),
        ([0.01] * 3, 0.3),
        ([60] * 3, 6),
    ],
    ids=[
        "too few",
        "a quick start",
        "a long think",
        "speeding up",
        "the floor",
        "the ceiling",
    ],
)
def test_its_pace_is_the_median_of_the_latest_reactions(reactions, expected):
    assert estimate(reacting(*reactions).host) == expected


@pytest.mark.parametrize("gap", ["pause", "absence", "stall"])
def test_time_in_which_the_player_could_not_act_is_not_counted(gap):
    game = position("A: 6c | Kc; B: Td | Kd; centre: 5s | 9s") if gap == "stall" else ONE_SIDED
    table = Table(game, joined="A", bots={B: "adaptive"}, measure_lag=False, catch_up=False)
    table.at(0.5).advance()
    if gap == "pause":
        table.do("pause").at(100).do("resume")
    elif gap == "absence":
        table.leave("A").at(100).join("A")
    else:
        table.now = 100
        table.advance()
    assert estimate(reacting(0.5, 0.1, 5, table=table).host) == 1


def test_latency_is_not_taken_for_slowness():
    assert estimate(reacting(1.2, 1.2, 1.2, table=reacting().lag(A=0.2)).host) == 1


def test_it_learns_nothing_from_a_hidden_hand_until_the_player_acts():
    def plays_at(hand):
        game = position(f"A: {hand}; B: Td | Jd | Qd | Ks; centre: 5s | ... 9s", SPEED)
        table = Table(records.Record(game, times=()), joined="A", bots={B: "adaptive"}).at(60)
        return table.host.record.times[:4]

    assert plays_at("6c") == plays_at("2c")
    assert len(plays_at("6c")) == 4  # A player who does nothing does not stop it.


def test_a_snapshot_and_a_rematch_keep_the_estimate():
    table = reacting(1, 1, 1).at(3.5).advance()
    restored = Host.restore(table.host.game, json.dumps(table.host.snapshot()))
    assert restored.snapshot() == table.host.snapshot()
    rematch = Table(ONE_SIDED, joined="A", bots=restored.bots, measure_lag=False)
    assert estimate(reacting(5, 5, table=rematch).host) == 1
    assert Host.restore(restored.game, restored.snapshot(), bots={B: "easy"}).bots == {B: "easy"}


def test_a_local_match_keeps_it_through_a_save_and_a_rematch(tmp_path):
    now = 0
    match = LocalMatch(ONE_SIDED, clock=lambda: now)
    for now in (1, 2, 3):
        match.give(command(f"A move Kc {now + 1}"))
    match.save(tmp_path / "save")
    loaded = LocalMatch.load(tmp_path / "save")
    loaded.rematch()
    assert (loaded.bot, float(loaded.record.tags["reaction"])) == ("adaptive", 1.025)


def test_a_servers_rematch_keeps_it(monkeypatch):
    now, saved = 0, [records.dumps(records.Record(ONE_SIDED, tags={"bot": "adaptive"}))]
    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr(secrets, "randbits", lambda _bits: 0)  # A deal where B has a play.
    solo = Solo(lambda text: None, saved.append, saved[0])

    def give(text):
        solo.receive(to_json(Submit(command(text), records.loads(saved[-1]).version)))
        solo.advance()

    solo.receive('{"type": "join", "match": "m", "token": null}')
    for to in (2, 3, 4):
        give(f"A move Kc {to}")  # At once, so that the bot's pace falls to its floor.
    give("A resign")
    solo.receive('{"type": "rematch"}')
    solo.advance()
    give("A spit")
    while "played" not in saved[-1]:
        now += solo.advance()
        solo.advance()
    *_, flipped_at, played_at = records.loads_record(saved[-1]).times
    assert played_at - flipped_at < 1


def test_only_the_adaptive_level_takes_a_starting_pace():
    with pytest.raises(TypeError, match="an object with a choose method"):
        Host(Game.new(), bots={B: ("easy", Pace())})


@pytest.mark.parametrize("reaction", [0.5, 4.5])
def test_fast_and_slow_players_both_win_and_lose_in_a_tournament(reaction):
    paces = Pace(reaction, 0.3 * reaction), Pace()
    rules = Rules.classic(rounds_to_win=2)
    result = tournament(GreedyBot, "adaptive", rules, matches=30, seed=1, paces=paces)
    assert min(result.wins) >= 8
    assert result.forfeits == 0


def test_it_can_play_itself():
    assert play_match("adaptive", "adaptive", Rules.japanese_speed(), seed=1).outcome


@pytest.mark.parametrize("level", Host.LEVELS)
def test_every_level_calls_within_about_a_second(level):
    for seed in range(30):
        table = Table(Game.new(seed=seed), joined="A", bots={B: level}).at(1.2)
        assert table.host.game.table.called[B]
