from xml.etree import ElementTree

from tests.helpers import SPEED, STACKING, A, B, position

SVG = "{http://www.w3.org/2000/svg}"


def faces(picture):
    """The cards' corner marks, from the top of the picture down."""
    words = [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]
    return " ".join(word[:-1] for word in words if word.endswith("\ufe0e") and len(word) > 2)


def test_a_picture_shows_face_up_cards_alone():
    game = position("A: (4c Qd) Th | 7s 7d; A spit: 2c; B: Kd; centre: - | 9s", STACKING)
    assert faces(game.to_svg()) == "K♦ 9♠ 10♥ 7♠ 7♦"
    assert faces(game.view(B).to_svg()) == "10♥ 7♠ 7♦ 9♠ K♦"
    assert game._repr_svg_() == game.to_svg()


def test_a_views_picture_hides_the_other_hand():
    view = position("A: 6h; B: Kd; centre: 5c | 9s", SPEED).view(A)
    assert faces(view._repr_svg_()) == "5♣ 9♠ 6♥"


def test_the_tallest_pile_fits_in_the_picture():
    game = position("A: (?*17) 7c 7d 7h 7s; B: (?*17) Kd; centre: 5c | 9s", STACKING)
    root = ElementTree.fromstring(game.to_svg())
    ends = [int(rect.get("y", 0)) + int(rect.get("height")) for rect in root.iter(f"{SVG}rect")]
    assert max(ends[1:]) < int(root.get("height"))


def test_a_picture_is_ascii():
    assert position("A: Th; B: Ks; centre: 5c | 9d").to_svg().isascii()
