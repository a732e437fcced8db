// Draws and animates the card elements, from the sprites that board.js passes to `drawCards`. The
// view alone decides where each card ends up. Motions only decide how it is animated on the way.

import { cardElement } from "./cards.js";
import { byId } from "./dom.js";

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

// Removes a card from the board. If its pile has been taken, it goes to the taker's spit cards.
function takeOff(key, layout, motions, delay) {
  const { node, sprite } = shown.get(key);
  const taken = motions.find(({ source, target }) => source.kind === "centre" && source.key === sprite.place.key && target.kind === "spit");
  shown.delete(key);
  delete node.dataset.card;
  const end = { transform: transformFor(taken ? layout.at(taken.target) : sprite), opacity: 0 };
  const leaving = (taken || delay) && animate(node, [end], { delay, duration: 350, fill: "none" });
  if (leaving) leaving.onfinish = () => node.remove();
  else node.remove();
}

// Animates a finished round's cards off the board, after leaving time for its last play.
export function sweepCards(layout, motions) {
  for (const key of shown.keys()) takeOff(key, layout, motions, 350);
}

// A card that was on the board already slides by a CSS transition. This animates those that appear.
export function drawCards(sprites, layout, motions) {
  const isDealing = shown.size === 0;
  const dealDelay = byId("cards").children.length ? 600 : 0;
  const keys = new Set(sprites.map((sprite) => sprite.key));
  for (const key of shown.keys()) {
    if (!keys.has(key)) takeOff(key, layout, motions, 0);
  }

  sprites.forEach((sprite, order) => {
    const { card, place } = sprite;
    const isNew = !shown.has(sprite.key);
    const node = nodeOf(sprite.key) ?? byId("cards").appendChild(cardElement(card));
    shown.set(sprite.key, { node, sprite });
    node.style.zIndex = sprite.raised ? 200 : order;
    node.style.transform = transformFor(sprite);
    node.dataset.mark = sprite.mark ?? "";

    const to = { transform: transformFor(sprite) };
    const motion = motions.findLast((each) => each.card === card && each.target.key === place.key);
    if (isDealing) {
      const from = place.seat ? layout.at({ kind: "spit", seat: place.seat }) : sprite;
      const frames = [{ transform: transformFor(from), opacity: 0 }, { opacity: 1, offset: 0.2 }, to];
      animate(node, frames, { delay: dealDelay + place.index * 45, duration: 340 });
    } else if (motion && (card ? isNew : sprite.top)) {
      const from = motion.source.key === place.key ? sprite : layout.at(motion.source);
      animate(node, [{ transform: transformFor(from, card ? 0.05 : 1) }, to]);
    }
  });
}
