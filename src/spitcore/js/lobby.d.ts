import type { GivenCommand, GiveOptions, News, Status } from "./client.js";
import type { ConnectOptions, State } from "./connection.js";
import type { Error as Rejection, Rules, RuleSet, Seat, Traits } from "./wire.js";
export type Menu = {
    /**
     * Each rule set with its default settings.
     */
    rule_sets: Rules[];
    /**
     * Each rule set's title, description and house rules.
     */
    described: RuleSet[];
    /**
     * The levels of the bots.
     */
    bots: string[];
    /**
     * Whether a match can be played against another person.
     */
    friends: boolean;
    /**
     * How to show each rank's letter.
     */
    ranks: Record<string, string>;
};
export type Description = {
    /**
     * The name of the rules.
     */
    game?: string;
    /**
     * A paragraph for each heading.
     */
    help?: Record<string, string>;
    traits?: Traits;
    setting?: string;
    problem?: string;
};
export type Captions = {
    /**
     * The name of the rules.
     */
    game: string;
    /**
     * A paragraph for each heading.
     */
    help: Record<string, string>;
    traits: Traits;
    names: [string, string];
    /**
     * The sentence for each status.
     */
    status: Record<Status, string>;
    /**
     * Who is in the endgame, and what the round is worth.
     */
    endgame: string | null;
    /**
     * How the last round ended, or news of a reshuffle.
     */
    round: string | null;
    /**
     * Who won and why, once the match is over.
     */
    outcome: string | null;
    statistics: Record<string, [number | null, number | null]> | null;
    /**
     * Whether any card has been flipped.
     */
    begun: boolean;
    /**
     * Whether the match ended before that, so that nobody lost.
     */
    called_off: boolean;
    can_rematch: boolean;
    /**
     * The seat that is offering a rematch.
     */
    rematch_by: Seat | null;
};
export type Match = State & MatchDetails;
export type MatchDetails = {
    id: string;
    /**
     * The level of the bot in seat B.
     */
    bot: string | null;
    captions: Captions;
    /**
     * The sentence for `status`.
     */
    prompt: string;
    /**
     * The link that returns this browser to its seat. It has no secret.
     */
    link: string;
    /**
     * The link that gives seat B, until somebody has taken it.
     */
    invitation: string | null;
    spectatorLink: string;
    /**
     * Whether the player is only watching until `accept` is called.
     */
    isInvited: boolean;
};
export type LobbyState = {
    /**
     * Whether the socket is open.
     */
    connected: boolean;
    menu: Menu | null;
    /**
     * The answer to the latest `describe`.
     */
    description: Description | null;
    match: Match | null;
    /**
     * Whether a match is being created or joined.
     */
    isJoining: boolean;
    /**
     * Why the player does not have the match or seat that they
     * asked for, or why the connection has stopped for good.
     */
    error: Rejection | null;
};
export type LobbyOptions = {
    /**
     * Called after each change of `state`.
     */
    onChange?: (news: News, lobby: Lobby) => void;
    /**
     * The player's name, of up to 20 characters.
     */
    name?: string | null;
    /**
     * Whether an invited player watches until `accept`.
     */
    confirmInvitations?: boolean;
    /**
     * Whether to pause a match against a bot on returning to it.
     */
    pauseOnJoin?: boolean;
    silence?: ConnectOptions["silence"];
    WebSocket?: ConnectOptions["WebSocket"];
};
export type Joined = {
    match: string;
    seat: Seat | null;
    token: string | null;
    invite: string | null;
    bot: string | null;
};
/**
 * Connects to the lobby of a `spitcore.server`. In a page, it keeps the match in the address after
 * `#`, and joins whichever match the address names.
 * @param {string | URL} url The server's `/socket`. In a page it may be relative.
 * @param {LobbyOptions} [options]
 * @returns {Lobby}
 */
export declare function openLobby(url: string | URL, options?: LobbyOptions): Lobby;
/** A connection to a lobby, as `openLobby` returns it. */
export declare class Lobby {
    #private;
    /** The name to give on creating or joining a match. */
    name: string | null;
    /**
     * @param {string | URL} url
     * @param {LobbyOptions} options
     */
    constructor(url: string | URL, options: LobbyOptions);
    /** Everything to draw. It is a new object after each change. */
    get state(): LobbyState;
    /** The client of the current match. Its times are on the clock `performance.now() / 1000`. */
    get client(): import("./client.js").Client;
    /** Calls a function with `state`, now and after each change. Returns a function that stops it. */
    subscribe: (listener: (state: LobbyState) => void) => () => void;
    /**
     * Asks the server to describe rules, or to say what is wrong with them, in `state.description`.
     * @param {Rules} rules
     * @param {string | null} [bot]
     */
    describe(rules: Rules, bot?: string | null): void;
    /**
     * Creates a match and takes seat A. Without a bot, `state.match.invitation` gives seat B.
     * @param {Rules} rules
     * @param {string | null} [bot] One of the menu's `bots`.
     */
    create(rules: Rules, bot?: string | null): void;
    /**
     * Joins the match that a link names, or leaves the current one if it names none.
     * @param {string} link
     */
    join(link: string): void;
    /** Takes the seat that the player is invited to. You need this only with `confirmInvitations`. */
    accept(): void;
    /**
     * Sends the player's command, as `Connection.give` does.
     * @param {GivenCommand} command
     * @param {GiveOptions} [options]
     */
    give(command: GivenCommand, options?: GiveOptions): void;
    /** Pauses a match against a bot. Returns whether the socket was open. */
    pause(): boolean;
    /** Resumes a match against a bot. Returns whether the socket was open. */
    resume(): boolean;
    /** Offers or accepts a rematch. It starts, with the same seats, once both players have asked. */
    rematch(): void;
    /**
     * Returns to the menu. This deletes a match whose invitation is unused, and calls off one that has
     * yet to begin if the opponent is away. Returns false, and does nothing, if the socket is down.
     */
    leave(): boolean;
    /** Closes the socket for good. `onChange` is not called afterwards. */
    close(): void;
}
