import type { Command, Move, Play, Seat, Update, View } from "./wire.js";
/** @import { Card, Command, Move, Play, Seat, Side, Spit, Table, Update, View } from "./wire.js" */
/**
 * Returns 0 for seat "A" and 1 for seat "B", to index a pair such as `table.sides`.
 * @param {Seat} seat
 * @returns {0 | 1}
 */
export declare const seatIndex: (seat: Seat) => 0 | 1;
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
 * Returns the view after its seat's own play or move, or `null` if the command is not a legal one.
 * A card that the command turns up is `null`. The phase and the version stay as they were.
 * @param {View} view
 * @param {Command} command
 * @param {Update} welcome
 * @returns {View | null}
 */
export declare function predict(view: View, command: Command, welcome: Update): View | null;
