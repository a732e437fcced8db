// `openLobby` against a real server. test_package.py passes its address in the variable ADDRESS,
// and the folder in which the package and `ws` are installed in FOLDER.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { openLobby } from "../../src/spitcore/js/index.js";

const { WebSocket } = createRequire(`${process.env.FOLDER}/`)("ws");
const rules = { type: "rules", name: "speed" };

function visit(context, options = {}) {
  const sockets = [];
  class Recorded extends WebSocket {
    constructor(url) {
      super(url);
      sockets.push(this);
    }
  }
  const lobby = openLobby(process.env.ADDRESS, { WebSocket: Recorded, ...options });
  context.after(() => lobby.close());
  lobby.until = (isWanted) =>
    new Promise((resolve) => lobby.subscribe((state) => isWanted(state) && resolve(state)));
  lobby.inMatch = async (isWanted = () => true) => (await lobby.until(({ match }) => match && isWanted(match))).match;
  lobby.sockets = sockets;
  return lobby;
}

async function pair(context) {
  const [ann, bo] = [visit(context, { name: "Ann" }), visit(context, { name: "Bo" })];
  ann.create(rules);
  bo.join((await ann.inMatch()).invitation);
  await Promise.all([ann, bo].map((each) => each.inMatch(({ latest }) => !latest.waiting)));
  return [ann, bo];
}

test("an invitation seats a friend once, and a later visitor is told why they only watch", async (context) => {
  const codes = [];
  const [ann, bo] = [visit(context, { name: "Ann" }), visit(context, { confirmInvitations: true })];
  const late = visit(context, { onChange: ({ refusal }) => refusal && codes.push(refusal.code) });
  ann.create(rules);
  const { invitation, link, id } = await ann.inMatch();
  bo.join(invitation);
  const preview = await bo.inMatch();
  assert.deepEqual([preview.isInvited, preview.view.seat, preview.captions.names[0]], [true, null, "Ann"]);
  bo.accept();
  assert.equal((await bo.inMatch()).view.seat, "B");
  await ann.inMatch((match) => match.invitation === null);
  late.join(invitation);
  assert.deepEqual([(await late.inMatch()).view.seat, codes, link], [null, ["bad_token"], `#match=${id}&seat=A`]);
  assert.equal(late.state.error.code, "bad_token");
});

test("a reconnect keeps the seat, a command and an offer of a rematch", async (context) => {
  const [ann, bo] = await pair(context);
  const { id } = ann.state.match;
  ann.sockets[0].terminate();
  await ann.until(({ connected }) => !connected);
  assert.deepEqual([ann.pause(), ann.leave()], [false, false]);
  ann.give({ type: "resign" });
  await Promise.all([ann, bo].map((each) => each.inMatch(({ captions }) => captions.outcome)));
  bo.rematch();
  bo.sockets[0].terminate();
  await bo.until(({ connected }) => !connected);
  const seen = new Set();
  ann.subscribe(({ match }) => seen.add(match?.id));
  ann.rematch();
  const next = await Promise.all([ann, bo].map((each) => each.inMatch((match) => match.id !== id)));
  assert.deepEqual(next.map(({ view }) => [view.seat, view.version]), [["A", 1], ["B", 1]]);
  assert.deepEqual([...seen], [id, next[0].id]);
});

test("a match against a bot pauses and resumes", async (context) => {
  const lobby = visit(context);
  lobby.create(rules, "easy");
  assert.deepEqual([(await lobby.inMatch()).bot, lobby.pause()], ["easy", true]);
  await lobby.inMatch(({ latest }) => latest.paused);
  lobby.resume();
  await lobby.inMatch(({ latest }) => !latest.paused);
});

test("leaving deletes an unused invitation, and its visitor is told", async (context) => {
  const [ann, bo] = [visit(context), visit(context)];
  ann.create(rules);
  bo.join((await ann.inMatch()).spectatorLink);
  await bo.inMatch();
  assert.deepEqual([ann.leave(), ann.state.match], [true, null]);
  const { match, isJoining, error, connected } = await bo.until((state) => state.error);
  assert.deepEqual([match, isJoining, error.code, connected], [null, false, "no_such_match", true]);
});

test("invalid rules are described, and cannot be played", async (context) => {
  const lobby = visit(context);
  assert.equal((await lobby.until(({ menu }) => menu)).menu.described[0].name, "classic");
  lobby.describe({ ...rules, hand_size: 11 });
  lobby.create({ ...rules, hand_size: 11 });
  const { description, error } = await lobby.until((state) => state.error);
  assert.deepEqual([description.setting, error.code], ["hand_size", "bad_request"]);
});

test("an idle lobby keeps its socket, and a foreign page is stopped with the reason", async (context) => {
  const lobby = visit(context, { silence: 1 });
  class Foreign extends WebSocket {
    constructor(url) {
      super(url, { origin: "https://elsewhere.example" });
    }
  }
  assert.equal((await visit(context, { WebSocket: Foreign }).until(({ error }) => error)).error.code, "bad_origin");
  await new Promise((resolve) => setTimeout(resolve, 2500));
  assert.deepEqual([lobby.sockets.length, lobby.state.connected], [1, true]);
  lobby.close();
  assert.equal(lobby.state.connected, false);
});
