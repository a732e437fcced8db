"""A view as coloured text: the cards, and the words around them."""

from collections.abc import Iterable, Sequence

from duel import BOT, YOU
from rich.text import Text

from spitcore import Card, Colour, Move, Phase, Pile, Play, Seat, Spit, View
from spitcore.bots import useful_moves

PILE_KEYS = "1234567890"
NAMES = {YOU: "You", BOT: "Bot"}

_INKS = {Colour.RED: "#c00000", Colour.BLACK: "#000000"}
_WIDTH = 7  # Ten piles, the most that any rules have, then fit in 80 columns.


def draw_table(view: View, picked: Card | None) -> Text:
    """The bot's side, the centre and the player's side, in 17 lines of 80 columns."""
    yours, theirs = view.table.sides[YOU].piles, view.table.sides[BOT].piles
    first, second = (
        [*_picture(pile[-1:]), Text(f"centre {place} ({len(pile)})")]
        for place, pile in enumerate(view.table.centre)
    )
    lines = [
        _tally(view, BOT),
        *_side_by_side([_beneath(pile), *_picture(pile.up)] for pile in theirs),
        Text(),
        *_side_by_side([first, second], width=16),
        Text(),
        *_side_by_side(
            [*_picture(pile.up, picked), _beneath(pile), Text(f"[{key}]", "bold")]
            for pile, key in zip(yours, PILE_KEYS, strict=False)
        ),
        _tally(view, YOU),
    ]
    return Text("\n").join(_centred(line, 80) for line in lines)


def prompt(view: View, picked: Card | None) -> str:
    """What the player can do now."""
    commands = view.legal_commands()
    if outcome := view.outcome:
        winner = "You win" if outcome.winner is YOU else "The bot wins"
        return f"{winner} the match ({outcome.reason.replace('_', ' ')}). ENTER to play again"
    if view.phase is Phase.SLAP:
        return "SLAP! Z takes the left pile, X the right" if commands else "The bot chooses a pile"
    if view.phase is Phase.SPIT:
        return _prompt_to_call(view, picked)
    if view.is_stuck():
        return "You are stuck: the bot can still act"
    if picked:
        movable = any(isinstance(each, Move) and each.card == picked for each in commands)
        moving = ", a pile's number moves it there" if movable else ""
        return f"{picked.face}: ← or → plays it{moving}"
    if any(isinstance(command, Play) for command in commands):
        return "Play! Pick a card by its number"
    return "No card fits: pick one, then the pile to move it to"


def _prompt_to_call(view: View, picked: Card | None) -> str:
    calls = [command for command in view.legal_commands() if isinstance(command, Spit)]
    if not calls:
        return "Waiting for the bot to call"
    if calls[0].card:
        return f"SPIT! SPACE flips your {(picked or calls[0].card).face}; a number picks another"
    if len(calls) > 1:
        return "SPIT! Only you flip: Z for the left pile, X for the right"
    if useful_moves(view):
        return "Two numbers move a card before the flip. Then SPACE to spit"
    return "SPIT! Press SPACE"


def round_summary(view: View) -> str:
    """How the latest round ended, until the next one's first flip; else nothing."""
    result = view.table.last_round
    if result is None or (result.round < view.table.round and any(view.table.centre)):
        return ""
    if result.winner is None:
        return f"Nobody won round {result.round} ({result.reason})"
    points = result.points[result.winner]
    scoring = f" and scored {points}" if points else ""
    return f"{NAMES[result.winner]} won round {result.round}{scoring}"


def _tally(view: View, seat: Seat) -> Text:
    side = view.table.sides[seat]
    parts = [f"cards {side.card_count}", f"to flip {len(side.spit)}"]
    if view.rules.traits.has_hands:
        parts.append(f"to draw {len(side.draw)}")
    if target := view.rules.traits.points_to_win:
        parts.append(f"score {view.table.scores[seat]} of {target}")
    if view.table.called[seat]:
        parts.append("ready")
    # The library's messages name a seat by its letter.
    return Text.assemble((f"{NAMES[seat]} ({seat})  ", "bold"), " · ".join(parts))


def _picture(cards: Sequence[Card | None], picked: Card | None = None) -> list[Text]:
    """The top one of these cards: its face, its back if it is hidden, or a space."""
    if not cards:
        return [Text(row, "dim") for row in ("╭───╮", "│   │", "╰───╯")]
    card = cards[-1]
    if card is None:
        return [Text("░░░░░", "#a0c0ff on #203880") for _ in range(3)]
    style = f"bold {_INKS[card.colour]} on {'#ffe066' if card == picked else '#ffffff'}"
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
