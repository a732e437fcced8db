"""The words around a drawing of a table."""

from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase, SeenTable

_WAITING_FOR = {
    Phase.SPIT: "waiting for the calls",
    Phase.PLAY: "in play",
    Phase.SLAP: "waiting for a slap",
}


def caption(table: SeenTable, rules: Rules) -> str:
    """The rule set, the round and the state of the match, in a line."""
    return f"{rules.name}, round {table.round}: {table.outcome or _WAITING_FOR[table.phase]}"


def side_labels(table: SeenTable, rules: Rules, seat: Seat) -> list[str]:
    """What there is to say about a seat, beside its layout."""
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
