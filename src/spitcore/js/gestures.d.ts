import type { Place } from "./places.js";
import type { Command, Move, Traits, View } from "./wire.js";
/** @import { Place } from "./places.js" */
/** @import { Command, Move, Spit, Traits, View } from "./wire.js" */
/**
 * Returns the command that a gesture means for the view's seat, whether or not it is legal.
 * @param {View} view
 * @param {Traits | null} traits
 * @param {Place} source
 * @param {Place | null} target
 * @param {Move[]} useful
 * @param {boolean} hasCalled
 * @returns {Command | null}
 */
export declare function commandFor({ seat, table, legal_commands: legal }: View, traits: Traits | null, source: Place, target: Place | null, useful: Move[], hasCalled: boolean): Command | null;
