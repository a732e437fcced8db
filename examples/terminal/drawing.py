"""A view as coloured text."""

from collections.abc import Collection, Iterable, Sequence

from rich.text import Text

from spitcore import Card, Colour, Pile, Seat, View
from spitcore.words import Words

_INKS = {Colour.RED: "#c00000", Colour.BLACK: "#000000"}
_WIDTH = 7  # Ten piles, the most that any rules have, then fit in 80 columns.


def draw_table(
    view: View, words: Words, keys: Sequence[str] = (), picked: Collection[Card | None] = ()
) -> Text:
    """The second seat's side, the centre and the first seat's side, in 17 lines of 80 columns.

    `keys` has the keys of each seat's piles, for as many seats as people play.
    """
    near, far = (side.piles for side in view.table.sides)
    near_keys, far_keys = (*keys, "", "")[:2]
    centre = [
        [*_picture(pile[-1:]), Text(f"{where} ({len(pile)})")]
        for where, pile in zip(("left", "right"), view.table.centre, strict=True)
    ]
    lines = [
        _tally(view, Seat.B, words),
        *_side_by_side(
            [_key(far_keys, index), _beneath(pile), *_picture(pile.up, picked)]
            for index, pile in enumerate(far)
        ),
        Text(),
        *_side_by_side(centre, width=16),
        *_side_by_side(
            [*_picture(pile.up, picked), _beneath(pile), _key(near_keys, index)]
            for index, pile in enumerate(near)
        ),
        _tally(view, Seat.A, words),
    ]
    return Text("\n").join(_centred(line, 80) for line in lines)


def _key(keys: str, pile: int) -> Text:
    return Text(f"[{keys[pile].upper()}]" if keys else "", "bold")


def _tally(view: View, seat: Seat, words: Words) -> Text:
    side = view.table.sides[seat]
    parts = [f"cards {side.card_count}", f"to flip {len(side.spit)}"]
    if view.rules.traits.has_hands:
        parts.append(f"to draw {len(side.draw)}")
    if target := view.rules.traits.points_to_win:
        parts.append(f"score {view.table.scores[seat]} of {target}")
    if view.table.called[seat]:
        parts.append("ready")
    return Text.assemble((f"{words.say(seat)}  ", "bold"), " · ".join(parts))


def _picture(cards: Sequence[Card | None], picked: Collection[Card | None] = ()) -> list[Text]:
    """The top one of these cards: its face, its back if it is hidden, or a space."""
    if not cards:
        return [Text(row, "dim") for row in ("╭───╮", "│   │", "╰───╯")]
    card = cards[-1]
    if card is None:
        return [Text("░░░░░", "#a0c0ff on #203880") for _ in range(3)]
    style = f"bold {_INKS[card.colour]} on {'#ffe066' if card in picked else '#ffffff'}"
    rank, sign = card.face[:-1], card.face[-1]
    return [Text(row, style) for row in (f"{rank:<5}", f"{sign:^5}", f"{rank:>5}")]


def _beneath(pile: Pile[Card | None]) -> Text:
    """The suits of the face-up cards under the top one, and how many lie face down."""
    signs = "".join(card.face[-1] for card in pile.up[:-1] if card)
    return Text(signs + (f"+{len(pile.down)}" if pile.down else ""))


def _side_by_side(columns: Iterable[list[Text]], width: int = _WIDTH) -> list[Text]:
    return [
        Text().join(_centred(cell, width) for cell in row) for row in zip(*columns, strict=True)
    ]


def _centred(cell: Text, width: int) -> Text:
    spare = width - len(cell)
    return Text.assemble(" " * (spare // 2), cell, " " * (spare - spare // 2))
