"""The stored matches are a promise. If one of these tests fails, mend the code, never the file."""

import hashlib

import pytest

from spitcore import Game, records
from tests.records.stored import STORED, TIMED

KNOWN = {
    "classic": ("5c76c1c0a8b274e1", 198, "B wins the match (out of cards)"),
    "four_piles": ("fa5b0e3a5e83aa74", 284, "B wins the match (out of cards)"),
    "large_pile": ("f13b630f34df6521", 103, "A wins the match (B forfeit)"),
    "four_card_row": ("b069f0327a235492", 146, "A wins the match (out of cards)"),
    "speed": ("f688a7f526436734", 195, "A wins the match (target score)"),
    "japanese_speed": ("b449a0dbb41d2c82", 206, "B wins the match (rounds won)"),
    "classic_house_rules": ("f8f12f51710f9272", 256, "B wins the match (rounds won)"),
    "speed_house_rules": ("692d412f2934bbdd", 272, "A wins the match (rounds won)"),
    "speed_jokers": ("d13a4f451f448195", 77, "A wins the match (target score)"),
    "japanese_speed_jokers": ("9bf518a49e53fa97", 124, "B wins the match (rounds won)"),
    "stress": ("337ea2bb20913c3a", 149, "B wins the match (out of cards)"),
}


@pytest.mark.parametrize("name", KNOWN)
def test_a_stored_match_is_unchanged_and_loads_whole(name):
    digest = hashlib.sha256(STORED[name].read_bytes()).hexdigest()[:16]
    game = records.load(STORED[name])
    assert (digest, game.version, str(game.outcome)) == KNOWN[name]
    assert name.startswith(game.rules.name)


@pytest.mark.parametrize("name", KNOWN)
def test_its_commands_from_its_seed_give_its_events(name):
    stored = records.load(STORED[name])
    game = Game.new(stored.rules, seed=stored.seed)
    for step in stored.steps():
        game = game.apply(step.command)
    assert records.dumps(game) == STORED[name].read_text(encoding="utf-8")


KNOWN_TIMED = {
    "classic": ("f24e041e223dab66", ("Ann", "Zoë"), 127.761, "B wins the match (out of cards)"),
    "speed": ("9b7b2514255ed6fc", ("Ann", None), 84.925, "B wins the match (target score)"),
    "japanese_speed": (
        "4ec1a387939a7c7c",
        ("さくら", "🂡"),
        37.595,
        "B wins the match (rounds won)",
    ),
    "classic_house_rules": (
        "63616a8912f55a1b",
        (None, None),
        74.54,
        "B wins the match (rounds won)",
    ),
    "speed_house_rules": (
        "577ba462eec0374b",
        (None, None),
        64.924,
        "B wins the match (rounds won)",
    ),
}


@pytest.mark.parametrize("name", KNOWN_TIMED)
def test_a_stored_match_of_format_2_is_unchanged_and_is_saved_as_it_was(name):
    digest = hashlib.sha256(TIMED[name].read_bytes()).hexdigest()[:16]
    record = records.load_record(TIMED[name])
    assert (digest, record.names, record.times[-1], str(record.game.outcome)) == KNOWN_TIMED[name]
    assert records.dumps(record) == TIMED[name].read_text(encoding="utf-8")
