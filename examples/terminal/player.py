"""Turns one player's key presses into gestures, and adds their keys to the prompt.

terminal.py creates a `Player` for each person, and gives the match whatever `press` returns.
"""

from typing import NamedTuple

from spitcore import Card, Command, Place, Seat, View
from spitcore.live import Client, Status
from spitcore.words import Words

KEY_SYMBOLS = {"left": "←", "right": "→", "up": "↑"}
KEY_HINTS = {
    Status.PAUSED: "CTRL+P goes on",
    Status.CALL: "{spit}",
    Status.MOVE_OR_CALL: "two keys move, {spit} calls",
    Status.CHOOSE_PILE: "{slap}",
    Status.CHOOSE_CARD: "its key, then {spit}",
    Status.PLAY: "its key, then {play}",
    Status.MOVE: "its key, then another pile's",
    Status.SLAP_PAIR: "{slap}",
    Status.SLAP: "{slap}",
    Status.OVER: "ENTER plays again",
}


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
    """One person's keys, picked card and latest error."""

    def __init__(self, seat: Seat, client: Client, keys: Keys, words: Words) -> None:
        self.seat, self.client, self.keys, self.words = seat, client, keys, words
        # Storing the card, not its pile, means that the next key can never play a different card.
        self.picked: Card | None = None
        self.error = ""

    @property
    def view(self) -> View:
        assert self.client.view is not None
        return self.client.view

    def pick(self, card: Card | None, error: str = "") -> None:
        self.picked, self.error = card, error

    def press(self, key: str) -> Command | None:
        """Handles a key press, and returns the command that it completes, if any."""
        keys, command_for = self.keys, self.client.command_for
        tops = dict(enumerate(self.view.table.sides[self.seat].tops))
        places = {top: Place.pile(self.seat, index) for index, top in tops.items() if top}
        held = self.picked and places.get(self.picked)
        if key in [*keys.piles]:
            index = keys.piles.index(key)
            move = held and command_for(held, Place.pile(self.seat, index))
            if move in self.client.legal_commands():
                return move
            top = tops.get(index)
            self.pick(top, "" if top else f"You have no card at {key_label(key)}")
        elif key in keys.slap:
            return command_for(Place.centre(keys.slap.index(key)))
        elif key == keys.spit:
            is_choosing = self.client.status is Status.CHOOSE_CARD
            return command_for(held if held and is_choosing else Place.spit(self.seat))
        elif key in keys.play and held:
            return command_for(held, Place.centre(keys.play.index(key)))
        elif key in keys.play and self.client.status is Status.PLAY:
            self.pick(None, "Pick a card first, by its key")
        return None

    def prompt(self, words: Words) -> str:
        """Returns a line that says what the player should do, and with which keys."""
        keys, status = self.keys, self.client.status
        play, slap = (" or ".join(map(key_label, pair)) for pair in (keys.play, keys.slap))
        hint = KEY_HINTS.get(status, "").format(spit=key_label(keys.spit), play=play, slap=slap)
        return words.say(status, self.view) + (hint and f" ({hint})")
