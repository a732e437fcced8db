"""Short ways to set up a position and to give commands in it."""

import cProfile
import random
from pathlib import Path

from spitcore import Card, Game, Rules, Seat, parse_command, parse_position

A, B = Seat.A, Seat.B
CLASSIC, ROW, SPEED = Rules.classic(), Rules.four_card_row(), Rules.speed()
STACKING = Rules.classic(stack_matches=True)
ROOT = Path(__file__).parent.parent

card = Card.parse


def cards(names):
    return tuple(map(card, names.split()))


def position(text, rules=CLASSIC):
    return Game.from_table(parse_position(text, rules), rules, seed=1)


def command(text):
    """A command from text such as "A play 7h 0"."""
    return parse_command(text[2:], Seat[text[0]])


def after(game, *texts):
    for text in texts:
        game = game.apply(command(text))
    return game


def events_of(game, *texts):
    return after(game, *texts).events_since(game.version)


def kinds(events):
    return " ".join(type(event).__name__ for event in events)


def listed(game):
    return [f"{each.seat} {each}" for each in game.legal_commands()]


def sizes(side):
    return [len(pile.down) + len(pile.up) for pile in side.piles]


def played_out(rules=CLASSIC, seed=1, steps=100_000):
    """A match played at random, to its end or for so many commands."""
    game, chance = Game.new(rules, seed=seed), random.Random(seed)
    while steps and not game.outcome:
        game = game.apply(chance.choice(game.legal_commands()))
        steps -= 1
    return game


def calls_made(action):
    """The number of function calls that an action makes: a measure of work that needs no clock."""
    with cProfile.Profile() as profile:
        action()
    return sum(entry.callcount for entry in profile.getstats())


def idled(count):
    """A game in which A has moved one card to and fro, `count` times."""
    game = position("A: Kh; B: 6d | 9c; centre: 5c | 2s")
    moves = command("A move Kh 1"), command("A move Kh 0")
    for step in range(count):
        game = game.apply(moves[step % 2])
    return game
