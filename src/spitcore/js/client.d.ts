import type { Motion } from "./motions.js";
import type { Place } from "./places.js";
import type * as wire from "./wire.js";
export type ClientOptions = {
    /**
     * The only seat whose updates the client follows. You need this
     * only when two players share one connection. By default the client takes the seat that the host
     * gives it.
     */
    seat?: wire.Seat | null;
    /**
     * The heartbeat timeout in seconds, from 1 to 3,600. By default
     * there are no heartbeats.
     */
    silence?: number | null;
};
export type GivenCommand = Seatless<wire.Spit> | Seatless<wire.Play> | Seatless<wire.Move> | Seatless<wire.Slap> | Seatless<wire.Resign>;
export type Seatless<T> = Omit<T, "seat"> & {
    seat?: wire.Seat;
};
export type GiveOptions = {
    /**
     * The `version` of the view that the player acted on, if that is
     * not the current one. If the command has become illegal since, it is refused as `too_late`.
     */
    seenVersion?: number;
};
export type News = {
    /**
     * The new events, in order. Events from while the client was
     * disconnected are not reported.
     */
    events: wire.Event[];
    /**
     * The client's optimistic plays and moves that were undone,
     * usually because they lost a race.
     */
    takenBack: wire.Command[];
    /**
     * The client's own command that the message answers.
     */
    answered: wire.Command | null;
    /**
     * Why the host refused a command or a message.
     */
    refusal: wire.Refusal | wire.Error | null;
    /**
     * The cards to animate, in order. Unless `redraw` is true, they lead
     * from the previous `view` to the new one.
     */
    motions: Motion[];
    /**
     * Whether motions cannot describe the change: on the first update, a
     * reconnect or a new deal. They then lead only as far as the deal, if there are any.
     */
    redraw: boolean;
    /**
     * The view at the moment when a round ended, if one just has.
     */
    roundEnd: wire.View | null;
};
export type Status = "connecting" | "waiting" | "paused" | "countdown" | "call" | "move_or_call" | "choose_pile" | "choose_card" | "called" | "play" | "move" | "stuck" | "slap_pair" | "slap" | "await_slap" | "watching" | "over";
export type RoundSummary = {
    /**
     * The round's number, winner and points.
     */
    result: wire.RoundResult;
    /**
     * How many cards each seat had left to play.
     */
    unplayed: [number, number];
    /**
     * The seat that slapped, if either has.
     */
    slappedBy: wire.Seat | null;
    /**
     * The seat that took each centre pile.
     */
    takenBy: [wire.Seat | null, wire.Seat | null];
};
export type Pending = {
    message: wire.CommandMessage;
    /**
     * The round in which the player saw it take effect.
     */
    predictedInRound: number | null;
};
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
export declare const noNews: () => News;
/**
 * Follows a match for one player or spectator, from the messages that a host sends. It shows the
 * player's own plays at once, and undoes any that lose a race.
 *
 * It does no I/O. For a WebSocket, use `connect`, which drives a client for you. For any other
 * transport, pass each message to `receive` and each command to `give`, and after either send what
 * `outgoing` returns. Keep the same client when you reconnect, so that no command is lost.
 */
export declare class Client {
    #private;
    /**
     * Creates a client, which has no view until it receives its first update.
     * @param {ClientOptions} [options]
     */
    constructor({ seat, silence }?: ClientOptions);
    /**
     * The view to draw, or `null` until the first update. It is `confirmed` with the unanswered plays
     * and moves applied. A card that they turn up is `null` until the host reveals it. A view is
     * never changed, only replaced.
     */
    get view(): wire.View | null;
    /** The latest view from the host, without optimistic updates, or `null` until the first. */
    get confirmed(): wire.View | null;
    /** The newest update, or `null`. Read it for the match's status, such as `present` or `paused`. */
    get latest(): wire.Update | null;
    /**
     * What the player should do, or is waiting for. A lobby's match has its sentence in `prompt`.
     * @returns {Status}
     */
    get status(): Status;
    /** A string that changes when the client joins another match, or `null` until the first update. */
    get matchKey(): string | null;
    /** Whether the rules have hands, moves, a slap or points, or `null` until the first update. */
    get traits(): wire.Traits | null;
    /**
     * The commands passed to `give` that the host has not answered yet, in order.
     * @returns {wire.Command[]}
     */
    get unanswered(): wire.Command[];
    /**
     * The summary of the last finished round, for a results screen, or `null` until one ends.
     * @returns {RoundSummary | null}
     */
    get roundSummary(): RoundSummary | null;
    /**
     * The time at which the countdown to a flip, or to the end of a pause, finishes. It is on the
     * clock that `receive` is given, and is `null` if no countdown is running.
     */
    get countdownEnds(): number | null;
    /**
     * Returns the time at which a seat will forfeit unless the match makes progress, on the clock
     * that `receive` is given. It is `null` if no clock is running, or if that is a secret.
     * @param {wire.Seat} seat
     */
    forfeitAt(seat: wire.Seat): number | null;
    /**
     * Returns whether a seat has had no spit cards to flip in this round, so that there is one centre
     * pile. A lobby's match explains it in `captions.endgame`.
     * @param {wire.Seat} seat
     */
    inEndgame(seat: wire.Seat): boolean;
    /**
     * Returns whether the heartbeat has timed out, in which case you should reconnect. Poll this from
     * when you first try to connect. It returns true once for each `silence` without a message.
     * @param {number} now The current time in seconds.
     */
    timedOut(now: number): boolean;
    /**
     * Returns the commands to offer the player now. There are none while the match is waiting for a
     * player, paused or counting down, or while the player's own call of "spit" or slap is unanswered.
     * @returns {wire.Command[]}
     */
    legalCommands(): wire.Command[];
    /**
     * Returns `legalCommands()` without the moves that gain nothing. Only the host knows which moves
     * are useful, so there are none while a play or move is being shown optimistically.
     * @returns {wire.Command[]}
     */
    hints(): wire.Command[];
    /**
     * Returns the command that a drag or a tap means, or `null` if it means nothing. The command may
     * be illegal, so that the host can tell the player why.
     * @param {Place | string} source The place that was tapped or where the drag began, or its key.
     * @param {Place | string | null} [target] Where the drag ended. Leave it out for a tap.
     * @returns {wire.Command | null}
     */
    commandFor(source: Place | string, target?: Place | string | null): wire.Command | null;
    /**
     * Queues the player's command for the host. A legal play or move appears in `view` at once. An
     * illegal command is still sent, and the host's answer says what is wrong with it.
     * @param {GivenCommand} given One of `legalCommands()`, or a resignation.
     * @param {GiveOptions} [options]
     * @returns {News} The motions of a play or move that is shown at once.
     * @throws {Error} If that is not a command, or the client has not received an update yet.
     */
    give(given: GivenCommand, { seenVersion }?: GiveOptions): News;
    /**
     * Returns the messages to send to the host, in order, and clears the queue. Serialise each with
     * `JSON.stringify`. If sending fails, discard them and reconnect: commands are then sent again.
     * @returns {wire.ClientMessage[]}
     */
    outgoing(): wire.ClientMessage[];
    /**
     * Handles a message from the host, and returns what has changed. A duplicate or stale message
     * does no lasting harm, and one with an unknown `type` is ignored. Messages are not validated.
     * @param {string | object} message JSON text, or the parsed object.
     * @param {number} now The current time in seconds, on any clock.
     * @returns {News}
     */
    receive(message: string | object, now: number): News;
}
