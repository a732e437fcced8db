// Names for the piles on the table. It mirrors `spitcore.Place` and `View.places` in Python.

/** @import { Seat, SeenCard, View } from "./wire.js" */

/**
 * A name for one pile on the table.
 * @typedef {object} Place
 * @property {string} key Such as "pile-A-2", "spit-B", "draw-A" or "centre-1". Compare these.
 * @property {"pile" | "spit" | "draw" | "centre"} kind
 * @property {Seat | null} seat The seat that owns the cards, or `null` for a centre pile.
 * @property {number} index The number of a layout pile or a centre pile, from 0. Otherwise 0.
 */

/**
 * Returns 0 for seat "A" and 1 for seat "B", to index a pair such as `table.sides`.
 * @param {Seat} seat
 * @returns {0 | 1}
 */
export const seatIndex = (seat) => (seat === "A" ? 0 : 1);

/**
 * @param {Place["kind"]} kind
 * @param {Seat | null} seat
 * @param {number} [index]
 * @returns {Place}
 */
export function place(kind, seat, index) {
  const key = [kind, seat, index].filter((part) => part !== null && part !== undefined).join("-");
  return { key, kind, seat, index: index ?? 0 };
}

/**
 * Returns each place with its cards, from the bottom up, and with `null` for a hidden card. The
 * order is the same all through a match: A's piles, spit cards and draw pile, then B's, and then
 * the two centre piles. Only rules with hands have draw piles.
 * @param {View} view
 * @returns {(Place & { cards: SeenCard[] })[]}
 */
export function places({ table, rules }) {
  const sides = table.sides.flatMap(({ piles, spit, draw }, side) => {
    const seat = side ? "B" : "A";
    return [
      ...piles.map(({ down, up }, index) => ({ ...place("pile", seat, index), cards: [...down, ...up] })),
      { ...place("spit", seat), cards: spit },
      ...(rules.hand_size ? [{ ...place("draw", seat), cards: draw }] : []),
    ];
  });
  return [...sides, ...table.centre.map((cards, index) => ({ ...place("centre", null, index), cards }))];
}
