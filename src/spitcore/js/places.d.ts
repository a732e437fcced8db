import type { Seat, SeenCard, View } from "./wire.js";
export type Place = {
    /**
     * Such as "pile-A-2", "spit-B", "draw-A" or "centre-1". Compare these.
     */
    key: string;
    kind: "pile" | "spit" | "draw" | "centre";
    /**
     * The seat that owns the cards, or `null` for a centre pile.
     */
    seat: Seat | null;
    /**
     * The number of a layout pile or a centre pile, from 0. Otherwise 0.
     */
    index: number;
};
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
export declare const seatIndex: (seat: Seat) => 0 | 1;
/**
 * @param {Place["kind"]} kind
 * @param {Seat | null} seat
 * @param {number} [index]
 * @returns {Place}
 */
export declare function place(kind: Place["kind"], seat: Seat | null, index?: number): Place;
/**
 * Returns each place with its cards, from the bottom up, and with `null` for a hidden card. The
 * order is the same all through a match: A's piles, spit cards and draw pile, then B's, and then
 * the two centre piles. Only rules with hands have draw piles.
 * @param {View} view
 * @returns {(Place & { cards: SeenCard[] })[]}
 */
export declare function places({ table, rules }: View): (Place & {
    cards: SeenCard[];
})[];
