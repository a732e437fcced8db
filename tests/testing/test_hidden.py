import collections
import dataclasses
import functools
import io
import json
import types

import numpy as np
import pytest

from spitcore import Game, Rules, records
from spitcore.live import Client, Host, relay
from spitcore.realtime import Referee
from spitcore.testing import check_hidden
from spitcore.words import Words
from tests.helpers import SPEED, A, B, after, card, command, position

GAME = position("A: (Tc) 6h | Kh; B: Kd; A spit: 3c; centre: 5c | 9s")


class Slotted:
    __slots__ = ("__private",)

    def __init__(self, value):
        self.__private = value


@dataclasses.dataclass
class Discreet:
    value: object = dataclasses.field(repr=False)


def in_a_cycle(value):
    cycle = [value]
    cycle.append(cycle)
    return cycle


WRAPPERS = {
    "slots": Slotted,
    "no repr": Discreet,
    "set": lambda value: frozenset([value]),
    "key": lambda value: {value: 1},
    "deque": lambda value: collections.deque([value]),
    "proxy": lambda value: types.MappingProxyType({"a": value}),
    "error": ValueError,
    "closure": lambda value: lambda: value,
    "partial": lambda value: functools.partial(print, value),
    "generator": lambda value: (each for each in [value]),
    "array": lambda value: np.array([None] * 2000 + [value] + [None] * 9, dtype=object),
    "cycle": in_a_cycle,
    "deep": lambda value: functools.reduce(lambda inner, _: [inner], range(5000), value),
}


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
def test_it_looks_inside_anything(wrap):
    check_hidden([wrap(GAME.view(A)), wrap(card("6h")), wrap("Kd")], GAME, A)
    for secret, words in [(GAME, "send a view"), (card("Tc"), "see Tc"), ("3c", "see 3c")]:
        with pytest.raises(AssertionError, match=words):
            check_hidden(wrap(secret), GAME, A)


def test_a_verdict_a_record_and_a_host_hold_the_game_and_a_client_does_not():
    referee, host, client = Referee(GAME), Host(GAME, bots={B: "easy"}), Client()
    referee.submit(command("A play 6h 0"), 0)
    for holder in (*referee.advance(0), records.Record(GAME), host):
        with pytest.raises(AssertionError, match="send a view"):
            check_hidden(holder, GAME, A)
    host.join("me", A, 0)
    check_hidden([relay(host, {"me": client}, 0), client, Words()], GAME, A)


@pytest.mark.parametrize(
    "sent",
    [
        "It is the 10♣.",
        json.dumps("under it:\nTc"),
        json.dumps("10♣"),
        "<b>10&#9827;</b>",
        b"\nTc",
        bytearray("10♣".encode()),
        io.StringIO("Tc"),
        np.array(["6h"] * 2000 + ["Tc"] + ["6h"] * 9),
    ],
    ids=lambda sent: repr(sent)[:20].split(" object")[0],
)
def test_it_finds_a_card_however_spitcore_or_its_transport_writes_it(sent):
    with pytest.raises(AssertionError, match=r"A may not see Tc$"):
        check_hidden(sent, GAME, A)


def test_it_finds_a_hand_in_a_picture():
    game = Game.new(SPEED)
    check_hidden(game.view(A).to_svg(), game, A)
    with pytest.raises(AssertionError, match="A may not see"):
        check_hidden(game.to_svg(), game, A)


def test_it_finds_the_seed_as_a_number_or_in_text():
    game = Game.new()
    for sent in (Discreet(game.seed), f"id={game.seed}".encode()):
        with pytest.raises(AssertionError, match="may not see the seed"):
            check_hidden([10**5000, sent], game, A)


def test_it_finds_the_card_that_a_call_has_named():
    start = position(
        "A: 3h | 9d; B: Ks | Kd | 2c | 2d; B spit: ?; centre: Jh | 7s", Rules.japanese_speed()
    )
    game = after(start, "A spit 9d")
    for sent in (game.events[-1], game.view(A)):
        for form in (sent, records.encode(sent)):
            check_hidden(form, game, A)
            with pytest.raises(AssertionError, match="B may not see that 9d will be flipped"):
                check_hidden(form, game, B)
    check_hidden([game.view(B), game.events[-1].seen_by(B)], game, B)
