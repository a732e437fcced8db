// Draws and animates the card elements, from the sprites that board.js passes to `drawCards`. The
// view alone decides where each card ends up. Events only decide how it is animated on the way.

import { cardElement } from "./cards.js";
import { byId } from "./dom.js";
import { SEATS } from "./layout.js";

const CSS_CARD_WIDTH = 100;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const shown = new Map(); // The element and sprite of each card on the board, by sprite key.

export const transformFor = ({ x, y, size, turn = 0 }, scaleX = 1) =>
  `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${(size / CSS_CARD_WIDTH) * scaleX}, ${size / CSS_CARD_WIDTH})`;

export const nodeOf = (card) => shown.get(card)?.node;

function animate(node, frames, options) {
  if (reducedMotion.matches) return null;
  return node.animate(frames, { duration: 260, easing: "ease-out", fill: "backwards", ...options });
}

export function shake(card) {
  const steps = ["0", "-7px", "7px", "-4px", "0"];
  if (nodeOf(card)) animate(nodeOf(card), { translate: steps }, { duration: 280 });
}

export function clearCards() {
  shown.clear();
  byId("cards").replaceChildren();
}

// Animates the previous round's cards off the board. A round's last play can arrive in the same
// update as the next deal, so this shows that play first.
function animateRoundEnd(events, places) {
  const last = events.find((event) => event.type === "played");
  if (last && !shown.has(last.card)) {
    const node = byId("cards").appendChild(cardElement(last.card));
    shown.set(last.card, { node, sprite: places.pile(SEATS.indexOf(last.seat), last.pile) });
  }
  for (const [key, { node, sprite }] of shown) {
    const isLast = key === last?.card;
    const place = isLast ? last.centre : sprite.place;
    const taken = events.find((event) => event.type === "collected" && event.centre === place);
    const rest = isLast ? places.centre(place) : sprite;
    const end = taken ? places.stock(SEATS.indexOf(taken.seat), "spit") : rest;
    if (isLast) node.style.zIndex = 300;
    delete node.dataset.card;
    const frames = [
      { transform: transformFor(sprite), opacity: 1 },
      { transform: transformFor(rest), opacity: 1, offset: 0.25 },
      { transform: transformFor(rest), opacity: 1, offset: 0.5 },
      { transform: transformFor(end), opacity: 0 },
    ];
    const leaving = animate(node, frames, { duration: 700, easing: "linear" });
    if (leaving) leaving.onfinish = () => node.remove();
    else node.remove();
  }
  shown.clear();
}

// Returns the position that a newly visible card is animated from.
function origin(event, sprite, places) {
  const seat = SEATS.indexOf(event.seat);
  if (event.type === "revealed") return sprite;
  if (event.type === "drawn") return places.stock(seat, "draw");
  return "pile" in event && event.type !== "refilled"
    ? places.pile(seat, event.pile)
    : places.stock(seat, "spit");
}

export function drawCards(sprites, places, events) {
  const dealt = events.some((event) => event.type === "dealt");
  if (dealt) animateRoundEnd(events, places);
  const dealing = shown.size === 0;
  const keys = new Set(sprites.map((sprite) => sprite.key));
  for (const [key, { node }] of shown) {
    if (keys.has(key)) continue;
    node.remove();
    shown.delete(key);
  }

  sprites.forEach((sprite, order) => {
    const isNew = !shown.has(sprite.key);
    const node = nodeOf(sprite.key) ?? byId("cards").appendChild(cardElement(sprite.card));
    shown.set(sprite.key, { node, sprite });
    node.style.zIndex = sprite.raised ? 200 : order;
    node.style.transform = transformFor(sprite);
    node.dataset.mark = sprite.mark ?? "";

    const to = { transform: transformFor(sprite) };
    if (dealing) {
      const from = sprite.seat === undefined ? sprite : places.stock(sprite.seat, "spit");
      const delay = (dealt ? 600 : 0) + (sprite.pile ?? 0) * 45;
      const frames = [{ transform: transformFor(from), opacity: 0 }, { opacity: 1, offset: 0.2 }, to];
      animate(node, frames, { delay, duration: 340 });
      return;
    }
    const event = events.findLast((each) =>
      sprite.card === null
        ? each.card === null && each.seat === SEATS[sprite.seat] && each.pile === sprite.pile
        : isNew && each.card === sprite.card,
    );
    if (event) {
      const startScaleX = sprite.card === null ? 1 : 0.05;
      animate(node, [{ transform: transformFor(origin(event, sprite, places), startScaleX) }, to]);
    }
  });
}
