// Drives a `Client` over a WebSocket: reconnects, answers heartbeats and notices a dead socket.

import { Client, noNews } from "./client.js";

/** @import { News, RoundSummary } from "./client.js" */
/** @import { Command, Traits, Update, View } from "./wire.js" */

/**
 * @typedef {object} ConnectOptions
 * @property {(news: News, connection: Connection) => void} [onChange] Called whenever there is
 *   something to draw: after an update or an error from the host, after `give`, and when a
 *   socket opens or fails. `connection.state` is `null` until the first update.
 * @property {(message: any, connection: Connection) => void} [onMessage] Called with each of your
 *   application's own messages: any JSON whose `type` is not `update`, `error` or `beat`.
 * @property {(connection: Connection) => void} [onOpen] Called whenever a socket opens, including
 *   after a reconnect. If your server needs a message before it joins a match, send it here.
 * @property {number | null} [silence] The seconds without a message after which the socket counts
 *   as dead, from 1 to 3,600. The default is 6. `null` turns the timeout off.
 * @property {new (url: string) => any} [WebSocket] The WebSocket class to use. Pass the one from
 *   the `ws` package on Node 21 or earlier.
 */

/**
 * Everything to draw at one moment, as plain data. Each key but the first two has the value of the
 * `Client` member with the same name.
 * @typedef {object} State
 * @property {boolean} connected Whether the socket is open.
 * @property {News} news What changed in the step that produced this state.
 * @property {string} matchKey
 * @property {View} view
 * @property {Update} latest
 * @property {Traits} traits
 * @property {Command[]} legalCommands
 * @property {Command[]} hints
 * @property {Command[]} unanswered
 * @property {RoundSummary | null} roundSummary
 * @property {number | null} countdownEnds
 * @property {[number | null, number | null]} forfeitAt For seat A and then for seat B.
 */

const FIRST_RETRY_SECONDS = 0.25;
const LONGEST_RETRY_SECONDS = 3;

/**
 * Connects to a server that runs a spitcore host, and keeps reconnecting until you call `close`.
 * @param {string | URL} url The WebSocket's address. In a page it may be relative, as in "/socket".
 * @param {ConnectOptions} [options]
 * @returns {Connection}
 */
export function connect(url, options = {}) {
  return new Connection(url, options);
}

/** A client and its WebSocket, as `connect` returns them. */
export class Connection {
  #url;
  #options;
  #WebSocket;
  #silence;
  #client;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {State | null} */
  #state = null;
  #isOpen = false;
  #isClosed = false;
  // Whether a welcome has arrived on any socket since `forgetMatch`, and on the present socket.
  #isInMatch = false;
  #hasJoined = false;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} The timeout, or the delay before a retry. */
  #timer;

  /**
   * @param {string | URL} url
   * @param {ConnectOptions} options
   */
  constructor(url, options) {
    const address = new URL(url, globalThis.location?.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#url = address.href;
    this.#options = options;
    this.#WebSocket = options.WebSocket ?? globalThis.WebSocket;
    if (!this.#WebSocket) {
      throw new TypeError("there is no global WebSocket: pass the WebSocket option, from the ws package");
    }
    this.#silence = options.silence === undefined ? 6 : options.silence;
    this.#client = new Client({ silence: this.#silence });
    // Opening waits, so that closing at once, as React's strict mode does, makes no socket.
    this.#timer = setTimeout(() => this.#open());
  }

  /** The client to draw from. Its times are on the clock `performance.now() / 1000`. */
  get client() {
    return this.#client;
  }

  /**
   * Everything to draw, or `null` until the first update. It is a new object after each change, so
   * it suits a UI framework's state.
   */
  get state() {
    return this.#state;
  }

  /** Whether the socket is open. While it is not, the connection keeps trying to reconnect. */
  get connected() {
    return this.#isOpen;
  }

  /**
   * Sends the player's command. A legal play or move appears in `client.view` at once. If the socket
   * is down, the command is sent after the reconnect, and it never takes effect twice.
   * @param {Command | { type: "resign" }} command One of the legal commands, or a resignation.
   * @throws {Error} If there is no view yet, or the connection has been closed.
   */
  give(command) {
    if (this.#isClosed) throw new Error("the connection has been closed");
    this.#client.give(command);
    this.#changed(noNews());
  }

  /**
   * Sends one of your application's own messages as JSON. It is not queued or retried.
   * @param {object} message
   * @returns {boolean} Whether the socket was open.
   */
  send(message) {
    if (this.#isOpen) this.#socket?.send(JSON.stringify(message));
    return this.#isOpen;
  }

  /**
   * Forgets the match, without telling the server. Call this when your server takes the socket out
   * of its match, as for a lobby. It replaces `client`, and stops expecting heartbeats.
   */
  forgetMatch() {
    this.#state = null;
    this.#client = new Client({ silence: this.#silence });
    this.#isInMatch = this.#hasJoined = false;
    if (this.#isOpen) this.#restartTimeout();
  }

  /** Closes the socket for good. No callback is called afterwards. */
  close() {
    this.#isClosed = true;
    this.#dropSocket();
  }

  #open() {
    /** @type {WebSocket} */
    const socket = new this.#WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => {
      this.#isOpen = true;
      this.#restartTimeout();
      this.#options.onOpen?.(this);
      if (!this.#isClosed) this.#changed(noNews());
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    // Some implementations report a failure to connect only as an error.
    socket.onclose = socket.onerror = () => this.#reconnect();
    this.#restartTimeout();
  }

  /** @param {any} message */
  #receive(message) {
    const type = message?.type;
    if (type === "update" && message.match_key !== undefined) this.#isInMatch = this.#hasJoined = true;
    // A server that only reports an error and closes should not be retried at full speed.
    if (type !== "error") this.#failures = 0;
    this.#restartTimeout();
    if (!["update", "error", "beat"].includes(type)) {
      this.#options.onMessage?.(message, this);
    } else if (type === "error" || this.#hasJoined) {
      const news = this.#client.receive(message, performance.now() / 1000);
      if (type === "beat") this.#flush();
      else this.#changed(news);
    }
  }

  /** @param {News} news */
  #changed(news) {
    this.#flush();
    this.#state = stateOf(this.#client, this.#isOpen, news);
    this.#options.onChange?.(news, this);
  }

  #flush() {
    // Nothing is lost by discarding these, because a welcome queues the pending commands again.
    const messages = this.#client.outgoing();
    if (this.#hasJoined) for (const message of messages) this.send(message);
  }

  // A browser can take minutes to notice a dead socket. Outside a match there are no heartbeats, so
  // silence there means nothing.
  #restartTimeout() {
    clearTimeout(this.#timer);
    if (this.#silence !== null && (this.#isInMatch || !this.#isOpen)) {
      this.#timer = setTimeout(() => this.#reconnect(), this.#silence * 1000);
    }
  }

  #reconnect() {
    this.#dropSocket();
    // The jitter keeps clients from all reconnecting at once after a server restart.
    const seconds = Math.min(FIRST_RETRY_SECONDS * 2 ** this.#failures++, LONGEST_RETRY_SECONDS);
    this.#timer = setTimeout(() => this.#open(), seconds * (1000 + 500 * Math.random()));
    this.#changed(noNews());
  }

  #dropSocket() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    this.#isOpen = this.#hasJoined = false;
    if (!socket) return;
    // A function and not `null`, because the `ws` package throws an error that has no listener.
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = () => {};
    socket.close();
  }
}

/**
 * @param {Client} client
 * @param {boolean} connected
 * @param {News} news
 * @returns {State | null}
 */
function stateOf(client, connected, news) {
  const { matchKey, view, latest, traits, unanswered, roundSummary, countdownEnds } = client;
  if (matchKey === null || !view || !latest || !traits) return null;
  return {
    connected,
    news,
    matchKey,
    view,
    latest,
    traits,
    legalCommands: client.legalCommands(),
    hints: client.hints(),
    unanswered,
    roundSummary,
    countdownEnds,
    forfeitAt: [client.forfeitAt("A"), client.forfeitAt("B")],
  };
}
