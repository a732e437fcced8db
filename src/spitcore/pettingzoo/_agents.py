"""The two agents of every version, by the names that PettingZoo knows them by."""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from spitcore._model.errors import OutOfRangeError
from spitcore._model.seats import Seat
from spitcore.pettingzoo._actions import WAIT, require_action

_T = TypeVar("_T")
Each: TypeAlias = dict[str, _T]

AGENTS = {"player_0": Seat.A, "player_1": Seat.B}


def by_seat(actions: Mapping[str, int], count: int) -> list[int]:
    """Each seat's action, out of so many. An agent that has given none waits."""
    if unknown := actions.keys() - AGENTS.keys():
        raise OutOfRangeError(f"the agents are {' and '.join(AGENTS)}, not {unknown.pop()!r}")
    return [require_action(actions.get(agent, WAIT), count) for agent in AGENTS]
