// Calls the application's functions, in such a way that an error in one does not stop the caller.

/**
 * Calls a function if there is one, and reports anything that it throws.
 * @template {unknown[]} T
 * @param {((...values: T) => void) | undefined} callback
 * @param {T} values
 */
export function guarded(callback, ...values) {
  try {
    callback?.(...values);
  } catch (error) {
    (globalThis.reportError ?? console.error)(error);
  }
}

/**
 * The functions that follow a state.
 * @template T
 */
export class Subscribers {
  /** @type {Set<() => void>} */
  #calls = new Set();
  #getState;

  /** @param {() => T} getState */
  constructor(getState) {
    this.#getState = getState;
  }

  /** @type {(listener: (state: T) => void) => () => void} */
  add = (listener) => {
    const call = () => guarded(listener, this.#getState());
    this.#calls.add(call);
    call();
    return () => void this.#calls.delete(call);
  };

  notify() {
    for (const call of this.#calls) call();
  }
}
