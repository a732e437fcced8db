"""The keys that identify a match and a run of its host.

| Key | Changes | Lets |
| --- | --- | --- |
| match key | from match to match | a client drop its commands for another match |
| stream key | on a restart, and by seat | a client ignore late messages from an old connection |
| fingerprint | with the position | `Host.restore` refuse another match's snapshot |
"""

import hashlib
import json

import attrs

from spitcore._json.values import EVENT
from spitcore._match.game import Game, initial_game
from spitcore._model.events import MatchStarted
from spitcore._model.seats import Seat

KEYLESS_STREAM = "-"
"""What a hello calls a stream that has no key. A hello with no `stream_key` names no stream."""


@attrs.frozen
class Identity:
    """Which match a host runs, and which run of the host this is."""

    match_key: str
    run_key: str | None = None
    """`None` until the host is first given a time, or if it continues a run of spitcore 0.2."""

    def next_run(self, version: int, now: float) -> "Identity":
        """Returns the identity of a run that starts at this version of the match and this time.

        The key is not random, so that a seeded match in virtual time sends the same messages.
        """
        source = f"spitcore run {self.match_key} {self.run_key} {version} {now}"
        return Identity(self.match_key, _digest(source))

    def stream_key(self, seat: Seat | None) -> str | None:
        """Returns the key that marks this run's messages for a seat or a spectator."""
        return self.run_key and f"{self.run_key}{seat or ''}"


def match_key(game: Game, match_id: str | int | None) -> str:
    """Returns the key of a match. Clients see it, so it must not depend on a hidden card."""
    opening = EVENT.write(initial_game(game).events[0].seen_by(None))
    source = {"seed": game.seed} if match_id is None else {"id": str(match_id)}
    return _digest(f"spitcore match {json.dumps(source)} {opening}")


def legacy_match_key(game: Game) -> str:
    """Returns the key that spitcore 0.2 gave to a match, and did not store in its snapshots."""
    return _digest(f"spitcore match {game.seed}")


def fingerprint(game: Game) -> str:
    """Returns a digest of the rules and of every card's place. Never send it to a client."""
    return _digest(EVENT.write(MatchStarted(game.rules, game.table)))


def _digest(text: str) -> str:
    return hashlib.shake_256(text.encode()).hexdigest(8)
