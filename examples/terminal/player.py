"""Turns one player's key presses into commands, and chooses the prompt that they see.

local_match.py creates a `Player` for each person. terminal.py passes each key to `Player.press`,
and submits the command that it returns.
"""

from typing import NamedTuple

from spitcore import Card, Command, Move, Phase, Play, Refusal, Seat, Slap, Spit, View
from spitcore.live import Client, News, Rejection

KEY_SYMBOLS = {"left": "←", "right": "→", "up": "↑"}


class Keys(NamedTuple):
    """One player's key bindings. Each pair is for the left and right centre piles."""

    piles: str
    play: tuple[str, str]
    # Slapping has separate keys, so that a late attempt to play never takes a pile by accident.
    slap: tuple[str, str]
    spit: str


SOLO_KEYS = Keys("1234567890", ("left", "right"), ("z", "x"), "space")
SHARED_KEYS = (
    Keys("12345qwert", ("a", "s"), ("z", "x"), "d"),
    Keys("67890yuiop", ("left", "right"), ("n", "m"), "up"),
)


def key_label(key: str) -> str:
    """Returns the label shown on screen for a Textual key name."""
    return KEY_SYMBOLS.get(key, key.upper())


class Player:
    """One person's `Client`, picked card and latest error.

    This class contains no rules. The library decides whether each command is legal.
    """

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.client = Client()
        # Storing the card, not its pile, means that the next key can never play a different card.
        self.picked: Card | None = None
        self.error: Refusal | Rejection | str = ""
        self._phase: Phase | None = None

    @property
    def view(self) -> View:
        assert self.client.view is not None
        return self.client.view

    def pick(self, card: Card | None, error: str = "") -> None:
        self.picked, self.error = card, error

    def handle_news(self, news: News) -> None:
        if self.view.phase is not self._phase:
            self._phase = self.view.phase
            # A card picked before the flip stays picked, so that it can be played at once.
            self.pick(self.picked if self._phase is Phase.PLAY else None)
        self.error = news.refusal or self.error

    def press(self, key: str, keys: Keys) -> Command | None:
        """Handles a key press, and returns the command that it completes, if any."""
        if key in [*keys.piles]:
            return self._press_pile_key(keys.piles.index(key), key_label(key))
        if key in keys.slap:
            place = keys.slap.index(key)
            return (Spit if self.view.phase is Phase.SPIT else Slap)(self.seat, place)
        if key == keys.spit:
            call_with_card = Spit(self.seat, card=self.picked)
            return (
                call_with_card if call_with_card in self.view.legal_commands() else Spit(self.seat)
            )
        if key in keys.play and self.picked:
            return Play(self.seat, self.picked, keys.play.index(key))
        if key in keys.play and self.view.phase is Phase.PLAY:
            self.pick(None, "Pick a card first, by its key")
        return None

    def prompt(self, keys: Keys) -> str:
        """Returns a line that tells the player what they can do next."""
        view, hints = self.view, self.client.hints()
        left, right = map(key_label, keys.slap)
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
            move_hint = ", a pile's key moves it there" if movable else ""
            play_keys = " or ".join(map(key_label, keys.play))
            return f"{_card_label(self.picked)}: {play_keys} plays it{move_hint}"
        if any(isinstance(command, Play) for command in hints):
            return "Play! Pick a card by its key"
        return "No card fits: pick one, then the pile to move it to"

    def _prompt_to_call(self, hints: tuple[Command, ...], keys: Keys) -> str:
        calls = [command for command in hints if isinstance(command, Spit)]
        spit, left, right = map(key_label, (keys.spit, *keys.slap))
        if not calls:
            return "Waiting for your opponent to call"
        if card := calls[0].card:
            return (
                f"SPIT! {spit} flips your {_card_label(self.picked or card)}; a key picks another"
            )
        if len(calls) > 1:
            return f"SPIT! Only you flip: {left} for the left pile, {right} for the right"
        if len(hints) > len(calls):
            return f"Two keys move a card before the flip. Then {spit} to spit"
        return f"SPIT! Press {spit}"

    def _press_pile_key(self, index: int, key: str) -> Move | None:
        # If the picked card cannot move to this pile, pick the pile's top card instead.
        if self.picked and self.view.check(move := Move(self.seat, self.picked, index)) is None:
            return move
        piles = self.view.table.sides[self.seat].piles
        top = piles[index].top if index < len(piles) else None
        self.pick(top, "" if top else f"You have no card at {key}")
        return None


def _card_label(card: Card) -> str:
    return f"{card.colour} joker" if card.is_joker else card.face
