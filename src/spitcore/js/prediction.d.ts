import type { Motion } from "./motions.js";
import type { Command, Move, Play, Update, View } from "./wire.js";
/** @import { Motion } from "./motions.js" */
/** @import { Card, Command, Move, Play, Seat, Side, Spit, Table, Update, View } from "./wire.js" */
/**
 * @param {Command} command
 * @returns {command is Play | Move}
 */
export declare const movesACard: (command: Command) => command is Play | Move;
/**
 * Returns whether a list of commands has this play or move.
 * @param {readonly Command[]} commands
 * @param {Play | Move} command
 */
export declare function includes(commands: readonly Command[], command: Play | Move): boolean;
/**
 * Returns the view after its seat's own play or move, and its motions, or `null` if it is not legal.
 * A card that the command turns up is `null`. The phase and the version stay as they were.
 * @param {View} view
 * @param {Command} command
 * @param {Update} welcome
 * @returns {{ view: View, motions: Motion[] } | null}
 */
export declare function predict(view: View, command: Command, welcome: Update): {
    view: View;
    motions: Motion[];
} | null;
