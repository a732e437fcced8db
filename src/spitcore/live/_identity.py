"""The keys that identify a match and a run of its host.

| Key | Changes | Lets |
| --- | --- | --- |
| match key | from match to match | a client drop its commands for another match |
| stream key | on a restart, and by seat | a client ignore late messages from an old connection |
| fingerprint | with the position | `Host.restore` refuse another match's snapshot |
"""

import hashlib
import json
import secrets
from collections.abc import Mapping
from typing import Any

from spitcore._json.values import EVENT
from spitcore._match.game import Game, initial_game
from spitcore._model.events import MatchStarted
from spitcore._model.seats import Seat


class Identity:
    """Owns which match a host runs, and which run of the host this is."""

    def __init__(self, game: Game, match_id: str | int | None) -> None:
        self.match_key = secrets.token_hex(8) if match_id is None else _key_for(game, match_id)
        self._run_key: str | None = None

    def save(self) -> dict[str, Any]:
        """Returns the identity's keys of a snapshot."""
        return {"match_key": self.match_key, "run_key": self._run_key}

    def restore(self, saved: Mapping[str, Any], game: Game) -> None:
        """Takes on the state that `save` returned."""
        # The first snapshots stored neither key, and their match's key came from its seed.
        self.match_key = saved.get("match_key") or _digest(f"spitcore match {game.seed}")
        self._run_key = saved.get("run_key")

    def start_run(self, version: int, now: float) -> None:
        """Starts a run at this version of the match and this time.

        The key is not random, so that a match with a `match_id` can be repeated in virtual time.
        """
        self._run_key = _digest(f"spitcore run {self.match_key} {self._run_key} {version} {now}")

    def stream_key(self, seat: Seat | None) -> str:
        """Returns the key that marks this run's messages for a seat or a spectator."""
        return f"{self._run_key or self.match_key}{seat or ''}"


def _key_for(game: Game, match_id: str | int) -> str:
    """Returns the key of a match. Clients see it, so it must not depend on a hidden card."""
    opening = EVENT.write(initial_game(game).events[0].seen_by(None))
    return _digest(f"spitcore match {json.dumps({'id': str(match_id)})} {opening}")


def fingerprint(game: Game) -> str:
    """Returns a digest of the rules and of every card's place. Never send it to a client."""
    return _digest(EVENT.write(MatchStarted(game.rules, game.table)))


def _digest(text: str) -> str:
    return hashlib.shake_256(text.encode()).hexdigest(8)
