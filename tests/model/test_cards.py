import copy
import pickle

import attrs
import pytest

from spitcore import Card, Colour, NotationError, Rank, Seat, Suit
from tests.helpers import card, cards


@pytest.mark.parametrize("text", ["Ts", "ts", "10S", "t♠", " T♠\ufe0f\n", "10♤"])
def test_a_card_has_many_spellings(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.SPADES)


def test_every_card_prints_its_name_and_parses_back():
    deck = [Card(rank, suit) for rank in Rank for suit in Suit]
    assert list(map(str, deck)) == [r + s for r in "A23456789TJQK" for s in "cdhs"]
    assert [Card.parse(str(each)) for each in deck] == deck
    assert cards("A♣ 2♦ 3♥") == cards("Ac 2d 3h")


@pytest.mark.parametrize("text", ["", "7", "h7", "1h", "11h", "7x", "7 h", "7hh"])
def test_text_that_is_no_card_is_refused(text):
    with pytest.raises(NotationError) as caught:
        Card.parse(text)
    assert str(caught.value) == (
        f"{text!r} is not a card: write a rank (A, 2 to 9, T or 10, J, Q, K) "
        "and a suit (c, d, h, s), as in 7h"
    )


def test_diamonds_and_hearts_are_red():
    black, red = Colour.BLACK, Colour.RED
    assert [each.colour for each in cards("2c 2d 2h 2s")] == [black, red, red, black]


def test_a_card_takes_a_format():
    assert f"{card('2d'):>4}|{card('Ks')}" == "  2d|Ks"


def test_a_copy_of_a_card_is_equal_to_it():
    seven = card("7h")
    assert pickle.loads(pickle.dumps(seven)) == copy.deepcopy(seven) == eval(repr(seven)) == seven
    assert attrs.evolve(seven, suit=Suit.CLUBS) == card("7c")


def test_both_seats_are_true_and_print_as_letters():
    assert all(Seat)
    assert (f"{Seat.A}", f"{Seat.B:>2}", str(Seat.B), repr(Seat.A)) == ("A", " B", "B", "Seat.A")
    assert (Seat.A.other, Seat.B.other) == (Seat.B, Seat.A)


def test_enums_print_as_code():
    assert repr((Rank.ACE, Suit.CLUBS)) == "(Rank.ACE, Suit.CLUBS)"


def test_a_cards_face_is_as_players_know_it_and_parses_back():
    cards = [Card(rank, suit) for rank in Rank for suit in Suit]
    assert [card.face for card in cards[36:41]] == ["10♣", "10♦", "10♥", "10♠", "J♣"]
    assert [Card.parse(card.face) for card in cards] == cards
