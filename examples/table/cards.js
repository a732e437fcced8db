// Builds the element for a card, and its name for screen readers. A card is a two-character code
// such as "Th" (the ten of hearts). motion.js puts the elements on the board. Suits are SVG paths,
// because some phones show the suit characters as emoji.

import { element } from "./dom.js";

const SUITS = {
  c: {
    name: "clubs",
    path: "M-1 2.6A4.7 4.7 0 1 1-3.6-2.9 4.7 4.7 0 1 1 3.6-2.9 4.7 4.7 0 1 1 1 2.6Q1 8 4 10H-4Q-1 8-1 2.6Z",
  },
  d: { name: "diamonds", path: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z" },
  h: { name: "hearts", path: "M0 10C-3 5-9.5 1-9.5-4.2-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5 9.5-4.2 9.5 1 3 5 0 10Z" },
  s: {
    name: "spades",
    path: "M0-10C3-5 9-2 9 2.6 9 7.5 3 8 1 4.5Q1.2 8.5 4 10H-4Q-1.2 8.5-1 4.5C-3 8-9 7.5-9 2.6-9-2-3-5 0-10Z",
  },
};
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
// A joker's rank letter is "X", and its suit shows only its colour.
const JOKERS = { Xh: "red joker", Xs: "black joker" };
const STAR = "M0-10L2.4-3.2 9.5-3.1 3.8 1.2 5.9 8.1 0 4-5.9 8.1-3.8 1.2-9.5-3.1-2.4-3.2Z";
const CROWNS = {
  J: "M37 70Q38 61 29 62Q35 51 45 60Q45 50 50 45Q55 50 55 60Q65 51 71 62Q62 61 63 70Z",
  Q: "M36 70L31 53 41 61 43 49 50 59 57 49 59 61 69 53 64 70Z",
  K: "M34 70L31 52 42 60 48 53V50H45V46H48V43H52V46H55V50H52V53L58 60 69 52 66 70Z",
};
// For each rank, the vertical positions of its pips (suit symbols): first the pairs, then the
// single pips in the middle column.
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [[-1, 0, 1], [-0.5, 0.5]],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  T: [[-1, -1 / 3, 1 / 3, 1], [-2 / 3, 2 / 3]],
};

let rankLabels; // The label for each rank letter, such as "10" for "T", from the host's menu.

export const setRankLabels = (labels) => (rankLabels = labels);

const rankOf = (card) => rankLabels[card[0]];

export const spokenName = (card) =>
  JOKERS[card] ?? `${RANK_NAMES[card[0]] ?? rankOf(card)} of ${SUITS[card[1]].name}`;

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const jokerFace = () =>
  svgElement(
    "svg",
    { viewBox: "0 0 100 140" },
    svgElement("text", { x: 7, y: 33, textLength: 84, lengthAdjust: "spacingAndGlyphs" }, "Joker"),
    svgElement("path", { d: STAR, transform: "translate(50 88) scale(3.8)" }),
  );

function face(card) {
  if (card in JOKERS) return jokerFace();
  const [rank, suit] = card;
  const pip = (x, y, size) =>
    svgElement("path", { d: SUITS[suit].path, transform: `translate(${x} ${y}) scale(${size})` });
  const parts = [svgElement("text", { x: 7, y: 33 }, rankOf(card)), pip(80, 21, 1.2)];
  if (rank in CROWNS) {
    parts.push(
      svgElement("rect", { class: "court", x: 16, y: 42, width: 68, height: 88, rx: 5 }),
      svgElement("path", { class: "crown", d: CROWNS[rank], transform: "translate(-10 -2) scale(1.2)" }),
      pip(50, 105, 1.7),
    );
  } else if (rank in PIPS) {
    const [pairs, singles] = PIPS[rank];
    const size = pairs.length > 3 ? 0.95 : 1.15;
    for (const y of pairs) parts.push(pip(28, 87 + 33 * y, size), pip(72, 87 + 33 * y, size));
    for (const y of singles) parts.push(pip(50, 87 + 33 * y, size));
  } else {
    parts.push(pip(50, 84, 3));
  }
  return svgElement("svg", { viewBox: "0 0 100 140" }, ...parts);
}

// Returns a new element for a card. For `null`, which is a hidden card, it shows the back.
export function cardElement(card) {
  if (card === null) return element("div", { className: "card back" });
  const node = element("div", { className: `card ${SUITS[card[1]].name}` }, face(card));
  node.dataset.card = card;
  return node;
}
