// Draws the board from the page's state, whenever main.js calls `drawBoard`. The board has two
// layers. The lower one has a labelled slot for each pile, which is a button if the player can use
// it. The upper one has the cards, which layout.js positions and motion.js draws.

import { spokenName } from "./cards.js";
import { byId, element } from "./dom.js";
import { places, seatIndex } from "./js/index.js";
import { CARD_ASPECT, arrange, measure } from "./layout.js";
import { clearCards, drawCards, sweepCards } from "./motion.js";

export function clearBoard() {
  byId("slots").replaceChildren();
  clearCards();
}

// Creates or updates one slot. input.js handles those that are buttons.
function drawSlot({ key: id, kind }, { x, y, size }, { label, tag, count, whose, key, mark = "", isButton }) {
  const parts = { tag, count, whose, key };
  const createParts = () =>
    Object.keys(parts).map((className) =>
      element(className === "key" ? "kbd" : "span", { className }),
    );
  const node =
    byId(id) ??
    byId("slots").appendChild(
      element(isButton ? "button" : "div", { id, className: "slot" }, ...createParts()),
    );
  Object.assign(node.style, {
    left: `${x - size / 2}px`,
    top: `${y - (size * CARD_ASPECT) / 2}px`,
    width: `${size}px`,
    height: `${size * CARD_ASPECT}px`,
  });
  Object.assign(node.dataset, { mark, kind });
  if (!isButton) node.setAttribute("role", "img");
  node.setAttribute("aria-label", label);
  Object.values(parts).forEach((text, index) => (node.children[index].textContent = text ?? ""));
}

function describePile(cards) {
  if (cards.length === 0) return "a space";
  const top = cards.at(-1) ? spokenName(cards.at(-1)) : "a hidden card";
  return cards.length > 1 ? `${top}, on ${cards.length - 1} more` : top;
}

// Returns what to show on a place's slot.
function slotFor({ kind, seat, index, cards }, { view, match, captions, held, hints }) {
  const targets = match.legalCommands.filter((command) => hints && held && command.card === held.card);
  const own = seat === view.seat;
  const whose = own ? "Your" : `${captions.names[seatIndex(seat)]}'s`;
  if (kind === "pile") {
    const mark = own && targets.some(({ to }) => to === index) ? "target" : "";
    const key = own ? String((index + 1) % 10) : "";
    return { label: `${whose} pile ${index + 1}: ${describePile(cards)}`, key, mark, isButton: own };
  }
  if (kind !== "centre") {
    const label = `${whose} ${kind} cards: ${cards.length}`;
    const isButton = own && kind === "spit";
    return { label, tag: kind, count: cards.length, whose: view.seat && (own ? "yours" : "theirs"), isButton };
  }
  const here = (command) => command.centre === index;
  const mayShow = hints || match.status !== "slap_pair"; // Spotting a pair is part of the game.
  const urgent = mayShow && match.legalCommands.some((command) => here(command) && command.type !== "play");
  const isUnused = match.inEndgame[index] && !urgent;
  const top = cards.length ? `${spokenName(cards.at(-1))}, ${cards.length} in all` : "empty";
  const count = cards.length ? `${cards.length} ${cards.length === 1 ? "card" : "cards"}` : "";
  return {
    label: `${index ? "Right" : "Left"} centre pile: ${isUnused ? "not used in the endgame" : top}`,
    tag: isUnused ? "Endgame" : urgent ? String(cards.length) : count,
    key: urgent || (held && !held.at && !isUnused) ? "←→"[index] : "",
    mark: isUnused ? "unused" : urgent ? "urgent" : targets.some(here) ? "target" : "",
    isButton: Boolean(view.seat),
  };
}

// Returns the sprite, raised if the player is holding its card, or marked if it will be flipped or
// has a hint. Only the player's own top cards are changed.
function highlight(sprite, { view, match, held, hints }) {
  if (sprite.card === null || !sprite.top || !view.seat || sprite.place.seat !== view.seat) return sprite;
  if (held?.card === sprite.card) {
    const at = held.at ?? { y: sprite.y - sprite.size * 0.2 };
    return { ...sprite, ...at, raised: true, mark: held.at ? "dragged" : "held" };
  }
  const isNamed = [view.table.named_card, ...match.unanswered.map(({ type, card }) => type === "spit" && card)].includes(sprite.card);
  if (isNamed) return { ...sprite, mark: "held" };
  const hint = hints && match.hints.find((command) => command.card === sprite.card);
  return hint ? { ...sprite, mark: hint.type === "move" ? "move" : "play" } : sprite;
}

export function drawBoard(state, { motions = [], events = [], roundEnd } = {}) {
  const board = byId("board");
  const layout = measure(state, board.clientWidth, board.clientHeight);
  board.style.setProperty("--strip", `${layout.strip}px`);
  board.style.setProperty("--far-end", `${layout.farEnd}px`);
  board.style.setProperty("--pile-end", `${layout.pileEnd * 100}%`);
  for (const place of places(state.view)) drawSlot(place, layout.at(place), slotFor(place, state));
  if (events.some(({ type }) => type === "dealt")) {
    if (roundEnd) drawCards(arrange(roundEnd, layout), layout, motions);
    sweepCards(layout, motions);
  }
  drawCards(arrange(state.view, layout).map((sprite) => highlight(sprite, state)), layout, motions);
}
