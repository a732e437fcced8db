"""The rules of the card games Spit and Speed, as an immutable, event-sourced library.

Start a match with `Game.new`. Pass a command, such as `Spit` or `Play`, to `Game.apply`, which
returns a new game. Show each player only `game.view(seat)`, which hides the cards that they may not
see.

Examples:
    >>> from spitcore import Game, Seat, Spit
    >>> game = Game.new(seed=7).apply(Spit(Seat.A)).apply(Spit(Seat.B))
    >>> [len(pile) for pile in game.table.centre]
    [1, 1]
"""

from spitcore._display.format_position import format_position
from spitcore._display.parse_command import parse_command
from spitcore._display.parse_position import parse_position
from spitcore._match.game import Game, Step
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.cards import Card, Colour, Rank, Suit
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import (
    NotationError,
    NothingToUndo,
    OutOfRangeError,
    PositionError,
    ReplayError,
    RulesError,
    SpitError,
)
from spitcore._model.events import (
    Blocked,
    Called,
    Collected,
    Dealt,
    Drawn,
    Event,
    Flipped,
    MatchEnded,
    MatchStarted,
    Moved,
    PickedUp,
    Played,
    PlayOpened,
    Refilled,
    Reshuffled,
    Resigned,
    Revealed,
    RoundEnded,
    SeenEvent,
    Slapped,
)
from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore._model.house_rules import HouseRule
from spitcore._model.places import Place
from spitcore._model.refusals import Facts, IllegalCommand, Refusal, RefusalCode
from spitcore._model.rule_sets import RuleSet, Traits
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import (
    CardT,
    Outcome,
    OutcomeReason,
    Phase,
    Pile,
    RoundReason,
    RoundResult,
    Side,
    Table,
)

__all__ = [
    "Blocked",
    "Called",
    "Card",
    "CardT",
    "Collected",
    "Colour",
    "Command",
    "Dealt",
    "Drawn",
    "Event",
    "Facts",
    "Flipped",
    "Game",
    "HouseRule",
    "IllegalCommand",
    "MatchEnded",
    "MatchStarted",
    "Move",
    "Moved",
    "NotationError",
    "NothingToUndo",
    "OutOfRangeError",
    "Outcome",
    "OutcomeReason",
    "Phase",
    "PickedUp",
    "Pile",
    "Place",
    "Play",
    "PlayOpened",
    "Played",
    "PositionError",
    "Rank",
    "Refilled",
    "Refusal",
    "RefusalCode",
    "ReplayError",
    "Reshuffled",
    "Resign",
    "Resigned",
    "Revealed",
    "RoundEnded",
    "RoundReason",
    "RoundResult",
    "RoundSummary",
    "RuleSet",
    "Rules",
    "RulesError",
    "Seat",
    "SeenEvent",
    "Side",
    "Slap",
    "Slapped",
    "Spit",
    "SpitError",
    "Step",
    "Suit",
    "Table",
    "Traits",
    "View",
    "format_position",
    "parse_command",
    "parse_position",
]
_explain_fields(globals())
