// The JavaScript client for a spitcore host. This is the package's only entry point.

export { Client } from "./client.js";
export { connect } from "./connection.js";
export { openLobby } from "./lobby.js";
export { places, seatIndex } from "./places.js";

/** @typedef {import("./client.js").ClientOptions} ClientOptions */
/** @typedef {import("./client.js").GivenCommand} GivenCommand */
/** @typedef {import("./client.js").GiveOptions} GiveOptions */
/** @typedef {import("./client.js").News} News */
/** @typedef {import("./client.js").RoundSummary} RoundSummary */
/** @typedef {import("./client.js").Status} Status */
/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./connection.js").ConnectOptions} ConnectOptions */
/** @typedef {import("./connection.js").State} State */
/** @typedef {import("./lobby.js").Captions} Captions */
/** @typedef {import("./lobby.js").Description} Description */
/** @typedef {import("./lobby.js").Lobby} Lobby */
/** @typedef {import("./lobby.js").LobbyOptions} LobbyOptions */
/** @typedef {import("./lobby.js").LobbyState} LobbyState */
/** @typedef {import("./lobby.js").Match} Match */
/** @typedef {import("./lobby.js").Menu} Menu */
/** @typedef {import("./motions.js").Motion} Motion */
/** @typedef {import("./places.js").Place} Place */

// The JSON values, under the names that they have in Python.
/** @typedef {import("./wire.js").Card} Card */
/** @typedef {import("./wire.js").ClientMessage} ClientMessage */
/** @typedef {import("./wire.js").Command} Command */
/** @typedef {import("./wire.js").Facts} Facts */
/** @typedef {import("./wire.js").HostMessage} HostMessage */
/** @typedef {import("./wire.js").HouseRule} HouseRule */
/** @typedef {import("./wire.js").Move} Move */
/** @typedef {import("./wire.js").Outcome} Outcome */
/** @typedef {import("./wire.js").Phase} Phase */
/** @typedef {import("./wire.js").Pile} Pile */
/** @typedef {import("./wire.js").Play} Play */
/** @typedef {import("./wire.js").Refusal} Refusal */
/** @typedef {import("./wire.js").RefusalCode} RefusalCode */
/** @typedef {import("./wire.js").Error} Rejection */
/** @typedef {import("./wire.js").Resign} Resign */
/** @typedef {import("./wire.js").RoundResult} RoundResult */
/** @typedef {import("./wire.js").Rules} Rules */
/** @typedef {import("./wire.js").RuleSet} RuleSet */
/** @typedef {import("./wire.js").Seat} Seat */
/** @typedef {import("./wire.js").SeenCard} SeenCard */
/** @typedef {import("./wire.js").Event} SeenEvent */
/** @typedef {import("./wire.js").Side} Side */
/** @typedef {import("./wire.js").Slap} Slap */
/** @typedef {import("./wire.js").Spit} Spit */
/** @typedef {import("./wire.js").Table} Table */
/** @typedef {import("./wire.js").Traits} Traits */
/** @typedef {import("./wire.js").Update} Update */
/** @typedef {import("./wire.js").View} View */

// The events, which are the members of `SeenEvent`.
/** @typedef {import("./wire.js").Blocked} Blocked */
/** @typedef {import("./wire.js").Called} Called */
/** @typedef {import("./wire.js").Collected} Collected */
/** @typedef {import("./wire.js").Dealt} Dealt */
/** @typedef {import("./wire.js").Drawn} Drawn */
/** @typedef {import("./wire.js").Flipped} Flipped */
/** @typedef {import("./wire.js").MatchEnded} MatchEnded */
/** @typedef {import("./wire.js").MatchStarted} MatchStarted */
/** @typedef {import("./wire.js").Moved} Moved */
/** @typedef {import("./wire.js").PickedUp} PickedUp */
/** @typedef {import("./wire.js").Played} Played */
/** @typedef {import("./wire.js").PlayOpened} PlayOpened */
/** @typedef {import("./wire.js").Refilled} Refilled */
/** @typedef {import("./wire.js").Reshuffled} Reshuffled */
/** @typedef {import("./wire.js").Resigned} Resigned */
/** @typedef {import("./wire.js").Revealed} Revealed */
/** @typedef {import("./wire.js").RoundEnded} RoundEnded */
/** @typedef {import("./wire.js").Slapped} Slapped */
