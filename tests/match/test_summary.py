import pytest

from spitcore import Game, RoundEnded, Rules
from spitcore._engine.evolve import evolve
from spitcore.live import Client, Host, relay
from tests.helpers import SPEED, A, B, after, played_out, position


def test_there_is_none_until_a_round_has_ended():
    assert Game.new().round_summary() is Client().round_summary is None


def test_a_side_pile_is_held_but_is_not_left_to_play():
    start = position("A: 6h; A spit: ?*21; B: Kd | Kc | Ks | 2c | 2d; centre: 5c | 9s", SPEED)
    summary = after(start, "A play 6h 0").round_summary()
    assert (summary.result.cards_left, summary.unplayed, summary.taken) == ((21, 5), (0, 5), (0, 0))


def test_it_says_who_slapped_and_who_took_how_many_for_the_whole_of_the_next_round():
    start = position("A: 6h; B: Kd; centre: 5c | ... 9s")
    summary = after(start, "A play 6h 0", "B slap 0", "A spit", "B spit").round_summary()
    assert (summary.slapped_by, summary.taken_by, summary.taken) == (B, (B, A), (49, 2))


@pytest.mark.parametrize("name", Rules.NAMES)
def test_what_was_left_to_play_is_what_lay_on_the_table(name):
    rules, ends = Rules.named(name), 0
    game = played_out(rules, steps=500)
    table = game.events[0].table
    for _, events, then in game.steps():
        for event in events:
            table = evolve(table, event)
            if isinstance(event, RoundEnded):
                ends += 1
                spit_counts = name in ("four_card_row", "japanese_speed", "stress")
                left = [s.card_count - (0 if spit_counts else len(s.spit)) for s in table.sides]
                assert list(then.round_summary().unplayed) == left
    assert ends


def test_a_client_has_it_whenever_it_joins():
    host, client = Host(Game.new(seed=1), bots={A: "hard", B: "hard"}), Client(events_only=True)
    host.join("w", None, 0)
    for now in range(0, 200, 2):
        relay(host, {"w": client}, now)
        assert client.round_summary == host.game.round_summary()
    later, late = Host(host.game), Client()
    later.join("w", None, 0)
    relay(later, {"w": late}, 0)
    assert late.round_summary == host.game.round_summary() is not None
