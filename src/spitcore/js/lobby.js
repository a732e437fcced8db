// The client of `spitcore.server`'s lobby: creates and joins matches, and keeps the player's seat.

import { noNews } from "./client.js";
import { connect } from "./connection.js";
import { Storage, currentLink, linkTo, parseLink, showLink } from "./links.js";
import { Subscribers, guarded } from "./subscribers.js";

/** @import { GivenCommand, GiveOptions, News, Status } from "./client.js" */
/** @import { ConnectOptions, State } from "./connection.js" */
/** @import { Target } from "./links.js" */
/** @import { Error as Rejection, Rules, RuleSet, Seat, Traits } from "./wire.js" */

/**
 * What a start screen can offer.
 * @typedef {object} Menu
 * @property {Rules[]} rule_sets Each rule set with its default settings.
 * @property {RuleSet[]} described Each rule set's title, description and house rules.
 * @property {string[]} bots The levels of the bots.
 * @property {boolean} friends Whether a match can be played against another person.
 * @property {Record<string, string>} ranks How to show each rank's letter.
 */

/**
 * Rules in words. If they are invalid, there is only a `setting` and its `problem`.
 * @typedef {object} Description
 * @property {string} [game] The name of the rules.
 * @property {Record<string, string>} [help] A paragraph for each heading.
 * @property {Traits} [traits]
 * @property {string} [setting]
 * @property {string} [problem]
 */

/**
 * The server's text about the current match, for this reader.
 * @typedef {object} Captions
 * @property {string} game The name of the rules.
 * @property {Record<string, string>} help A paragraph for each heading.
 * @property {Traits} traits
 * @property {[string, string]} names
 * @property {Record<Status, string>} status The sentence for each status.
 * @property {string | null} endgame Who is in the endgame, and what the round is worth.
 * @property {string | null} round How the last round ended, or news of a reshuffle.
 * @property {string | null} outcome Who won and why, once the match is over.
 * @property {Record<string, [number | null, number | null]> | null} statistics
 * @property {boolean} begun Whether any card has been flipped.
 * @property {boolean} called_off Whether the match ended before that, so that nobody lost.
 * @property {boolean} can_rematch
 * @property {Seat | null} rematch_by The seat that is offering a rematch.
 */

/**
 * The match that the player is in: a connection's `State`, and what the lobby adds to it.
 * @typedef {State & MatchDetails} Match
 * @typedef {object} MatchDetails
 * @property {string} id
 * @property {string | null} bot The level of the bot in seat B.
 * @property {Captions} captions
 * @property {string} prompt The sentence for `status`.
 * @property {string} link The link that returns this browser to its seat. It has no secret.
 * @property {string | null} invitation The link that gives seat B, until somebody has taken it.
 * @property {string} spectatorLink
 * @property {boolean} isInvited Whether the player is only watching until `accept` is called.
 */

/**
 * Everything to draw at one moment, as plain data.
 * @typedef {object} LobbyState
 * @property {boolean} connected Whether the socket is open.
 * @property {Menu | null} menu
 * @property {Description | null} description The answer to the latest `describe`.
 * @property {Match | null} match
 * @property {boolean} isJoining Whether a match is being created or joined.
 * @property {Rejection | null} error Why the player does not have the match or seat that they
 *   asked for, or why the connection has stopped for good.
 */

/**
 * @typedef {object} LobbyOptions
 * @property {(news: News, lobby: Lobby) => void} [onChange] Called after each change of `state`.
 * @property {string | null} [name] The player's name, of up to 20 characters.
 * @property {boolean} [confirmInvitations] Whether an invited player watches until `accept`.
 * @property {boolean} [pauseOnJoin] Whether to pause a match against a bot on returning to it.
 * @property {ConnectOptions["silence"]} [silence]
 * @property {ConnectOptions["WebSocket"]} [WebSocket]
 */

/** @typedef {{ match: string, seat: Seat | null, token: string | null, invite: string | null, bot: string | null }} Joined */

const RETRY_MS = 1500;

/**
 * Connects to the lobby of a `spitcore.server`. In a page, it keeps the match in the address after
 * `#`, and joins whichever match the address names.
 * @param {string | URL} url The server's `/socket`. In a page it may be relative.
 * @param {LobbyOptions} [options]
 * @returns {Lobby}
 */
export function openLobby(url, options = {}) {
  return new Lobby(url, options);
}

/** A connection to a lobby, as `openLobby` returns it. */
export class Lobby {
  /** The name to give on creating or joining a match. */
  name;
  #options;
  #connection;
  #storage = new Storage();
  #subscribers = new Subscribers(() => this.#state);
  /** @type {LobbyState} */
  #state = { connected: false, menu: null, description: null, match: null, isJoining: false, error: null };
  /** @type {Target} */
  #target = parseLink(currentLink());
  /** @type {Joined | null} */
  #joined = null;
  /** @type {Captions | null} */
  #captions = null;
  // These two requests are repeated after a reconnect, until they are answered.
  /** @type {object | null} */
  #creation = null;
  #wantsRematch = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;
  // A link to an anchor in the page must not take the player out of a match.
  #onHashChange = () => {
    const link = currentLink();
    if (parseLink(link).match || !link.split("#")[1]) this.join(link);
    else if (this.#target.match) showLink(this.#target, "replaceState");
  };

  /**
   * @param {string | URL} url
   * @param {LobbyOptions} options
   */
  constructor(url, options) {
    this.name = options.name ?? null;
    this.#options = options;
    this.#state.isJoining = Boolean(this.#target.match);
    this.#connection = connect(url, {
      silence: options.silence,
      WebSocket: options.WebSocket,
      onChange: (news) => this.#onChange(news),
      onMessage: (message) => this.#onMessage(message),
    });
    globalThis.addEventListener?.("hashchange", this.#onHashChange);
  }

  /** Everything to draw. It is a new object after each change. */
  get state() {
    return this.#state;
  }

  /** The client of the current match. Its times are on the clock `performance.now() / 1000`. */
  get client() {
    return this.#connection.client;
  }

  /** Calls a function with `state`, now and after each change. Returns a function that stops it. */
  subscribe = this.#subscribers.add;

  /**
   * Asks the server to describe rules, or to say what is wrong with them, in `state.description`.
   * @param {Rules} rules
   * @param {string | null} [bot]
   */
  describe(rules, bot = null) {
    this.#connection.send({ type: "describe", rules, bot });
  }

  /**
   * Creates a match and takes seat A. Without a bot, `state.match.invitation` gives seat B.
   * @param {Rules} rules
   * @param {string | null} [bot] One of the menu's `bots`.
   */
  create(rules, bot = null) {
    const creation = JSON.parse(JSON.stringify({ type: "create", rules, bot }));
    this.#goTo({}, creation);
  }

  /**
   * Joins the match that a link names, or leaves the current one if it names none.
   * @param {string} link
   */
  join(link) {
    this.#goTo(parseLink(link), null);
  }

  /** Takes the seat that the player is invited to. You need this only with `confirmInvitations`. */
  accept() {
    if (!this.#isInvited()) return;
    this.#secret();
    this.#goTo(this.#target, null);
  }

  /**
   * Sends the player's command, as `Connection.give` does.
   * @param {GivenCommand} command
   * @param {GiveOptions} [options]
   */
  give(command, options) {
    this.#connection.give(command, options);
  }

  /** Pauses a match against a bot. Returns whether the socket was open. */
  pause() {
    return this.#connection.send({ type: "pause" });
  }

  /** Resumes a match against a bot. Returns whether the socket was open. */
  resume() {
    return this.#connection.send({ type: "resume" });
  }

  /** Offers or accepts a rematch. It starts, with the same seats, once both players have asked. */
  rematch() {
    if (this.#wantsRematch || !this.#captions?.outcome) return;
    this.#wantsRematch = true;
    this.#connection.send({ type: "rematch" });
  }

  /**
   * Returns to the menu. This deletes a match whose invitation is unused, and calls off one that has
   * yet to begin if the opponent is away. Returns false, and does nothing, if the socket is down.
   */
  leave() {
    if (!this.#connection.send({ type: "leave", cancel: Boolean(this.#state.match?.invitation) })) return false;
    this.#exit(null);
    return true;
  }

  /** Closes the socket for good. `onChange` is not called afterwards. */
  close() {
    globalThis.removeEventListener?.("hashchange", this.#onHashChange);
    clearTimeout(this.#retryTimer);
    this.#connection.close();
    this.#options = {};
    this.#changed({});
  }

  /**
   * @param {Target} target
   * @param {object | null} creation
   * @param {Rejection | null} error
   */
  #goTo(target, creation, error = null) {
    if (!target.match && !creation && this.#target.match) this.#connection.send({ type: "leave" });
    this.#forget(target, creation);
    if (this.#state.connected) this.#enter();
    this.#changed({ error });
  }

  /** @param {Rejection | null} error */
  #exit(error) {
    this.#forget({}, null);
    showLink({}, "replaceState");
    this.#changed({ error });
  }

  /**
   * @param {Target} target
   * @param {object | null} creation
   */
  #forget(target, creation) {
    this.#target = target;
    this.#creation = creation;
    this.#joined = this.#captions = null;
    this.#wantsRematch = false;
    this.#connection.forgetMatch();
  }

  // Sends the request that puts this socket in the match that the player wants.
  #enter() {
    clearTimeout(this.#retryTimer);
    const { match, invite } = this.#target;
    const player = { name: this.name, captions: true };
    if (this.#creation) this.#connection.send({ ...this.#creation, ...player });
    if (!match) return;
    const token = this.#token();
    const isAccepting = invite && !token && !this.#isInvited();
    const credentials = isAccepting ? { token: invite, secret: this.#secret() } : { token };
    const paused = this.#options.pauseOnJoin || undefined;
    this.#connection.send({ type: "join", match, ...credentials, ...player, paused });
  }

  // For an invitation either seat counts, so a player who opens their own returns to their seat.
  #token() {
    const { match, seat, invite } = this.#target;
    return (invite ? ["A", "B"] : [seat]).map((each) => this.#storage.get(`${match}:${each}`)).find(Boolean) ?? null;
  }

  // An invitation works only once, but the same secret lets this browser retry after a lost answer.
  #secret() {
    const key = `${this.#target.match}:secret`;
    const secret = this.#storage.get(key) ?? crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
    this.#storage.set(key, secret);
    return secret;
  }

  #isInvited() {
    const { match, invite } = this.#target;
    const hasAccepted = this.#token() || this.#storage.get(`${match}:secret`);
    return Boolean(this.#options.confirmInvitations && invite && !hasAccepted);
  }

  /** @param {any} message */
  #onMessage(message) {
    const isWanted = this.#creation || this.#target.match;
    if (message?.type === "menu") {
      // Every new socket is greeted with the menu. One that answers `leave` needs nothing.
      if (!this.#state.connected) this.#enter();
      this.#changed({ menu: message, connected: true });
    } else if (message?.type === "description") {
      this.#changed({ description: message });
    } else if (message?.type === "joined" && isWanted) {
      this.#onJoined(message);
    } else if (message?.type === "captions" && this.#joined) {
      this.#captions = message;
      this.#changed({});
    }
  }

  /** @param {Joined} joined */
  #onJoined(joined) {
    const { match, seat, token } = joined;
    if (match !== this.#joined?.match) {
      this.#captions = null;
      this.#wantsRematch = false;
    }
    if (this.#wantsRematch) this.#connection.send({ type: "rematch" });
    this.#joined = joined;
    this.#creation = null;
    if (token) this.#storage.set(`${match}:${seat}`, token);
    if (this.#isInvited()) return;
    this.#target = seat ? { match, seat } : { match };
    // Leaving the menu adds an entry to the history, so that Back returns there.
    showLink(this.#target, parseLink(currentLink()).match ? "replaceState" : "pushState");
  }

  /** @param {News} news */
  #onChange(news) {
    const { refusal } = news;
    const code = refusal?.type === "error" && !news.answered && refusal.code;
    if (code === "no_match") return; // It answers a message that crossed with leaving.
    if (code === "store_failed" || (code === "full" && this.#token())) {
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => this.#state.connected && this.#enter(), RETRY_MS);
    } else if (code === "bad_token") {
      this.#goTo({ match: this.#target.match }, null, /** @type {Rejection} */ (refusal));
    } else if (code === "no_such_match" || code === "full" || (code === "bad_request" && this.#state.isJoining)) {
      this.#connection.send({ type: "leave" });
      this.#exit(/** @type {Rejection} */ (refusal));
    } else if (this.#isInvited() && this.client.latest?.waiting === false) {
      this.accept(); // The seat has been taken, so there is nothing to confirm.
    }
    this.#changed({}, news);
  }

  /**
   * @param {Partial<LobbyState>} changes
   * @param {News} news
   */
  #changed(changes, news = noNews()) {
    const state = { ...this.#state, ...changes, match: this.#match() };
    state.connected &&= this.#connection.connected;
    state.error = this.#connection.error ?? state.error;
    state.isJoining = !state.match && !this.#connection.error && Boolean(this.#creation || this.#target.match);
    this.#state = state;
    guarded(this.#options.onChange, news, this);
    this.#subscribers.notify();
  }

  /** @returns {Match | null} */
  #match() {
    const { state } = this.#connection;
    if (!state || !this.#joined) return null;
    if (!this.#captions) return this.#state.match; // A finished match stays until its rematch is here.
    const { match, invite, bot } = this.#joined;
    return {
      ...state,
      id: match,
      bot,
      captions: this.#captions,
      prompt: this.#captions.status[state.status],
      link: linkTo(this.#target),
      invitation: invite && state.latest.waiting ? linkTo({ match, invite }) : null,
      spectatorLink: linkTo({ match }),
      isInvited: this.#isInvited(),
    };
  }
}
