"""A table drawn as SVG. Every word in the picture is the library's own, so none needs escaping."""

from spitcore._display.captions import caption, side_labels
from spitcore._model.cards import Card, Colour
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import SeenPile, SeenTable

_WIDTH, _HEIGHT, _PITCH, _MARGIN = 56, 78, 66, 16
_DOWN_STEP, _UP_STEP = 4, 20
_LABELS = 90


def draw_svg(table: SeenTable, rules: Rules, viewer: Seat | None = None) -> str:
    """The table with the viewer's seat at the bottom, and face-down cards face down."""
    near = viewer or Seat.A
    width = 2 * _MARGIN + _LABELS + max(5, len(rules.piles)) * _PITCH
    title = caption(table, rules)
    far_side, y = _side(table, rules, near.other, 42)
    centre = _centre(table, _MARGIN + _LABELS + (len(rules.piles) - 2) * _PITCH // 2, y)
    near_side, height = _side(table, rules, near, y + _HEIGHT + 34)
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13">'
        f"<title>{title}</title>"
        f'<rect width="{width}" height="{height}" rx="12" fill="#17603f"/>'
        f"{_text(_MARGIN, 26, title)}{far_side}{centre}{near_side}</svg>"
    )
    # In ASCII, it can be written to a file in any usual encoding.
    return picture.encode("ascii", "xmlcharrefreplace").decode()


def _side(table: SeenTable, rules: Rules, seat: Seat, y: int) -> tuple[str, int]:
    """A seat's labels and layout, and where the next row may start."""
    piles = table.sides[seat].piles
    parts = [_text(_MARGIN, y + 16, str(seat), 'font-size="18" font-weight="bold"')]
    for line, label in enumerate(side_labels(table, rules, seat)):
        parts.append(_text(_MARGIN, y + 34 + 15 * line, label))
    bottom = y + _HEIGHT
    for index, pile in enumerate(piles):
        picture, end = _pile(pile, _MARGIN + _LABELS + index * _PITCH, y)
        parts.append(picture)
        bottom = max(bottom, end)
    return "".join(parts), bottom + _MARGIN


def _pile(pile: SeenPile, x: int, y: int) -> tuple[str, int]:
    parts = []
    top = y
    for card, step in [(None, _DOWN_STEP) for _ in pile.down] + [(c, _UP_STEP) for c in pile.up]:
        parts.append(_face(card, x, y) if card else _back(x, y))
        top, y = y, y + step
    return "".join(parts) or _space(x, y), top + _HEIGHT


def _centre(table: SeenTable, left: int, y: int) -> str:
    parts = [_text(_MARGIN, y + 44, "centre")]
    for place, pile in enumerate(table.centre):
        x = left + place * _PITCH
        parts.append(_face(pile[-1], x, y) if pile else _space(x, y))
        count = f"{len(pile)} card{'s' * (len(pile) != 1)}"
        parts.append(_text(x + _WIDTH // 2, y + _HEIGHT + 16, count, 'text-anchor="middle"'))
    return "".join(parts)


def _face(card: Card, x: int, y: int) -> str:
    ink = "#c62828" if card.colour is Colour.RED else "#1b1b1b"
    rank, sign = card.face[:-1], card.face[-1] + "\ufe0e"  # As text, and not as an emoji.
    return (
        _outline(x, y, 'fill="#fffdf7" stroke="#555"')
        + _text(x + 5, y + 16, rank + sign, 'font-size="15" font-weight="bold"', ink)
        + _text(x + _WIDTH // 2, y + 60, sign, 'font-size="36" text-anchor="middle"', ink)
    )


def _back(x: int, y: int) -> str:
    return _outline(x, y, 'fill="#2b4c9b" stroke="#fffdf7"')


def _space(x: int, y: int) -> str:
    return _outline(x, y, 'fill="none" stroke="#8fc7a8" stroke-dasharray="4 4"')


def _outline(x: int, y: int, style: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="6" {style}/>'


def _text(x: int, y: int, words: str, style: str = "", ink: str = "#fff") -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}" {style}>{words}</text>'
