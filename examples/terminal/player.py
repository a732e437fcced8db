"""One person at the keyboard: what their keys mean, and what they are told to do."""

from typing import NamedTuple

from spitcore import Card, Command, Move, Phase, Play, Refusal, Seat, Slap, Spit, View
from spitcore.live import Client, News, Rejection

SIGNS = {"left": "←", "right": "→", "up": "↑"}


class Keys(NamedTuple):
    piles: str
    play: tuple[str, str]
    # The slap has keys of its own, so that a key meant for a play never takes a pile.
    slap: tuple[str, str]
    spit: str


ALONE = Keys("1234567890", ("left", "right"), ("z", "x"), "space")
SHARED = (
    Keys("12345qwert", ("a", "s"), ("z", "x"), "d"),
    Keys("67890yuiop", ("left", "right"), ("n", "m"), "up"),
)


def shown(key: str) -> str:
    return SIGNS.get(key, key.upper())


class Player:
    """Turns keys into commands, and leaves it to the library to say whether they are legal."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.client = Client()
        # A card and not a pile, so that the second key can never play some other card.
        self.picked: Card | None = None
        self.trouble: Refusal | Rejection | str = ""
        self._phase: Phase | None = None

    @property
    def view(self) -> View:
        assert self.client.view is not None
        return self.client.view

    def pick(self, card: Card | None, trouble: str = "") -> None:
        self.picked, self.trouble = card, trouble

    def hear(self, news: News) -> None:
        if self.view.phase is not self._phase:
            self._phase = self.view.phase
            # A card may be held ready for the flip.
            self.pick(self.picked if self._phase is Phase.PLAY else None)
        self.trouble = news.refusal or self.trouble

    def press(self, key: str, keys: Keys) -> Command | None:
        if key in [*keys.piles]:
            return self._touch_pile(keys.piles.index(key), shown(key))
        if key in keys.slap:
            place = keys.slap.index(key)
            return (Spit if self.view.phase is Phase.SPIT else Slap)(self.seat, place)
        if key == keys.spit:
            naming = Spit(self.seat, card=self.picked)
            return naming if naming in self.view.legal_commands() else Spit(self.seat)
        if key in keys.play and self.picked:
            return Play(self.seat, self.picked, keys.play.index(key))
        if key in keys.play and self.view.phase is Phase.PLAY:
            self.pick(None, "Pick a card first, by its key")
        return None

    def prompt(self, keys: Keys) -> str:
        """What the player can do now."""
        view, hints = self.view, self.client.hints()
        left, right = map(shown, keys.slap)
        if self.client.countdown_ends is not None:
            return "Get ready..."
        if view.phase is Phase.SLAP:
            slap = f"SLAP! {left} takes the left pile, {right} the right"
            return slap if hints else "Your opponent chooses a pile"
        if view.phase is Phase.SPIT:
            return self._prompt_to_call(hints, keys)
        if view.is_stuck():
            return "You are stuck: your opponent can still act"
        if self.picked:
            movable = any(type(c) is Move and c.card == self.picked for c in view.legal_commands())
            moving = ", a pile's key moves it there" if movable else ""
            return f"{self.picked.face}: {' or '.join(map(shown, keys.play))} plays it{moving}"
        if any(isinstance(command, Play) for command in hints):
            return "Play! Pick a card by its key"
        return "No card fits: pick one, then the pile to move it to"

    def _prompt_to_call(self, hints: tuple[Command, ...], keys: Keys) -> str:
        calls = [command for command in hints if isinstance(command, Spit)]
        spit, left, right = map(shown, (keys.spit, *keys.slap))
        if not calls:
            return "Waiting for your opponent to call"
        if card := calls[0].card:
            return f"SPIT! {spit} flips your {(self.picked or card).face}; a key picks another"
        if len(calls) > 1:
            return f"SPIT! Only you flip: {left} for the left pile, {right} for the right"
        if len(hints) > len(calls):
            return f"Two keys move a card before the flip. Then {spit} to spit"
        return f"SPIT! Press {spit}"

    def _touch_pile(self, index: int, key: str) -> Move | None:
        # A move that would be refused is taken as a change of mind, and picks that card instead.
        if self.picked and self.view.check(move := Move(self.seat, self.picked, index)) is None:
            return move
        piles = self.view.table.sides[self.seat].piles
        top = piles[index].top if index < len(piles) else None
        self.pick(top, "" if top else f"You have no card at {key}")
        return None
