// The client's side of the protocol, with no I/O. It mirrors `spitcore.live.Client` in Python, and
// tests/js checks that the two agree step by step.

import { requireCommand } from "./commands.js";
import { commandFor } from "./gestures.js";
import { motionsOf, roundEndOf, stillToShow } from "./motions.js";
import { places, seatIndex } from "./places.js";
import { includes, movesACard, predict } from "./prediction.js";

/** @import { Motion } from "./motions.js" */
/** @import { Place } from "./places.js" */
/** @import * as wire from "./wire.js" */

/**
 * @typedef {object} ClientOptions
 * @property {wire.Seat | null} [seat] The only seat whose updates the client follows. You need this
 *   only when two players share one connection. By default the client takes the seat that the host
 *   gives it.
 * @property {number | null} [silence] The heartbeat timeout in seconds, from 1 to 3,600. By default
 *   there are no heartbeats.
 */

/**
 * A command whose `seat` may be left out, in which case it is for the client's own.
 * @typedef {Seatless<wire.Spit> | Seatless<wire.Play> | Seatless<wire.Move> | Seatless<wire.Slap> | Seatless<wire.Resign>} GivenCommand
 */

/**
 * @template T
 * @typedef {Omit<T, "seat"> & { seat?: wire.Seat }} Seatless
 */

/**
 * @typedef {object} GiveOptions
 * @property {number} [seenVersion] The `version` of the view that the player acted on, if that is
 *   not the current one. If the command has become illegal since, it is refused as `too_late`.
 */

/**
 * What changed as a result of one message or command. Use it for animations and notices.
 * @typedef {object} News
 * @property {wire.Event[]} events The new events, in order. Events from while the client was
 *   disconnected are not reported.
 * @property {wire.Command[]} takenBack The client's optimistic plays and moves that were undone,
 *   usually because they lost a race.
 * @property {wire.Command | null} answered The client's own command that the message answers.
 * @property {wire.Refusal | wire.Error | null} refusal Why the host refused a command or a message.
 * @property {Motion[]} motions The cards to animate, in order. Unless `redraw` is true, they lead
 *   from the previous `view` to the new one.
 * @property {boolean} redraw Whether motions cannot describe the change: on the first update, a
 *   reconnect or a new deal. They then lead only as far as the deal, if there are any.
 * @property {wire.View | null} roundEnd The view at the moment when a round ended, if one just has.
 */

/**
 * What the player should do, or is waiting for.
 * @typedef {"connecting" | "waiting" | "paused" | "countdown" | "call" | "move_or_call" | "choose_pile" | "choose_card" | "called" | "play" | "move" | "stuck" | "slap_pair" | "slap" | "await_slap" | "watching" | "over"} Status
 */

/**
 * How the last finished round ended. Each pair is seat A's value and then seat B's, except in
 * `takenBy`.
 * @typedef {object} RoundSummary
 * @property {wire.RoundResult} result The round's number, winner and points.
 * @property {[number, number]} unplayed How many cards each seat had left to play.
 * @property {wire.Seat | null} slappedBy The seat that slapped, if either has.
 * @property {[wire.Seat | null, wire.Seat | null]} takenBy The seat that took each centre pile.
 */

/**
 * @typedef {object} Pending A command that the host has not answered yet.
 * @property {wire.CommandMessage} message
 * @property {number | null} predictedInRound The round in which the player saw it take effect.
 */

/** @returns {News} */
export const noNews = () => ({ events: [], takenBack: [], answered: null, refusal: null, motions: [], redraw: false, roundEnd: null });

/**
 * Follows a match for one player or spectator, from the messages that a host sends. It shows the
 * player's own plays at once, and undoes any that lose a race.
 *
 * It does no I/O. For a WebSocket, use `connect`, which drives a client for you. For any other
 * transport, pass each message to `receive` and each command to `give`, and after either send what
 * `outgoing` returns. Keep the same client when you reconnect, so that no command is lost.
 */
export class Client {
  #onlySeat;
  #silence;
  // The key only has to differ from those of the seat's other clients, so it need not be secret.
  #key = Math.random().toString(36).slice(2) + Math.random().toString(36).slice(2);
  #sequence = 0;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  // Each match's pending commands, until a second update confirms which match this is.
  /** @type {Map<string | undefined, Map<number, Pending>>} */
  #setAside = new Map();
  /** @type {wire.ClientMessage[]} */
  #outgoing = [];
  /** @type {wire.Update | null} */
  #welcome = null;
  /** @type {wire.Update | null} */
  #latest = null;
  #latestAt = 0;
  /** @type {wire.View | null} */
  #confirmed = null;
  /** @type {wire.View | null} */
  #view = null;
  /** @type {Motion[]} The motions that lead from the confirmed view to `view`. */
  #predicted = [];
  /** @type {number | null} */
  #lastMessageAt = null;

  /**
   * Creates a client, which has no view until it receives its first update.
   * @param {ClientOptions} [options]
   */
  constructor({ seat = null, silence = null } = {}) {
    if (![null, "A", "B"].includes(seat)) throw new TypeError('seat must be "A", "B" or null');
    if (silence !== null && !(typeof silence === "number" && silence >= 1 && silence <= 3600)) {
      throw new RangeError("silence must be from 1 to 3,600 seconds, or null");
    }
    this.#onlySeat = seat;
    this.#silence = silence;
  }

  /**
   * The view to draw, or `null` until the first update. It is `confirmed` with the unanswered plays
   * and moves applied. A card that they turn up is `null` until the host reveals it. A view is
   * never changed, only replaced.
   */
  get view() {
    return this.#view;
  }

  /** The latest view from the host, without optimistic updates, or `null` until the first. */
  get confirmed() {
    return this.#confirmed;
  }

  /** The newest update, or `null`. Read it for the match's status, such as `present` or `paused`. */
  get latest() {
    return this.#latest;
  }

  /**
   * What the player should do, or is waiting for. A lobby's match has its sentence in `prompt`.
   * @returns {Status}
   */
  get status() {
    const view = this.#view;
    const latest = this.#latest;
    if (!view || !latest) return "connecting";
    const { phase, outcome } = view.table;
    const legal = view.legal_commands;
    const calls = legal.filter((each) => each.type === "spit");
    /** @type {[Status, unknown][]} */
    const cases = [
      ["over", outcome],
      ["waiting", latest.waiting],
      ["paused", latest.paused && typeof latest.resume_in !== "number"],
      ["countdown", this.countdownEnds !== null],
      ["watching", !view.seat],
      ["slap", phase === "slap" && legal.length],
      ["await_slap", phase === "slap"],
      ["called", this.#hasCalled()],
      ["choose_card", calls.length > 1 && calls[0].card],
      ["choose_pile", calls.length > 1],
      ["move_or_call", phase === "spit" && latest.useful_moves.length],
      ["call", phase === "spit"],
      ["slap_pair", legal.some((each) => each.type === "slap")],
      ["play", this.#predicted.length || legal.some((each) => each.type === "play")],
      ["move", latest.useful_moves.length],
    ];
    return cases.find(([, applies]) => applies)?.[0] ?? "stuck";
  }

  /** A string that changes when the client joins another match, or `null` until the first update. */
  get matchKey() {
    return this.#welcome?.match_key ?? null;
  }

  /** Whether the rules have hands, moves, a slap or points, or `null` until the first update. */
  get traits() {
    return this.#welcome?.traits ?? null;
  }

  /**
   * The commands passed to `give` that the host has not answered yet, in order.
   * @returns {wire.Command[]}
   */
  get unanswered() {
    return [...this.#pending.values()].map((each) => each.message.command);
  }

  /**
   * The summary of the last finished round, for a results screen, or `null` until one ends.
   * @returns {RoundSummary | null}
   */
  get roundSummary() {
    const result = this.#confirmed?.table.last_round;
    if (!result || !this.#latest?.unplayed) return null;
    const { unplayed, slapped_by: slappedBy = null, taken_by: takenBy } = this.#latest;
    return { result, unplayed, slappedBy, takenBy };
  }

  /**
   * The time at which the countdown to a flip, or to the end of a pause, finishes. It is on the
   * clock that `receive` is given, and is `null` if no countdown is running.
   */
  get countdownEnds() {
    return this.#localTime(this.#latest?.flip_in ?? this.#latest?.resume_in);
  }

  /**
   * Returns the time at which a seat will forfeit unless the match makes progress, on the clock
   * that `receive` is given. It is `null` if no clock is running, or if that is a secret.
   * @param {wire.Seat} seat
   */
  forfeitAt(seat) {
    return this.#localTime(this.#latest?.clocks[seatIndex(seat)]);
  }

  /**
   * Returns whether a seat has had no spit cards to flip in this round, so that there is one centre
   * pile. A lobby's match explains it in `captions.endgame`.
   * @param {wire.Seat} seat
   */
  inEndgame(seat) {
    return this.#latest?.endgame === seat;
  }

  /**
   * Returns whether the heartbeat has timed out, in which case you should reconnect. Poll this from
   * when you first try to connect. It returns true once for each `silence` without a message.
   * @param {number} now The current time in seconds.
   */
  timedOut(now) {
    this.#lastMessageAt ??= requireTime(now);
    const hasPassed = this.#silence !== null && requireTime(now) >= this.#lastMessageAt + this.#silence;
    if (hasPassed) this.#lastMessageAt = now;
    return hasPassed;
  }

  /**
   * Returns the commands to offer the player now. There are none while the match is waiting for a
   * player, paused or counting down, or while the player's own call of "spit" or slap is unanswered.
   * @returns {wire.Command[]}
   */
  legalCommands() {
    const latest = this.#latest;
    if (!this.#view || !latest || latest.waiting || latest.paused || latest.flip_in !== null) return [];
    if (this.unanswered.some(({ type }) => type === "spit" || type === "slap")) return [];
    return [...this.#view.legal_commands];
  }

  /**
   * Returns `legalCommands()` without the moves that gain nothing. Only the host knows which moves
   * are useful, so there are none while a play or move is being shown optimistically.
   * @returns {wire.Command[]}
   */
  hints() {
    const useful = this.#view === this.#confirmed ? (this.#latest?.useful_moves ?? []) : [];
    return this.legalCommands().filter((each) => each.type !== "move" || includes(useful, each));
  }

  /**
   * Returns the command that a drag or a tap means, or `null` if it means nothing. The command may
   * be illegal, so that the host can tell the player why.
   * @param {Place | string} source The place that was tapped or where the drag began, or its key.
   * @param {Place | string | null} [target] Where the drag ended. Leave it out for a tap.
   * @returns {wire.Command | null}
   */
  commandFor(source, target = null) {
    const view = this.#view;
    if (!view || !this.#latest) return null;
    const find = (/** @type {Place | string} */ at) => places(view).find(({ key }) => key === (typeof at === "string" ? at : at.key));
    const from = find(source);
    const to = target === null ? null : find(target);
    return from && to !== undefined ? commandFor(view, this.traits, from, to, this.#latest.useful_moves, this.#hasCalled()) : null;
  }

  /**
   * Queues the player's command for the host. A legal play or move appears in `view` at once. An
   * illegal command is still sent, and the host's answer says what is wrong with it.
   * @param {GivenCommand} given One of `legalCommands()`, or a resignation.
   * @param {GiveOptions} [options]
   * @returns {News} The motions of a play or move that is shown at once.
   * @throws {Error} If that is not a command, or the client has not received an update yet.
   */
  give(given, { seenVersion } = {}) {
    const view = this.#view;
    if (!view) throw new Error("there is no view yet: wait for the host's first update");
    const command = requireCommand(given, view.seat);
    if (seenVersion !== undefined && !Number.isSafeInteger(seenVersion)) throw new TypeError("seenVersion must be an integer");
    const id = ++this.#sequence;
    /** @type {wire.CommandMessage} */
    const message = {
      type: "command",
      id,
      seen_version: seenVersion ?? view.version,
      command,
      key: this.#key,
      sequence: id,
      match_key: this.#welcome?.match_key,
    };
    const isPredicted = movesACard(command) && includes(this.legalCommands(), command);
    this.#pending.set(id, { message, predictedInRound: isPredicted ? view.table.round : null });
    this.#outgoing.push(message);
    const predicted = this.#predicted;
    this.#predict();
    return { ...noNews(), motions: stillToShow(predicted, this.#predicted) };
  }

  /**
   * Returns the messages to send to the host, in order, and clears the queue. Serialise each with
   * `JSON.stringify`. If sending fails, discard them and reconnect: commands are then sent again.
   * @returns {wire.ClientMessage[]}
   */
  outgoing() {
    return this.#outgoing.splice(0);
  }

  /**
   * Handles a message from the host, and returns what has changed. A duplicate or stale message
   * does no lasting harm, and one with an unknown `type` is ignored. Messages are not validated.
   * @param {string | object} message JSON text, or the parsed object.
   * @param {number} now The current time in seconds, on any clock.
   * @returns {News}
   */
  receive(message, now) {
    requireTime(now);
    /** @type {wire.HostMessage} */
    const parsed = typeof message === "string" ? JSON.parse(message) : message;
    this.#lastMessageAt = now;
    const before = this.#confirmed;
    const predicted = this.#predicted;
    if (parsed.type === "beat") {
      // Retry the pending commands too, in case an open connection lost one.
      this.#outgoing.push({ type: "beat" }, ...this.#retries());
    } else if (parsed.type === "error") {
      return this.#withMotions(this.#applyError(parsed), before, predicted);
    } else if (parsed.type === "update" && this.#isFollowing(parsed)) {
      const events = this.#applyUpdate(parsed, now);
      const news = { ...this.#applyAnswer(parsed.reply, parsed.reply?.refusal ?? null), events };
      return parsed.match_key === undefined ? this.#withMotions(news, before, predicted) : { ...news, redraw: true };
    }
    return noNews();
  }

  #hasCalled() {
    const view = this.#view;
    if (!view?.seat || view.table.phase !== "spit") return false;
    const isSent = this.unanswered.some(({ type }) => type === "spit");
    return view.table.called[seatIndex(view.seat)] || isSent || this.#latest?.flip_in !== null;
  }

  /**
   * Adds what leads on from a confirmed view, and the motions that were predicted on it.
   * @param {News} news
   * @param {wire.View | null} before
   * @param {Motion[]} predicted
   * @returns {News}
   */
  #withMotions(news, before, predicted) {
    const { events } = news;
    const after = this.#confirmed;
    if (!before || before.version + events.length !== after?.version) return { ...news, redraw: after !== null };
    const motions = stillToShow(predicted, [...motionsOf(events, before.table.centre), ...this.#predicted]);
    return { ...news, motions, redraw: events.some(({ type }) => type === "dealt"), roundEnd: roundEndOf(before, events) };
  }

  /**
   * Returns whether an update continues the client's stream, or begins one that it takes.
   * @param {wire.Update} update
   */
  #isFollowing(update) {
    if (this.#onlySeat !== null && update.seat !== this.#onlySeat) return false;
    // A late welcome from an old connection is taken too, since it looks like any other. The hello
    // that answers it names its stream, and the current host then sends a new welcome.
    if (update.match_key !== undefined || !this.#latest) return true;
    return update.stream_key === this.#latest.stream_key && update.seat === this.#latest.seat;
  }

  /**
   * Updates the confirmed view, and returns the events that are new.
   * @param {wire.Update} update
   * @param {number} now
   */
  #applyUpdate(update, now) {
    const before = this.#confirmed;
    const latest = this.#latest;
    const isWelcome = update.match_key !== undefined;
    const step = update.number - (latest?.number ?? 0);
    if (isWelcome) {
      // This may be a late welcome from an old match, so the commands are kept for now.
      this.#setAside.set(this.#welcome?.match_key, this.#pending);
      this.#pending = this.#setAside.get(update.match_key) ?? new Map();
      this.#welcome = update;
      this.#outgoing = [this.#hello(update.stream_key ?? ""), ...this.#retries()];
    } else if (step < 0) {
      return [];
    } else {
      this.#setAside.clear();
    }
    // No stream has an empty key, so the host answers this with a new welcome.
    if (!update.view || (latest && !isWelcome && step > 1)) this.#outgoing.push(this.#hello(""));
    if (!update.view) return [];
    this.#confirmed = update.view;
    // An update with the same number has no new status, and a duplicate's times are out of date.
    if (!latest || latest.match_key !== undefined || isWelcome || step > 0) {
      this.#latest = update;
      this.#latestAt = now;
    }
    return !before || update.view.version > before.version ? update.events : [];
  }

  /**
   * @param {wire.Error} error
   * @returns {News}
   */
  #applyError(error) {
    const isFromOldConnection =
      this.#latest && error.stream_key !== undefined && error.stream_key !== this.#latest.stream_key;
    if (isFromOldConnection) return noNews();
    // After `no_match` the command stays pending, to be sent again when the connection joins.
    if (typeof error.id !== "number" || error.code === "no_match") return { ...noNews(), refusal: error };
    return this.#applyAnswer({ id: error.id, key: error.key }, error);
  }

  /**
   * Removes the answered command, if any, and predicts the remaining ones again.
   * @param {{ id: number, key?: string | null } | null} answer
   * @param {News["refusal"]} refusal
   * @returns {News}
   */
  #applyAnswer(answer, refusal) {
    const done = answer?.key === this.#key && this.#pending.get(answer.id);
    if (!done) return { ...noNews(), takenBack: this.#predict() };
    const { id, command } = done.message;
    this.#pending.delete(id);
    const undone = refusal && this.#isUndone(done) ? [command] : [];
    return { ...noNews(), takenBack: [...undone, ...this.#predict()], answered: command, refusal };
  }

  /** Applies the pending commands to the confirmed view, and returns those that are undone. */
  #predict() {
    let view = this.#confirmed;
    /** @type {wire.Command[]} */
    const takenBack = [];
    this.#predicted = [];
    for (const each of this.#pending.values()) {
      const { command } = each.message;
      const isShown = each.predictedInRound === view?.table.round;
      const after = view && isShown && this.#welcome && predict(view, command, this.#welcome);
      if (after) {
        view = after.view;
        this.#predicted.push(...after.motions);
      } else if (this.#isUndone(each)) {
        each.predictedInRound = null;
        takenBack.push(command);
      }
    }
    this.#view = view;
    return takenBack;
  }

  /**
   * Returns whether a command was predicted, yet the confirmed view has not moved its card. It is
   * not enough that the command is now illegal: it may have been applied, with its answer to come.
   * @param {Pending} pending
   */
  #isUndone({ message: { command }, predictedInRound }) {
    const table = this.#confirmed?.table;
    if (predictedInRound !== table?.round || !movesACard(command)) return false;
    const to = command.type === "move" ? command.to : null;
    return table.sides[seatIndex(command.seat)].piles.some(({ up }, pile) => pile !== to && up.includes(command.card));
  }

  #retries() {
    return [...this.#pending.values()].map((each) => each.message);
  }

  /**
   * @param {string} streamKey
   * @returns {wire.Hello}
   */
  #hello(streamKey) {
    const silence = this.#silence ?? undefined;
    return { type: "hello", events_only: false, silence, stream_key: streamKey };
  }

  /** @param {number | null | undefined} seconds */
  #localTime(seconds) {
    return typeof seconds === "number" ? this.#latestAt + seconds : null;
  }
}

/** @param {number} now */
function requireTime(now) {
  if (!Number.isFinite(now)) throw new TypeError("now must be a finite number of seconds");
  return now;
}
