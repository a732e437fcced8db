// Draws the board from the page's state, whenever main.js calls `drawBoard`. The board has two
// layers. The lower one has a labelled slot for each pile, which is a button if the player can use
// it. The upper one has the cards, which layout.js positions and motion.js draws.

import { spokenName } from "./cards.js";
import { byId, element } from "./dom.js";
import { CARD_ASPECT, SEATS, arrange, measure } from "./layout.js";
import { clearCards, drawCards } from "./motion.js";

export function clearBoard() {
  byId("slots").replaceChildren();
  clearCards();
}

// Creates or updates one slot. A slot with `data` is a button, and input.js reads that data.
function drawSlot(id, { x, y, size }, { label, tag, count, whose, key, mark = "", data = null }) {
  const parts = { tag, count, whose, key };
  const createParts = () =>
    Object.keys(parts).map((className) =>
      element(className === "key" ? "kbd" : "span", { className }),
    );
  const node =
    byId(id) ??
    byId("slots").appendChild(
      element(data ? "button" : "div", { id, className: "slot" }, ...createParts()),
    );
  Object.assign(node.style, {
    left: `${x - size / 2}px`,
    top: `${y - (size * CARD_ASPECT) / 2}px`,
    width: `${size}px`,
    height: `${size * CARD_ASPECT}px`,
  });
  Object.assign(node.dataset, { mark, ...data });
  if (!data) node.setAttribute("role", "img");
  node.setAttribute("aria-label", label);
  Object.values(parts).forEach((text, index) => (node.children[index].textContent = text ?? ""));
}

function describePile({ down, up }) {
  if (down.length + up.length === 0) return "a space";
  const top = up.at(-1) ? spokenName(up.at(-1)) : "a hidden card";
  const under = down.length + up.length - 1;
  return under ? `${top}, on ${under} more` : top;
}

function drawSlots({ view, client, captions, held, hints }, places) {
  const legal = view.legal_commands;
  const targets = legal.filter((command) => hints && held && command.card === held.card);
  view.table.sides.forEach((side, seat) => {
    const own = SEATS[seat] === view.seat;
    const whose = own ? "Your" : `${captions.names[seat]}'s`;
    side.piles.forEach((pile, index) => {
      drawSlot(`pile-${SEATS[seat]}-${index}`, places.pile(seat, index), {
        label: `${whose} pile ${index + 1}: ${describePile(pile)}`,
        key: own ? String((index + 1) % 10) : "",
        mark: own && targets.some((command) => command.to === index) ? "target" : "",
        data: own ? { pile: index } : null,
      });
    });
    for (const name of client.traits.has_hands ? ["spit", "draw"] : ["spit"]) {
      drawSlot(`${name}-${SEATS[seat]}`, places.stock(seat, name), {
        label: `${whose} ${name} cards: ${side[name].length}`,
        tag: name,
        count: side[name].length,
        whose: view.seat && (own ? "yours" : "theirs"),
        data: own && name === "spit" ? { spit: "" } : null,
      });
    }
  });
  view.table.centre.forEach((cards, place) => {
    const here = (command) => command.centre === place;
    const urgent = legal.some((command) => here(command) && command.type !== "play");
    const top = cards.length ? `${spokenName(cards.at(-1))}, ${cards.length} in all` : "empty";
    const count = `${cards.length} ${cards.length === 1 ? "card" : "cards"}`;
    drawSlot(`centre-${place}`, places.centre(place), {
      label: `${place ? "Right" : "Left"} centre pile: ${top}`,
      tag: urgent ? String(cards.length) : cards.length ? count : "",
      key: urgent || (held && !held.at) ? "←→"[place] : "",
      mark: urgent ? "urgent" : targets.some(here) ? "target" : "",
      data: view.seat ? { centre: place } : null,
    });
  });
}

// Returns the sprite, raised if the player is holding its card, or marked if it has a hint. Only
// the player's own top cards are changed.
function highlight(sprite, { view, latest, held, hints }) {
  if (sprite.card === null || !sprite.top || SEATS[sprite.seat] !== view.seat) return sprite;
  if (held?.card === sprite.card) {
    const at = held.at ?? { y: sprite.y - sprite.size * 0.2 };
    return { ...sprite, ...at, raised: true, mark: held.at ? "dragged" : "held" };
  }
  const options = view.legal_commands.filter((command) => command.card === sprite.card);
  if (!hints) return sprite;
  if (options.some((command) => command.type !== "move")) return { ...sprite, mark: "play" };
  const isUseful = options.length > 0 && latest.useful_moves.some((move) => move.card === sprite.card);
  return isUseful ? { ...sprite, mark: "move" } : sprite;
}

export function drawBoard(state, events) {
  const board = byId("board");
  const places = measure(state, board.clientWidth, board.clientHeight);
  board.style.setProperty("--strip", `${places.strip}px`);
  board.style.setProperty("--far-end", `${places.farEnd}px`);
  board.style.setProperty("--pile-end", `${places.pileEnd * 100}%`);
  drawSlots(state, places);
  const sprites = arrange(state.view, places).map((sprite) => highlight(sprite, state));
  drawCards(sprites, places, events);
}
