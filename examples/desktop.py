"""Play Spit or Speed against a bot in a window. Click a card, or drag it. Closing saves."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Rect, Vector2

from spitcore import Card, Phase, Place, Rules, Seat, SpitError, View
from spitcore.live import Host, LocalMatch, Motion, Status
from spitcore.words import Words

WIDTH, HEIGHT, CARD = 900, 680, Vector2(74, 104)
FLIGHT, ROUND_END, NOTICE = 0.2, 1.0, 2.5  # The seconds for which each is shown.
KEYS = "Space: spit      P: pause      Enter: play again"


def position(place: Place, view: View) -> Vector2:
    side = 1 if place.seat is Seat.A else -1
    x, y = {
        "pile": ((place.index - (len(view.rules.piles) - 1) / 2) * 86, 310 + side * 212),
        "centre": ((place.index - 0.5) * 110, 338),
        "spit": (side * 200, 338),
        "draw": (side * 300, 338),
    }[place.kind]
    return Vector2(WIDTH / 2 + x, y)


class Window:
    def __init__(self, match: LocalMatch, clock: Callable[[], float] = time.monotonic) -> None:
        pygame.font.init()
        self.screen = pygame.display.set_mode((WIDTH, HEIGHT))
        self.font = pygame.font.SysFont("dejavusans,arial", 20)
        self.font.align = pygame.FONT_CENTER
        self.match, self.clock, self.words = match, clock, Words((None, "Bot"), reader=Seat.A)
        assert match.client.view
        self.view = match.client.view
        self.at = {place: position(place, self.view) for place in self.view.places()}
        self.flights: list[tuple[Motion, float]] = []
        self.held: tuple[Place, Vector2] | None = None
        self.pointer = Vector2()
        self.summary, self.notice, self.notice_ends, self.frozen_until = "", "", 0.0, 0.0

    def handle(self, event: pygame.Event) -> None:
        match, command_for, command = self.match, self.match.client.command_for, None
        self.pointer, key = Vector2(getattr(event, "pos", self.pointer)), getattr(event, "key", 0)
        nearest = min(self.at, key=lambda place: self.pointer.distance_to(self.at[place]))
        under = nearest if self.pointer.distance_to(self.at[nearest]) < CARD.y else None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and under:
            if under.kind == "pile" and under.seat is Seat.A:
                self.held = under, self.pointer
            else:  # A slap is a race, so it does not wait for the button to come up.
                command = command_for(under)
        elif event.type == pygame.MOUSEBUTTONUP and self.held:
            (source, start), self.held = self.held, None
            is_click = start.distance_to(self.pointer) < 20
            command = command_for(source) if is_click else under and command_for(source, under)
        elif event.type == pygame.KEYDOWN and key == pygame.K_SPACE:
            command = command_for(Place.spit(Seat.A))
        elif event.type == pygame.KEYDOWN and key == pygame.K_p:
            (match.resume if match.paused else match.pause)()
        elif key == pygame.K_RETURN and match.client.status is Status.OVER:
            match.rematch()
        if command and self.clock() >= self.frozen_until:
            match.give(command)

    def frame(self) -> None:
        now, client, words = self.clock(), self.match.client, self.words
        for news in self.match.advance():
            self.flights += [(each, now) for each in news.motions if each.source != each.target]
            if news.redraw or news.round_end:
                self.held, summary = None, client.round_summary
                self.summary = words.say(summary, client.view) if summary else ""
            if news.redraw and news.round_end:  # The next round has been dealt already.
                self.view, self.frozen_until = news.round_end, now + ROUND_END
            if news.refusal:
                self.notice, self.notice_ends = words.say(news.refusal), now + NOTICE
        self.flights = [(motion, start) for motion, start in self.flights if now < start + FLIGHT]
        self.view = view = client.view if client.view and now >= self.frozen_until else self.view
        self.summary = "" if view.phase is Phase.PLAY else self.summary

        self.screen.fill("#0b4228")
        self.draw_table(now)
        for seat, x in zip(Seat, (200, WIDTH - 200), strict=True):
            target = view.rules.traits.points_to_win
            score = f", score {view.table.scores[seat]} of {target}" if target else ""
            self.write(
                f"{words.say(seat)}: {view.table.sides[seat].card_count} cards{score}", x, 20
            )
        self.write(f"{self.summary}\n{words.endgame(view) or ''}".strip(), WIDTH / 2, 234)
        self.write(words.say(client.status, client.view), WIDTH / 2, 442, "gold")
        self.write(self.notice if now < self.notice_ends else KEYS, WIDTH / 2, HEIGHT - 20)
        pygame.display.flip()

    def draw_table(self, now: float) -> None:
        places, held = self.view.places(), self.held and self.held[0]
        hinted = {getattr(command, "card", None) for command in self.match.client.hints()} - {None}
        for place, cards in places.items():
            at, spread = self.at[place], min(9, 45 / (len(cards) or 1)) * (place.kind == "pile")
            pygame.draw.rect(self.screen, "#3c7358", Rect(at - CARD / 2, CARD), 2, 8)
            in_the_air = (place == held) + sum(each.target == place for each, _ in self.flights)
            for depth, card in enumerate(cards[: max(len(cards) - in_the_air, 0)]):
                self.draw_card(card, at + Vector2(0, depth * spread), card in hinted)
            if place.kind != "pile":
                self.write(f"{place.kind} {len(cards)}", at.x, at.y + 68, "gray")
        for motion, start in self.flights:
            at = self.at[motion.source].lerp(self.at[motion.target], (now - start) / FLIGHT)
            self.draw_card(motion.card, at)
        if held and places[held]:
            self.draw_card(places[held][-1], self.pointer)

    def draw_card(self, card: Card | None, at: Vector2, is_hinted: bool = False) -> None:
        rect = Rect(at - CARD / 2, CARD)
        pygame.draw.rect(self.screen, "white" if card else "#27428c", rect, 0, 8)
        pygame.draw.rect(self.screen, "gold" if is_hinted else "gray", rect, 1 + 4 * is_hinted, 8)
        if card:
            self.write("Joker" if card.is_joker else card.face, at.x, at.y, card.colour.value)

    def write(self, text: str, x: float, y: float, colour: str = "white") -> None:
        image = self.font.render(text, True, colour, wraplength=WIDTH - 20)
        self.screen.blit(image, image.get_rect(center=(x, y)))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="?", default="classic", choices=Rules.NAMES)
    parser.add_argument("--bot", choices=Host.LEVELS, default=argparse.SUPPRESS)
    options = vars(parser.parse_args(arguments))
    rules = Rules.named(options.pop("rules"))
    file = Path(f"spit-{rules.name}.jsonl")
    try:
        match = LocalMatch.load(file, **options) if file.exists() else LocalMatch(rules, **options)
    except (SpitError, OSError) as error:
        parser.error(f"{file}: {error}")
    window, frames = Window(match), pygame.Clock()
    pygame.display.set_caption(Words().say(rules))
    try:
        while (event := pygame.event.poll()).type != pygame.QUIT:
            if event:
                window.handle(event)
            else:
                window.frame()
                frames.tick(60)
    finally:
        match.pause()
        match.save(file)


if __name__ == "__main__":
    main()
