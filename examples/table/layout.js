// Computes where each pile and card goes on a board of a given size, for board.js. A position is `{
// x, y, size }`: the centre of a card and its width, in pixels. The near seat is drawn at the
// bottom of the screen, and the far seat at the top.

import { places } from "./js/index.js";

export const SEATS = ["A", "B"];
export const CARD_ASPECT = 1.4; // A card's height divided by its width.
export const nearFirst = (view) => (view.seat === "B" ? [1, 0] : [0, 1]);

const STRIP_HEIGHT = 48; // The height of the prompt and the Spit button.
// The height of the key labels under the near piles. Touch screens do not show them.
const KEY_LABEL_HEIGHT = matchMedia("(hover: none)").matches ? 0 : 18;
// The total height of the key labels, the labels round the centre piles, and the margins.
const LABELS_HEIGHT = 46 + KEY_LABEL_HEIGHT;
const MAX_FAN = 0.42; // How far a pile may spread downwards, in card widths.
const COLUMN_PITCH = 1.12; // The distance between the centres of adjacent piles, in card widths.

// Returns the board's measurements, and a function `at` that returns the position of a place.
export function measure({ view, client: { traits } }, width, height) {
  const near = view.seat ?? "A";
  const count = view.table.sides[0].piles.length;
  const rows = count > 6 && width < height ? 2 : 1;
  const fan = traits.has_hands ? 0.1 : MAX_FAN; // In a hand, each pile has only one card.
  const pitch = CARD_ASPECT + fan + 0.1;
  const columns = Math.ceil(count / rows);
  // The far side is drawn smaller, because the player never taps it.
  const farScale = 0.8;
  const middleScale = rows === 2 ? 1.2 : 1.05;
  const heightInCardWidths = rows * pitch * (1 + farScale) + CARD_ASPECT * middleScale;
  const widest = (width - 12) / (Math.max(columns, 5) * COLUMN_PITCH);
  const size = Math.max(Math.min(widest, (height - STRIP_HEIGHT - LABELS_HEIGHT) / heightInCardWidths, 132), 16);
  const extraHeight = Math.max(height - STRIP_HEIGHT - LABELS_HEIGHT - heightInCardWidths * size, 0);

  const farTop = 6 + extraHeight * 0.2;
  const farEnd = farTop + rows * pitch * farScale * size;
  const middle = farEnd + extraHeight * 0.25 + 10 + (CARD_ASPECT * middleScale * size) / 2;
  const strip = middle + (CARD_ASPECT * middleScale * size) / 2 + 26 + extraHeight * 0.1;
  const nearTop = strip + STRIP_HEIGHT + extraHeight * 0.1;

  function pile(seat, index) {
    const cardWidth = seat === near ? size : size * farScale;
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: width / 2 + ((index % columns) - (inRow - 1) / 2) * cardWidth * COLUMN_PITCH,
      y: (seat === near ? nearTop : farTop) + (row * pitch + CARD_ASPECT / 2) * cardWidth,
      size: cardWidth,
    };
  }

  const centreWidth = size * middleScale;
  const centre = (place) => ({ x: width / 2 + (place - 0.5) * centreWidth * 1.24, y: middle, size: centreWidth });

  // Returns the position of a seat's spit cards or draw pile. The near seat's are to the right of
  // the centre, and the far seat's are to the left.
  function stock(seat, name) {
    const stocks = traits.has_hands ? 2 : 1;
    const availableWidth = Math.min(width / 2 - centreWidth * 1.24 - 4, Math.max(size * 2.2, 100));
    const cardWidth = Math.min(availableWidth / stocks / 1.18, size * 0.72);
    const offset = centreWidth * 1.24 + (availableWidth * (name === "spit" ? 0.5 : 1.5)) / stocks;
    return { x: width / 2 + (seat === near ? offset : -offset), y: middle, size: cardWidth };
  }

  const at = ({ kind, seat, index }) => (kind === "pile" ? pile(seat, index) : seat ? stock(seat, kind) : centre(index));
  return { strip, farEnd, pileEnd: 1 + fan / CARD_ASPECT, at };
}

// The angle depends only on the card, so a centre pile looks untidy but is stable across redraws.
const rotationOf = (card) => ((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 13) % 15) - 7;

// Returns a sprite (a card with its position and a unique key) for each card to draw, bottom first.
// A visible card's key is its code, and a hidden card's key is its location.
export const arrange = (view, layout) =>
  places(view).flatMap(({ cards: all, ...place }) => {
    const at = layout.at(place);
    const cards = all.slice(-{ pile: Infinity, centre: 8, spit: 4, draw: 4 }[place.kind]);
    const gaps = cards.slice(0, -1).map((card) => (card ? 0.3 : 0.09));
    const spread = (depth) => gaps.slice(0, depth).reduce((sum, gap) => sum + gap, 0);
    const squeeze = Math.min(MAX_FAN / spread(gaps.length), 1);
    return cards.map((card, depth) => ({
      ...at,
      key: card ?? `${place.key} ${depth}`,
      card,
      place,
      top: depth === cards.length - 1,
      y: at.y + ({ pile: spread(depth) * squeeze * at.size, centre: 0 }[place.kind] ?? -2 * depth),
      turn: place.kind === "centre" ? rotationOf(card) : 0,
    }));
  });
