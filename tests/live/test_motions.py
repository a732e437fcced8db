"""`News.motions`, `redraw` and `round_end`: the law in seeded storms, and then literal cases."""

import os
from collections import Counter

import pytest

from spitcore import Dealt, Move, PickedUp, Place, Rules, Seat
from spitcore.live import Client, Host, Motion, Send, _client
from tests.helpers import ROW, SPEED, A, B, card, command, position
from tests.live.any_rules import WorldWithAnyRules
from tests.live.oracle import face_up, turned_up

STORMS = 2000 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 42
LEFT, RIGHT = Place.centre(0), Place.centre(1)


class Screen:
    """A client whose cards are moved only by its motions, as a front end's sprites would be."""

    def __init__(self, world, person):
        self.client = Client(events_only=world.chance.random() < 0.5, silence=person.silence)
        self.world, self.reached, self.cards = world, world.reached, None

    def __getattr__(self, name):
        return getattr(self.client, name)

    def give(self, given):
        self.follow(self.client.give(given))

    def receive(self, message, now):
        return self.follow(self.client.receive(message, now))

    def follow(self, news):
        view = self.client.view
        if view is None:
            return news
        seen = {each for cards in (self.cards or {}).values() for each in cards}
        for motion in news.motions:
            source = self.cards[motion.source]
            assert source, "a card was taken from an empty place"
            source.remove(next(each for each in (motion.card, None, source[-1]) if each in source))
            self.cards[motion.target].append(motion.card)
        self.check_nothing_is_given_away(news, seen)
        expected = {place: [*cards] for place, cards in view.places().items()}
        if not news.redraw:
            assert {place: Counter(cards) for place, cards in self.cards.items()} == {
                place: Counter(cards) for place, cards in expected.items()
            }
        self.cards = expected
        who = "spectator" if view.seat is None else view.rules.name
        self.reached[f"motions for {who}"] += len(news.motions)
        self.reached["moved back"] += any(each.source.kind == "centre" for each in news.motions)
        self.reached["a pair picked up"] += any(isinstance(e, PickedUp) for e in news.events)
        self.reached["redrawn for a deal"] += any(isinstance(each, Dealt) for each in news.events)
        self.reached["redrawn on rejoining"] += news.redraw and not news.events and bool(seen)
        return news

    def check_nothing_is_given_away(self, news, seen):
        """A named card was on the screen already, or the host has just shown it to this reader."""
        named = {str(each.card) for each in news.motions if each.card}
        view = self.client.confirmed
        if (game := self.world.games.get(view.version)) and game.view(view.seat) == view:
            events = game.events_since(view.version - len(news.events))
            may_see = face_up(game, view.seat) | turned_up(events, view.seat)
            assert named <= may_see | {str(each) for each in seen}


def storms(count):
    reached = Counter()
    for seed in range(count):
        WorldWithAnyRules(seed, reached, Screen).run()
    return reached


@pytest.mark.slow
def test_motions_lead_from_each_view_to_the_next():
    reached = storms(STORMS)
    cases = [
        *(f"motions for {who}" for who in (*Rules.NAMES, "spectator")),
        *(
            "a pair picked up",
            "moved back",
            "taken back",
            "too_late",
            "redrawn for a deal",
            "redrawn on rejoining",
        ),
    ]
    assert [case for case in cases if not reached[case]] == []


@pytest.mark.parametrize(
    "fault",
    [lambda shown, wanted: tuple(wanted), lambda shown, wanted: tuple(wanted[len(shown) :])],
    ids=["a play moves twice", "a lost play never moves back"],
)
def test_a_planted_fault_is_caught(monkeypatch, fault):
    monkeypatch.setattr(_client, "still_to_show", fault)
    with pytest.raises(AssertionError):
        storms(STORMS)


class Pair:
    """Two clients whose messages reach the host only when the test says."""

    def __init__(self, game):
        self.host, self.clients = Host(game, measure_lag=False), {A: Client(), B: Client()}
        for seat in self.clients:
            self.host.join(seat.name, seat, 0)
        self.first = self.send(A)

    def give(self, text):
        given = command(text)
        return self.clients[given.seat].give(given)

    def send(self, sender, reader=A):
        """Returns the reader's news of the sender's queued commands."""
        for message in self.clients[sender].outgoing():
            self.host.receive(sender.name, message, 0)
        sends = [each for each in self.host.advance(0) if isinstance(each, Send)]
        news = [
            (s.connection, self.clients[Seat[s.connection]].receive(s.message, 0)) for s in sends
        ]
        return [each for to, each in news if to == reader.name and (each.motions or each.redraw)]


def test_a_play_moves_once_and_the_card_under_it_is_turned_up_when_it_is_known():
    pair, pile = Pair(position("A: (2d) 6h; B: 8d; centre: 5c | 9s")), Place.pile(A, 0)
    assert [(news.redraw, news.motions) for news in pair.first] == [(True, ())]
    assert pair.give("A play 6h 0").motions == (Motion(card("6h"), pile, LEFT),)
    assert [news.motions for news in pair.send(A)] == [(Motion(card("2d"), pile, pile),)]


def test_a_drawn_card_travels_face_down_and_is_turned_up_only_for_its_owner():
    game = position("A: 6h | Kc | Kd | Kh | Ks; A draw: 2d; B: 8d; centre: 5c | 9s", SPEED)
    pile, played = Place.pile(A, 0), Motion(card("6h"), Place.pile(A, 0), LEFT)
    both = (played, Motion(None, Place.draw(A), pile))
    for reader, expected in {A: (Motion(card("2d"), pile, pile),), B: both}.items():
        pair = Pair(game)
        assert pair.give("A play 6h 0").motions == both
        assert [news.motions for news in pair.send(A, reader)] == [expected]


def test_a_play_that_loses_a_race_moves_back_and_a_later_one_stays():
    text = "A: 6h | Th | Kc | Kd; A spit: 2c 2d 2h; B: 4d | 8d; centre: 5c | 9s"
    pair, pile = Pair(position(text, ROW)), Place.pile(A, 0)
    for each in ("A play 6h 0", "A play Th 1", "B play 4d 0"):
        pair.give(each)
    (news,) = pair.send(B)
    assert news.motions == (
        Motion(None, pile, Place.spit(A)),
        Motion(card("6h"), LEFT, pile),
        Motion(card("4d"), Place.pile(B, 0), LEFT),
    )


def test_a_card_goes_back_along_its_path_when_an_early_move_is_refused():
    pair = Pair(position("A: Kh; B: 6d; centre: 5c | 9s"))
    pair.host.pause(0)
    pair.give("A move Kh 1")
    pair.give("A move Kh 2")
    pair.host.receive("A", pair.clients[A].outgoing()[-2], 0)
    (news,) = pair.send(B)
    king, (first, second, third) = card("Kh"), (Place.pile(A, index) for index in range(3))
    assert news.taken_back == (Move(A, king, 1),)
    assert [(each.source, each.target) for each in news.motions] == [
        (third, second),
        (second, first),
        (first, third),
    ]


def test_the_last_table_of_a_round_arrives_with_the_next_deal():
    pair = Pair(position("A: Kh | Kc; A spit: -; B: 6d; B spit: ...; centre: - | 4c 5c"))
    pair.give("B play 6d 1")
    (news,) = pair.send(B)
    played, *taken = news.motions
    assert (news.redraw, played) == (True, Motion(card("6d"), Place.pile(B, 0), RIGHT))
    assert taken == [Motion(None, RIGHT, Place.spit(A))] * 3
    assert news.round_end.places()[RIGHT] == (card("4c"), card("5c"), card("6d"))
    assert (news.round_end.table.last_round.winner, pair.clients[A].view.table.round) == (B, 2)
