/**
 * Calls a function if there is one, and reports anything that it throws.
 * @template {unknown[]} T
 * @param {((...values: T) => void) | undefined} callback
 * @param {T} values
 */
export declare function guarded<T extends unknown[]>(callback: ((...values: T) => void) | undefined, ...values: T): void;
/**
 * The functions that follow a state.
 * @template T
 */
export declare class Subscribers<T> {
    #private;
    /** @param {() => T} getState */
    constructor(getState: () => T);
    /** @type {(listener: (state: T) => void) => () => void} */
    add: (listener: (state: T) => void) => () => void;
    notify(): void;
}
