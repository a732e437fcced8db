import { Client } from "./client.js";
import type { GivenCommand, GiveOptions, News, RoundSummary, Status } from "./client.js";
import type { Command, Error as Rejection, Traits, Update, View } from "./wire.js";
export type ConnectOptions = {
    /**
     * Called whenever there is
     * something to draw: after an update or an error from the host, after `give`, and when a
     * socket opens or fails. `connection.state` is `null` until the first update.
     */
    onChange?: (news: News, connection: Connection) => void;
    /**
     * Called with each of your
     * application's own messages: any JSON whose `type` is not `update`, `error` or `beat`.
     */
    onMessage?: (message: any, connection: Connection) => void;
    /**
     * Called whenever a socket opens, including
     * after a reconnect. If your server needs a message before it joins a match, send it here.
     */
    onOpen?: (connection: Connection) => void;
    /**
     * Called if the connection
     * stops for good because a retry cannot help, as after `bad_token`.
     */
    onClose?: (error: Rejection, connection: Connection) => void;
    /**
     * The seconds without a message after which the socket counts
     * as dead, from 1 to 3,600. The default is 6. `null` turns the timeout off.
     */
    silence?: number | null;
    /**
     * The WebSocket class to use. Pass the one from
     * the `ws` package on Node 21 or earlier.
     */
    WebSocket?: new (url: string) => any;
};
export type State = {
    /**
     * Whether the socket is open.
     */
    connected: boolean;
    /**
     * Why the connection has stopped for good, if it has.
     */
    error: Rejection | null;
    /**
     * What changed in the step that produced this state.
     */
    news: News;
    matchKey: string;
    view: View;
    status: Status;
    latest: Update;
    traits: Traits;
    legalCommands: Command[];
    hints: Command[];
    unanswered: Command[];
    roundSummary: RoundSummary | null;
    countdownEnds: number | null;
    /**
     * For seat A and then for seat B.
     */
    forfeitAt: [number | null, number | null];
    /**
     * For seat A and then for seat B.
     */
    inEndgame: [boolean, boolean];
};
/**
 * Connects to a server that runs a spitcore host, and keeps reconnecting until you call `close`.
 * @param {string | URL} url The WebSocket's address. In a page it may be relative, as in "/socket".
 * @param {ConnectOptions} [options]
 * @returns {Connection}
 * @throws {TypeError} If `url` is not the address of a WebSocket.
 */
export declare function connect(url: string | URL, options?: ConnectOptions): Connection;
/** A client and its WebSocket, as `connect` returns them. */
export declare class Connection {
    #private;
    /**
     * @param {string | URL} url
     * @param {ConnectOptions} options
     */
    constructor(url: string | URL, options: ConnectOptions);
    /** The client to draw from. Its times are on the clock `performance.now() / 1000`. */
    get client(): Client;
    /**
     * Everything to draw, or `null` until the first update. It is a new object after each change, so
     * it suits a UI framework's state.
     */
    get state(): State | null;
    /** Whether the socket is open. While it is not, the connection keeps trying to reconnect. */
    get connected(): boolean;
    /** Why the connection has stopped for good, or `null` if it has not or you have closed it. */
    get error(): Rejection | null;
    /** Calls a function with `state`, now and after each change. Returns a function that stops it. */
    subscribe: (listener: (state: State | null) => void) => () => void;
    /**
     * Sends the player's command. A legal play or move appears in `client.view` at once. If the socket
     * is down, the command is sent after the reconnect, and it never takes effect twice.
     * @param {GivenCommand} command One of the legal commands, or a resignation.
     * @param {GiveOptions} [options]
     * @throws {Error} If that is not a command, there is no view yet, or the connection is closed.
     */
    give(command: GivenCommand, options?: GiveOptions): void;
    /**
     * Sends one of your application's own messages as JSON. It is not queued or retried.
     * @param {object} message
     * @returns {boolean} Whether the socket was open.
     */
    send(message: object): boolean;
    /**
     * Forgets the match, without telling the server. Call this when your server takes the socket out
     * of its match, as for a lobby. It replaces `client`.
     */
    forgetMatch(): void;
    /** Closes the socket for good. Subscribers are told, and no callback is called afterwards. */
    close(): void;
}
