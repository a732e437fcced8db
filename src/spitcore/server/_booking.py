"""What is stored about a room besides its matches' records: seats, tokens, names and a pause."""

import hashlib
import json
import secrets

import attrs

from spitcore import Seat
from spitcore.server._narrator import Names
from spitcore.server._protocol import Rejected


def random_token() -> str:
    """Returns a string that cannot be guessed, for a token or a match's ID."""
    return secrets.token_hex(16)


@attrs.frozen
class Booking:
    """A room's current match, and who may play it. The field names are keys in the database."""

    match: str
    tokens: tuple[str | None, str | None]
    """The secret that grants each seat; `None` for a bot's, or until an invitation is used."""
    bot: str | None = None
    invite: str | None = None
    """It can be exchanged once for seat B's token, which the inviter therefore never learns."""
    taken: tuple[Seat, ...] = ()
    names: Names = (None, None)
    is_paused: bool = False
    allows_rematch: bool = True

    @staticmethod
    def loads(text: str) -> "Booking":
        """Returns the booking that `dumps` wrote."""
        data = json.loads(text)
        lists = {key: tuple(data[key]) for key in ("tokens", "names")}
        return Booking(**data | lists | {"taken": tuple(map(Seat, data["taken"]))})

    def dumps(self) -> str:
        """Returns the booking as ASCII JSON."""
        return json.dumps(attrs.asdict(self))

    def redeem(self, token: str, secret: str | None) -> tuple["Booking", Seat]:
        """Returns the seat that a token or an invitation grants, and the booking after its use.

        Seat B's token is a hash of the invitation and `secret`. So the invited player can retry
        after a lost answer, and the inviter, who does not know the secret, cannot.
        """
        exchanged = hashlib.sha256(f"{token} {secret or random_token()}".encode()).hexdigest()[:32]
        if self.invite and secrets.compare_digest(self.invite, token):
            return attrs.evolve(self, tokens=(self.tokens[0], exchanged), invite=None), Seat.B
        for seat, granting in zip(Seat, self.tokens, strict=True):
            if granting and any(secrets.compare_digest(granting, t) for t in (token, exchanged)):
                return self, seat
        raise Rejected("bad_token")
