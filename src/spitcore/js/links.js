// The links to a match, and the storage that keeps a seat. A link names its match after `#`, which
// browsers do not send. A seat's token is only in storage, so a player's own link is safe to share.

/** @typedef {{ match?: string, seat?: string, invite?: string }} Target What a link leads to. */

export const currentLink = () => globalThis.location?.href ?? "";

/**
 * @param {string} link
 * @returns {Target}
 */
export const parseLink = (link) => Object.fromEntries(new URLSearchParams(link.split("#")[1]));

/** @param {Target} target */
export const linkTo = (target) => `${currentLink().split("#")[0]}#${new URLSearchParams(target)}`.replace(/#$/, "");

/**
 * Puts a link in the address bar, if there is one.
 * @param {Target} target
 * @param {"pushState" | "replaceState"} method
 */
export const showLink = (target, method) => globalThis.history?.[method](null, "", linkTo(target));

/** The page's `localStorage`. Values are also kept in memory, for where there is none. */
export class Storage {
  /** @type {Map<string, string>} */
  #memory = new Map();

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    this.#memory.set(key, value);
    try {
      globalThis.window.localStorage.setItem(`spitcore:${key}`, value);
    } catch {
      // The copy in memory is enough.
    }
  }

  /** @param {string} key */
  get(key) {
    try {
      return this.#memory.get(key) ?? globalThis.window.localStorage.getItem(`spitcore:${key}`);
    } catch {
      return null;
    }
  }
}
