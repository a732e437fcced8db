export type Target = {
    match?: string;
    seat?: string;
    invite?: string;
};
/** @typedef {{ match?: string, seat?: string, invite?: string }} Target What a link leads to. */
export declare const currentLink: () => string;
/**
 * @param {string} link
 * @returns {Target}
 */
export declare const parseLink: (link: string) => Target;
/** @param {Target} target */
export declare const linkTo: (target: Target) => string;
/**
 * Puts a link in the address bar, if there is one.
 * @param {Target} target
 * @param {"pushState" | "replaceState"} method
 */
export declare const showLink: (target: Target, method: "pushState" | "replaceState") => void;
/** The page's `localStorage`. Values are also kept in memory, for where there is none. */
export declare class Storage {
    #private;
    /**
     * @param {string} key
     * @param {string} value
     */
    set(key: string, value: string): void;
    /** @param {string} key */
    get(key: string): string | null;
}
