import type * as wire from "./wire.js";
export type Test = (value: any) => boolean;
/**
 * Returns a copy of a command that the host is certain to answer, or throws.
 * @param {any} given
 * @param {wire.Seat | null} ownSeat
 * @returns {wire.Command}
 */
export declare function requireCommand(given: any, ownSeat: wire.Seat | null): wire.Command;
