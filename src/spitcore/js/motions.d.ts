import type { Place } from "./places.js";
import type { Event, SeenCard, Table, View } from "./wire.js";
export type Motion = {
    /**
     * The card, or `null` if it travels face down.
     */
    card: SeenCard;
    source: Place;
    target: Place;
};
/** @import { Place } from "./places.js" */
/** @import { Event, Seat, SeenCard, Table, View } from "./wire.js" */
/**
 * One card on its way from one place to another. A card that is turned up has the same place for both.
 * @typedef {object} Motion
 * @property {SeenCard} card The card, or `null` if it travels face down.
 * @property {Place} source
 * @property {Place} target
 */
/**
 * Returns the motions of events that follow a table with this centre. A deal has none.
 * @param {Event[]} events
 * @param {Table["centre"]} centre
 * @returns {Motion[]}
 */
export declare function motionsOf(events: Event[], centre: Table["centre"]): Motion[];
/**
 * Returns the motions that lead from the result of `shown` to the result of `wanted`. Both start
 * from the same table. Each card goes back to where its two paths part, and then on.
 * @param {Motion[]} shown
 * @param {Motion[]} wanted
 * @returns {Motion[]}
 */
export declare function stillToShow(shown: Motion[], wanted: Motion[]): Motion[];
/**
 * Returns a copy of a table after motions that take no card from the centre.
 * @param {Table} before
 * @param {Motion[]} motions
 * @returns {Table}
 */
export declare function moved(before: Table, motions: Motion[]): Table;
/**
 * Returns the view at the moment when the events ended a round, or `null` if they did not.
 * @param {View} before
 * @param {Event[]} events
 * @returns {View | null}
 */
export declare function roundEndOf(before: View, events: Event[]): View | null;
