"""`Status`: what a player should do now. `spitcore.live` exports it, and `Words` describes it."""

from typing import final

from spitcore._model.enums import NamedEnum


@final
class Status(NamedEnum):
    """What a player should do, or is waiting for. Read it from `Client.status`.

    `Words.say` gives the sentence to show for each.
    """

    CONNECTING = "connecting"
    """The client has not received an update yet."""
    WAITING = "waiting"
    """The match is waiting for an opponent to join."""
    PAUSED = "paused"
    """The match is paused."""
    COUNTDOWN = "countdown"
    """The flip, or the end of a pause, will come at `Client.countdown_ends`."""
    CALL = "call"
    """The player should call "spit"."""
    MOVE_OR_CALL = "move_or_call"
    """The player should call "spit", but can first gain by moving cards."""
    CHOOSE_PILE = "choose_pile"
    """The player should call "spit" by choosing the centre pile to flip onto."""
    CHOOSE_CARD = "choose_card"
    """The player should call "spit" by choosing a card of their row to flip."""
    CALLED = "called"
    """The player has called "spit", and is waiting for the opponent to call."""
    PLAY = "play"
    """The player has a card that fits, or has just played or moved and is waiting for the host."""
    MOVE = "move"
    """No card of the player's fits, but moving one would lead to a play or a new card."""
    STUCK = "stuck"
    """The player can do nothing until the opponent plays."""
    SLAP_PAIR = "slap_pair"
    """In Stress, the two centre cards have the same rank, and the player should slap either."""
    SLAP = "slap"
    """The round has ended, and the player should slap a centre place."""
    AWAIT_SLAP = "await_slap"
    """The round has ended, and only the opponent may slap."""
    WATCHING = "watching"
    """The match is going on, and the reader is a spectator."""
    OVER = "over"
    """The match has ended."""
