"""Draws a `View` of the table as coloured Rich text, for terminal.py and replay.py."""

from collections.abc import Collection, Iterable, Sequence

from rich.text import Text

from spitcore import Card, Colour, Pile, Seat, View
from spitcore.words import Words

_SUIT_COLOURS = {Colour.RED: "#c00000", Colour.BLACK: "#000000"}
_PILE_WIDTH = 7  # At this width, the largest layout (ten piles) fits in 80 columns.


def draw_table(
    view: View, words: Words, keys: Sequence[str] = (), picked: Collection[Card | None] = ()
) -> Text:
    """Returns the table as 17 lines of 80 columns, with seat B at the top and A at the bottom.

    Args:
        view: The view to draw.
        words: The source of the players' names.
        keys: For each human player, in seat order, a string with one key for each pile.
        picked: The cards to highlight.
    """
    near, far = (side.piles for side in view.table.sides)
    near_keys, far_keys = (*keys, "", "")[:2]
    centre = [
        [*_draw_top_card(pile[-1:]), Text(f"{where} ({len(pile)})")]
        for where, pile in zip(("left", "right"), view.table.centre, strict=True)
    ]
    lines = [
        _status_line(view, Seat.B, words),
        *_side_by_side(
            [
                _key_label(far_keys, index),
                _covered_cards_label(pile),
                *_draw_top_card(pile.up, picked),
            ]
            for index, pile in enumerate(far)
        ),
        Text(),
        *_side_by_side(centre, width=16),
        *_side_by_side(
            [
                *_draw_top_card(pile.up, picked),
                _covered_cards_label(pile),
                _key_label(near_keys, index),
            ]
            for index, pile in enumerate(near)
        ),
        _status_line(view, Seat.A, words),
    ]
    return Text("\n").join(_centred(line, 80) for line in lines)


def _key_label(keys: str, pile: int) -> Text:
    return Text(f"[{keys[pile].upper()}]" if keys else "", "bold")


def _status_line(view: View, seat: Seat, words: Words) -> Text:
    side = view.table.sides[seat]
    parts = [f"cards {side.card_count}", f"to flip {len(side.spit)}"]
    if view.rules.traits.has_hands:
        parts.append(f"to draw {len(side.draw)}")
    if target := view.rules.traits.points_to_win:
        parts.append(f"score {view.table.scores[seat]} of {target}")
    if view.in_endgame(seat):
        parts.append("ENDGAME")
    if view.table.called[seat]:
        parts.append("ready")
    return Text.assemble((f"{words.say(seat)}  ", "bold"), " · ".join(parts))


def _draw_top_card(
    cards: Sequence[Card | None], picked: Collection[Card | None] = ()
) -> list[Text]:
    """Returns three rows that show the top card's face or back, or an outline if there is none."""
    if not cards:
        return [Text(row, "dim") for row in ("╭───╮", "│   │", "╰───╯")]
    card = cards[-1]
    if card is None:
        return [Text("░░░░░", "#a0c0ff on #203880") for _ in range(3)]
    style = f"bold {_SUIT_COLOURS[card.colour]} on {'#ffe066' if card in picked else '#ffffff'}"
    if card.is_joker:
        return [Text(row, style) for row in ("*    ", "JOKER", "    *")]
    rank, suit = card.face[:-1], card.face[-1]
    return [Text(row, style) for row in (f"{rank:<5}", f"{suit:^5}", f"{rank:>5}")]


def _covered_cards_label(pile: Pile[Card | None]) -> Text:
    """Returns the suits of a pile's covered face-up cards, and its number of face-down cards."""
    suits = "".join(card.face[-1] for card in pile.up[:-1] if card)
    return Text(suits + (f"+{len(pile.down)}" if pile.down else ""))


def _side_by_side(columns: Iterable[list[Text]], width: int = _PILE_WIDTH) -> list[Text]:
    return [
        Text().join(_centred(cell, width) for cell in row) for row in zip(*columns, strict=True)
    ]


def _centred(cell: Text, width: int) -> Text:
    padding = width - len(cell)
    return Text.assemble(" " * (padding // 2), cell, " " * (padding - padding // 2))
