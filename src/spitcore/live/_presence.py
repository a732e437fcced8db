"""What a match's connections and bots add up to for each seat."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from spitcore._model.seats import SEATS, Seat
from spitcore.live._connections import Connections


class Presence:
    """Owns whether each seat has been taken, whether it is present, and its round-trip time."""

    def __init__(
        self, connections: Connections, bots: Collection[Seat], taken: Iterable[Seat]
    ) -> None:
        self._connections, self._bots, self._taken = connections, bots, {*taken, *bots}
        self.present = (False, False)
        self.round_trips = [0.0 if seat in bots else None for seat in SEATS]
        """Each seat's latest estimate, which outlasts a reconnect; `None` until there is one."""

    def save(self) -> dict[str, Any]:
        """Returns the seats' keys of a snapshot."""
        return {"taken": sorted(self._taken), "round_trips": self.round_trips}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned. Call `update` afterwards."""
        self._taken.update(saved["taken"])
        self.round_trips = list(saved.get("round_trips", self.round_trips))

    @property
    def is_waiting(self) -> bool:
        """Whether one of the seats has never been taken."""
        return len(self._taken) < len(SEATS)

    @property
    def is_attended(self) -> bool:
        """Whether the match has begun, and a person is present if it has any."""
        people = [self.present[seat] for seat in SEATS if seat not in self._bots]
        return not self.is_waiting and (any(people) or not people)

    def in_play(self) -> tuple[bool, bool]:
        """Returns which seats are present, for clocks and bots: neither, until both are taken."""
        return (False, False) if self.is_waiting else self.present

    def update(self) -> list[Seat]:
        """Reads the connections again, and returns the seats that have arrived or left."""
        links = [self._connections.active_links(seat) for seat in SEATS]
        for seat in SEATS:
            if links[seat]:
                self._taken.add(seat)
            # The lowest time counts, so that an extra slow socket gains nothing.
            if times := [time for link in links[seat] if (time := link.round_trip) is not None]:
                self.round_trips[seat] = min(times)
        a, b = (seat in self._bots or bool(links[seat]) for seat in SEATS)
        before, self.present = self.present, (a, b)
        return [seat for seat in SEATS if before[seat] != self.present[seat]]
