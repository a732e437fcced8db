"""Who may see a card and who forfeits, written apart from the host, simply and slowly."""

from collections import Counter

from spitcore import Drawn, Flipped, Phase, Played, Refilled, Revealed, Seat, Slapped

MOVING_ON = Played | Revealed | Refilled | Flipped | Slapped


def has_secret_hands(game):
    return game.rules.hand_size and not game.rules.open_hands


def face_up(game, seat):
    sides = [game.table.sides[each] for each in Seat if each is seat or not has_secret_hands(game)]
    piles = [*game.table.centre, *(pile.up for side in sides for pile in side.piles)]
    return {str(card) for pile in piles for card in pile}


def turned_up(events, seat):
    """The cards that a seat saw in these events, although a deal may have hidden them again."""
    drawn = [
        event
        for event in events
        if isinstance(event, Drawn) and (event.seat is seat or not event.private_hand)
    ]
    public = [each for each in events if isinstance(each, Played | Revealed | Refilled | Flipped)]
    return {str(event.card) for event in drawn + public}


def is_awaited(game, seat):
    return not game.is_stuck(seat) if game.phase is Phase.PLAY else bool(game.legal_commands(seat))


class Allowances:
    def __init__(self, limit, reached: Counter):
        self.limit, self.reached = limit, reached
        self.left = {(kind, seat): limit for kind in ("away", "holding up") for seat in Seat}
        self.present = set()
        self.running = {}
        self.now = 0

    def pass_time(self, now):
        for seat, kind in self.running.items():
            self.left[kind, seat] = max(self.left[kind, seat] - (now - self.now), 0)
        self.now = now

    def set_present(self, present):
        for seat in self.present - present:
            self.refill("holding up", seat.other, "the other seat leaves")
        for seat in present - self.present:
            if self.left["away", seat] < self.limit:
                self.reached["away: not refilled by coming back"] += 1
        self.present = present

    def after_a_restart(self):
        """What would be left if every connection ended now."""
        return self.left | {("holding up", seat.other): self.limit for seat in self.present}

    def see(self, events):
        if any(isinstance(event, MOVING_ON) for event in events):
            for seat in Seat:
                self.refill("holding up", seat, "the match moves on")
                if seat in self.present:
                    self.refill("away", seat, "the match moves on")

    def refill(self, kind, seat, why):
        if self.left[kind, seat] < self.limit:
            self.reached[f"{kind}: refilled when {why}"] += 1
        self.left[kind, seat] = self.limit

    def run(self, game, paused, counting_down):
        self.running = {}
        for seat in Seat:
            if paused or game.outcome or seat.other not in self.present:
                continue
            if seat not in self.present:
                self.running[seat] = "away"
            elif is_awaited(game, seat) and not counting_down:
                self.running[seat] = "holding up"

    def deadline(self, seat):
        return self.now + self.left[self.running[seat], seat] if seat in self.running else None

    def known_to(self, viewer, seat, game):
        """The seat's deadline, if the viewer is to be told of it."""
        if self.running.get(seat) == "holding up" and viewer is not seat:
            is_hidden = has_secret_hands(game) and game.phase is Phase.PLAY
            if is_hidden and (viewer is None or not game.is_stuck(viewer)):
                self.reached["holding up: not told"] += 1
                return None
        if seat in self.running:
            who = "the seat" if viewer is seat else "the other" if viewer else "a watcher"
            self.reached[f"{self.running[seat]}: told to {who}"] += 1
        return self.deadline(seat)
