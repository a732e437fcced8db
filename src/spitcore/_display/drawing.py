"""Draws a table as ASCII text or as SVG.

All the text in a drawing comes from the library and none from users, so it needs no escaping.
"""

from spitcore._model.cards import Card, Colour
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase, SeenPile, SeenSide, SeenTable

_PHASE_CAPTIONS = {
    Phase.SPIT: "waiting for the calls",
    Phase.PLAY: "in play",
    Phase.SLAP: "waiting for a slap",
}


def _caption(table: SeenTable, rules: Rules) -> str:
    """Returns one line with the rule set, the round, and the phase or outcome."""
    return f"{rules.name}, round {table.round}: {table.outcome or _PHASE_CAPTIONS[table.phase]}"


def _side_labels(table: SeenTable, rules: Rules, seat: Seat) -> list[str]:
    """Returns the labels shown beside a seat's layout, such as its card counts and score."""
    side = table.sides[seat]
    labels = [f"spit {len(side.spit)}"]
    if rules.traits.has_hands:
        labels = [f"side {len(side.spit)}", f"draw {len(side.draw)}"]
    if rules.traits.points_to_win:
        labels.append(f"score {table.scores[seat]}")
    if table.chosen_centre is not None and side.spit:
        labels.append(f"flips to {table.chosen_centre}")
    if table.named_card and table.named_card in side.tops:
        labels.append(f"flips {table.named_card}")
    if table.called[seat]:
        labels.append("called")
    return labels


_TEXT_COLUMN_WIDTH = 7


def draw_text(table: SeenTable, rules: Rules, viewer: Seat | None = None) -> str:
    """Returns the table as ASCII text, with the viewer's seat (by default A) at the bottom.

    Face-down cards are drawn face down, even if the table says which cards they are.
    """
    near = viewer or Seat.A
    places = [
        f"{place}: {_text_face(pile[-1])} x{len(pile)}" if pile else f"{place}: [  ]"
        for place, pile in enumerate(table.centre)
    ]
    lines = [
        _caption(table, rules),
        "",
        *_text_side(table.sides[near.other], near.other, _side_labels(table, rules, near.other))[
            ::-1
        ],
        "",
        _text_row("centre", ["    ".join(places)]),
        "",
        *_text_side(table.sides[near], near, _side_labels(table, rules, near)),
        _text_row("pile", [f" {index}" for index in range(len(rules.piles))]),
    ]
    return "\n".join(lines)


def _text_side(side: SeenSide, seat: Seat, labels: list[str]) -> list[str]:
    """Returns the text rows of one side, starting with the top cards, nearest the centre."""
    columns = [_text_column(pile) for pile in side.piles]
    rows = [
        [column[depth] if depth < len(column) else "" for column in columns]
        for depth in range(max(map(len, columns)))
    ]
    return [
        _text_row(str(seat), [*rows[0], ", ".join(labels)]),
        *(_text_row("", row) for row in rows[1:]),
    ]


def _text_column(pile: SeenPile) -> list[str]:
    faces = [_text_face(card) for card in reversed(pile.up)]
    backs = [f"[##]x{len(pile.down)}"] if pile.down else []
    return faces + backs or ["[  ]"]


def _text_face(card: Card | None) -> str:
    return f"[{card or '##'}]"


def _text_row(title: str, cells: list[str]) -> str:
    return " ".join(cell.ljust(_TEXT_COLUMN_WIDTH) for cell in (title, *cells)).rstrip()


_CARD_WIDTH, _CARD_HEIGHT, _PILE_SPACING, _MARGIN = 56, 78, 66, 16
_DOWN_STEP, _UP_STEP = 4, 20
_LABEL_WIDTH = 90


def draw_svg(table: SeenTable, rules: Rules, viewer: Seat | None = None) -> str:
    """Returns the table as an SVG image, with the viewer's seat (by default A) at the bottom.

    Face-down cards are drawn face down, even if the table says which cards they are.
    """
    near = viewer or Seat.A
    width = 2 * _MARGIN + _LABEL_WIDTH + max(5, len(rules.piles)) * _PILE_SPACING
    title = _caption(table, rules)
    far_side, y = _svg_side(table, rules, near.other, 42)
    centre = _svg_centre(
        table, _MARGIN + _LABEL_WIDTH + (len(rules.piles) - 2) * _PILE_SPACING // 2, y
    )
    near_side, height = _svg_side(table, rules, near, y + _CARD_HEIGHT + 34)
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13">'
        f"<title>{title}</title>"
        f'<rect width="{width}" height="{height}" rx="12" fill="#17603f"/>'
        f"{_svg_text(_MARGIN, 26, title)}{far_side}{centre}{near_side}</svg>"
    )
    # Pure ASCII can be written to a file in any common encoding.
    return picture.encode("ascii", "xmlcharrefreplace").decode()


def _svg_side(table: SeenTable, rules: Rules, seat: Seat, y: int) -> tuple[str, int]:
    """Returns the SVG for a seat's labels and layout, and the y at which the next row starts."""
    piles = table.sides[seat].piles
    parts = [_svg_text(_MARGIN, y + 16, str(seat), 'font-size="18" font-weight="bold"')]
    for line, label in enumerate(_side_labels(table, rules, seat)):
        parts.append(_svg_text(_MARGIN, y + 34 + 15 * line, label))
    bottom = y + _CARD_HEIGHT
    for index, pile in enumerate(piles):
        picture, end = _svg_pile(pile, _MARGIN + _LABEL_WIDTH + index * _PILE_SPACING, y)
        parts.append(picture)
        bottom = max(bottom, end)
    return "".join(parts), bottom + _MARGIN


def _svg_pile(pile: SeenPile, x: int, y: int) -> tuple[str, int]:
    parts = []
    top = y
    for card, step in [(None, _DOWN_STEP) for _ in pile.down] + [(c, _UP_STEP) for c in pile.up]:
        parts.append(_svg_face(card, x, y) if card else _svg_back(x, y))
        top, y = y, y + step
    return "".join(parts) or _svg_space(x, y), top + _CARD_HEIGHT


def _svg_centre(table: SeenTable, left: int, y: int) -> str:
    parts = [_svg_text(_MARGIN, y + 44, "centre")]
    for place, pile in enumerate(table.centre):
        x = left + place * _PILE_SPACING
        parts.append(_svg_face(pile[-1], x, y) if pile else _svg_space(x, y))
        count = f"{len(pile)} card{'s' * (len(pile) != 1)}"
        parts.append(
            _svg_text(x + _CARD_WIDTH // 2, y + _CARD_HEIGHT + 16, count, 'text-anchor="middle"')
        )
    return "".join(parts)


def _svg_face(card: Card, x: int, y: int) -> str:
    colour = "#c62828" if card.colour is Colour.RED else "#1b1b1b"
    # U+FE0E makes the suit symbol render as text instead of as an emoji.
    symbol = "★" if card.is_joker else card.face[-1] + "\ufe0e"
    label = "Joker" if card.is_joker else card.face[:-1] + symbol
    return (
        _svg_outline(x, y, 'fill="#fffdf7" stroke="#555"')
        + _svg_text(x + 5, y + 16, label, 'font-size="15" font-weight="bold"', colour)
        + _svg_text(
            x + _CARD_WIDTH // 2, y + 60, symbol, 'font-size="36" text-anchor="middle"', colour
        )
    )


def _svg_back(x: int, y: int) -> str:
    return _svg_outline(x, y, 'fill="#2b4c9b" stroke="#fffdf7"')


def _svg_space(x: int, y: int) -> str:
    return _svg_outline(x, y, 'fill="none" stroke="#8fc7a8" stroke-dasharray="4 4"')


def _svg_outline(x: int, y: int, style: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="6" {style}/>'


def _svg_text(x: int, y: int, text: str, style: str = "", colour: str = "#fff") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" {style}>{text}</text>'
