// Drives a `Client` over a WebSocket: reconnects, answers heartbeats and notices a dead socket.

import { Client, noNews } from "./client.js";
import { Subscribers, guarded } from "./subscribers.js";

/** @import { GivenCommand, GiveOptions, News, RoundSummary, Status } from "./client.js" */
/** @import { Command, Error as Rejection, Traits, Update, View } from "./wire.js" */

/**
 * @typedef {object} ConnectOptions
 * @property {(news: News, connection: Connection) => void} [onChange] Called whenever there is
 *   something to draw: after an update or an error from the host, after `give`, and when a
 *   socket opens or fails. `connection.state` is `null` until the first update.
 * @property {(message: any, connection: Connection) => void} [onMessage] Called with each of your
 *   application's own messages: any JSON whose `type` is not `update`, `error` or `beat`.
 * @property {(connection: Connection) => void} [onOpen] Called whenever a socket opens, including
 *   after a reconnect. If your server needs a message before it joins a match, send it here.
 * @property {(error: Rejection, connection: Connection) => void} [onClose] Called if the connection
 *   stops for good because a retry cannot help, as after `bad_token`.
 * @property {number | null} [silence] The seconds without a message after which the socket counts
 *   as dead, from 1 to 3,600. The default is 6. `null` turns the timeout off.
 * @property {new (url: string) => any} [WebSocket] The WebSocket class to use. Pass the one from
 *   the `ws` package on Node 21 or earlier.
 */

/**
 * Everything to draw at one moment, as plain data. Each key but the first three has the value of the
 * `Client` member with the same name.
 * @typedef {object} State
 * @property {boolean} connected Whether the socket is open.
 * @property {Rejection | null} error Why the connection has stopped for good, if it has.
 * @property {News} news What changed in the step that produced this state.
 * @property {string} matchKey
 * @property {View} view
 * @property {Status} status
 * @property {Update} latest
 * @property {Traits} traits
 * @property {Command[]} legalCommands
 * @property {Command[]} hints
 * @property {Command[]} unanswered
 * @property {RoundSummary | null} roundSummary
 * @property {number | null} countdownEnds
 * @property {[number | null, number | null]} forfeitAt For seat A and then for seat B.
 * @property {[boolean, boolean]} inEndgame For seat A and then for seat B.
 */

const FIRST_RETRY_SECONDS = 0.25;
const LONGEST_RETRY_SECONDS = 3;
// A server may greet a socket and then close it, so only one that lasts this long has worked.
const WORKING_SECONDS = 5;
const PERMANENT_ERRORS = ["bad_token", "no_such_match", "bad_origin", "left"];

/**
 * Connects to a server that runs a spitcore host, and keeps reconnecting until you call `close`.
 * @param {string | URL} url The WebSocket's address. In a page it may be relative, as in "/socket".
 * @param {ConnectOptions} [options]
 * @returns {Connection}
 * @throws {TypeError} If `url` is not the address of a WebSocket.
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
  // Whether a welcome has arrived on the present socket since `forgetMatch`.
  #hasJoined = false;
  #isProbing = false;
  #hasHadSocket = false;
  #failures = 0;
  /** @type {any} */
  #lastMessage = null;
  /** @type {Rejection | null} */
  #error = null;
  /** @type {Record<string, ReturnType<typeof setTimeout>>} */
  #timers = {};
  #subscribers = new Subscribers(() => this.#state);

  /**
   * @param {string | URL} url
   * @param {ConnectOptions} options
   */
  constructor(url, options) {
    const address = new URL(url, globalThis.location?.href);
    address.protocol = address.protocol.replace("http", "ws");
    if (!["ws:", "wss:"].includes(address.protocol)) throw new TypeError(`${url} is not the address of a WebSocket`);
    address.hash = "";
    this.#url = address.href;
    this.#options = options;
    this.#WebSocket = options.WebSocket ?? globalThis.WebSocket;
    if (!this.#WebSocket) {
      throw new TypeError("there is no global WebSocket: pass the WebSocket option, from the ws package");
    }
    this.#silence = options.silence === undefined ? 6 : options.silence;
    this.#client = new Client({ silence: this.#silence });
    // Opening waits, so that closing at once, as React's strict mode does, makes no socket.
    this.#after(0, "retry", () => this.#open());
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

  /** Why the connection has stopped for good, or `null` if it has not or you have closed it. */
  get error() {
    return this.#error;
  }

  /** Calls a function with `state`, now and after each change. Returns a function that stops it. */
  subscribe = this.#subscribers.add;

  /**
   * Sends the player's command. A legal play or move appears in `client.view` at once. If the socket
   * is down, the command is sent after the reconnect, and it never takes effect twice.
   * @param {GivenCommand} command One of the legal commands, or a resignation.
   * @param {GiveOptions} [options]
   * @throws {Error} If that is not a command, there is no view yet, or the connection is closed.
   */
  give(command, options) {
    if (this.#isClosed) throw new Error("the connection has been closed");
    this.#changed(this.#client.give(command, options));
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
   * of its match, as for a lobby. It replaces `client`.
   */
  forgetMatch() {
    this.#state = null;
    this.#client = new Client({ silence: this.#silence });
    this.#hasJoined = false;
    this.#subscribers.notify();
  }

  /** Closes the socket for good. Subscribers are told, and no callback is called afterwards. */
  close() {
    this.#isClosed = true;
    this.#options = {};
    this.#dropSocket();
    this.#changed(noNews());
  }

  #open() {
    try {
      this.#socket = new this.#WebSocket(this.#url);
    } catch (cause) {
      const { name, message } = /** @type {Error} */ (cause);
      const canNeverWork = !this.#hasHadSocket && ["SyntaxError", "SecurityError"].includes(name);
      return canNeverWork ? this.#stop({ type: "error", code: "bad_address", message }) : this.#onLost();
    }
    this.#hasHadSocket = true;
    const socket = /** @type {WebSocket} */ (this.#socket);
    socket.onopen = () => {
      this.#isOpen = true;
      this.#restartTimeout();
      this.#after(WORKING_SECONDS, "working", () => (this.#failures = 0));
      guarded(this.#options.onOpen, this);
      this.#changed(noNews());
    };
    socket.onmessage = ({ data }) => guarded(() => this.#receive(data));
    // Some implementations report a failure to connect only as an error.
    socket.onclose = socket.onerror = () => this.#onLost();
    this.#restartTimeout();
  }

  /** @param {string} data */
  #receive(data) {
    const wasProbing = this.#isProbing;
    this.#restartTimeout();
    let message;
    try {
      this.#lastMessage = message = JSON.parse(data);
    } catch {
      return; // A proxy or a framework may send frames of its own.
    }
    const type = message?.type;
    if (type === "update" && message.match_key !== undefined) this.#hasJoined = true;
    if (wasProbing && type === "error" && message.code === "no_match") return;
    if (!["update", "error", "beat"].includes(type)) {
      guarded(this.#options.onMessage, message, this);
    } else if (type === "error" || this.#hasJoined) {
      const news = this.#client.receive(message, performance.now() / 1000);
      if (type === "beat") this.#flush();
      else this.#changed(news);
    } else if (type === "beat") {
      this.send({ type });
    }
  }

  /** @param {News} news */
  #changed(news) {
    this.#flush();
    this.#state = stateOf(this, news);
    guarded(this.#options.onChange, news, this);
    this.#subscribers.notify();
  }

  #flush() {
    // Nothing is lost by discarding these, because a welcome queues the pending commands again.
    const messages = this.#client.outgoing();
    if (this.#hasJoined) for (const message of messages) this.send(message);
  }

  // A browser can take minutes to notice a dead socket. Outside a match a server may have nothing to
  // say, so it is sent a `hello`, to which any answer will do.
  #restartTimeout() {
    this.#isProbing = false;
    const silence = this.#silence;
    if (silence === null) return;
    this.#after(silence, "timeout", () => this.#onLost());
    this.#after(silence / 2, "probe", () => {
      this.#isProbing = !this.#hasJoined && this.send({ type: "hello", silence });
    });
  }

  #onLost() {
    const last = this.#lastMessage;
    if (last?.type === "error" && PERMANENT_ERRORS.includes(last.code)) return this.#stop(last);
    this.#dropSocket();
    // The jitter keeps clients from all reconnecting at once after a server restart.
    const seconds = Math.min(FIRST_RETRY_SECONDS * 2 ** this.#failures++, LONGEST_RETRY_SECONDS);
    this.#after(seconds * (1 + Math.random() / 2), "retry", () => this.#open());
    this.#changed(noNews());
  }

  /** @param {Rejection} error */
  #stop(error) {
    this.#isClosed = true;
    this.#error = error;
    this.#dropSocket();
    this.#changed(noNews());
    guarded(this.#options.onClose, error, this);
  }

  /**
   * Sets a timer, in place of any earlier one with the same name.
   * @param {number} seconds
   * @param {string} name
   * @param {() => void} callback
   */
  #after(seconds, name, callback) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(callback, seconds * 1000);
  }

  #dropSocket() {
    Object.values(this.#timers).forEach(clearTimeout);
    const socket = this.#socket;
    this.#socket = this.#lastMessage = null;
    this.#isOpen = this.#hasJoined = false;
    if (!socket) return;
    // A function and not `null`, because the `ws` package throws an error that has no listener.
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = () => {};
    socket.close();
  }
}

/**
 * @param {Connection} connection
 * @param {News} news
 * @returns {State | null}
 */
function stateOf({ client, connected, error }, news) {
  const { matchKey, view, latest, traits, unanswered, roundSummary, countdownEnds } = client;
  if (matchKey === null || !view || !latest || !traits) return null;
  return {
    connected,
    error,
    news,
    matchKey,
    view,
    status: client.status,
    latest,
    traits,
    legalCommands: client.legalCommands(),
    hints: client.hints(),
    unanswered,
    roundSummary,
    countdownEnds,
    forfeitAt: [client.forfeitAt("A"), client.forfeitAt("B")],
    inEndgame: [client.inEndgame("A"), client.inEndgame("B")],
  };
}
