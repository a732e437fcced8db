// `connect` on a fake WebSocket and a fake clock, and the checks on the client's arguments.
// test_package.py runs this file, and passes a real host's welcome in the variable WELCOME.

import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Client, connect, openLobby, seatIndex } from "../../src/spitcore/js/index.js";

const welcome = JSON.parse(process.env.WELCOME);
const play = { type: "play", seat: "A", card: "6c", centre: 0 };

function setUp(context, options = {}) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(Math, "random", () => 0);
  context.after(() => delete setUp.refuse);
  const sockets = [];
  class FakeSocket {
    sent = [];
    constructor(url) {
      setUp.refuse?.();
      this.url = url;
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.isClosed = true;
    }
    deliver(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
    get types() {
      return this.sent.map((message) => message.type);
    }
  }
  const callbacks = { onChange: mock.fn(), onMessage: mock.fn(), onOpen: mock.fn(), onClose: mock.fn() };
  const connection = connect("https://example.test/m", { WebSocket: FakeSocket, ...callbacks, ...options });
  context.mock.timers.tick(1);
  const join = () => {
    sockets.at(-1).onopen();
    sockets.at(-1).deliver(welcome);
    return sockets.at(-1);
  };
  return { connection, sockets, join, wait: (seconds) => context.mock.timers.tick(seconds * 1000), ...callbacks };
}

test("it says hello on joining, and answers a heartbeat without a redraw", (context) => {
  const { join, onChange } = setUp(context);
  const socket = join();
  socket.deliver({ type: "beat" });
  assert.deepEqual([socket.url, socket.types, socket.sent[0].silence], ["wss://example.test/m", ["hello", "beat"], 6]);
  assert.equal(onChange.mock.callCount(), 2);
});

test("a command given while the socket is down is shown at once and sent after the welcome", (context) => {
  const { connection, sockets, join, wait } = setUp(context);
  join().onclose();
  connection.give(play);
  assert.deepEqual([connection.connected, connection.client.view.table.centre[0].at(-1)], [false, "6c"]);
  wait(0.25);
  sockets[1].onopen();
  assert.deepEqual(sockets[1].sent, []);
  sockets[1].deliver(welcome);
  assert.deepEqual([sockets[1].types, sockets[1].sent[1].command], [["hello", "command"], play]);
});

test("retries back off to three seconds, until a socket has lasted", (context) => {
  const { sockets, join, wait } = setUp(context);
  for (const seconds of [0.25, 0.5, 1, 2, 3, 3]) {
    const count = sockets.length;
    join().deliver({ type: "menu" });
    sockets.at(-1).deliver({ type: "error", code: "full", message: "" });
    sockets.at(-1).onerror();
    sockets.at(-1).onclose();
    wait(seconds - 0.01);
    assert.equal(sockets.length, count);
    wait(0.01);
    assert.equal(sockets.length, count + 1);
  }
  join();
  wait(5);
  sockets.at(-1).onclose();
  wait(0.25);
  assert.equal(sockets.length, 8);
});

test("a socket that never opens, or falls silent in a match, is replaced", (context) => {
  const { connection, sockets, join, wait } = setUp(context, { silence: 2 });
  wait(2);
  wait(0.25);
  const socket = join();
  wait(1.5);
  socket.deliver({ type: "beat" });
  wait(1.5);
  assert.equal(connection.connected, true);
  wait(0.5);
  assert.deepEqual([connection.connected, ...sockets.map((each) => each.isClosed)], [false, true, true]);
});

test("an application's messages share the socket", (context) => {
  const { connection, sockets, join, wait, onMessage, onOpen } = setUp(context);
  assert.equal(connection.send({ type: "early" }), false);
  const socket = join();
  socket.deliver({ type: "chat" });
  assert.equal(connection.send({ type: "leave" }), true);
  connection.forgetMatch();
  socket.deliver({ ...welcome, match_key: undefined });
  wait(1);
  assert.deepEqual([sockets.length, socket.types, connection.state], [1, ["hello", "leave"], null]);
  assert.deepEqual([onOpen.mock.callCount(), onMessage.mock.calls[0].arguments[0]], [1, { type: "chat" }]);
});

test("close is final, even from a callback", (context) => {
  const onChange = mock.fn((_, connection) => connection.close());
  const { connection, sockets, wait } = setUp(context, { onChange });
  sockets[0].onerror();
  wait(100);
  assert.deepEqual([sockets.length, onChange.mock.callCount()], [1, 1]);
  assert.throws(() => connection.give(play), /the connection has been closed/);
});

test("closing at once makes no socket", (context) => {
  const { sockets, wait } = setUp(context);
  connect("ws://example.test", { WebSocket: sockets[0].constructor }).close();
  wait(100);
  assert.equal(sockets.length, 1);
});

test("the state is replaced on each change, and an earlier one stays as it was", (context) => {
  const { connection, join } = setUp(context);
  assert.equal(connection.state, null);
  const socket = join();
  const before = connection.state;
  const copy = structuredClone(before);
  socket.deliver({ type: "beat" });
  assert.equal(connection.state, before);
  connection.give(play);
  assert.deepEqual([before, connection.state.unanswered], [copy, [play]]);
  assert.deepEqual([before.matchKey, before.legalCommands[0], before.connected], [welcome.match_key, play, true]);
  assert.equal(before.view.table.sides[seatIndex("B")].piles[0].up[0], "6d");
});

test("a command with no seat is for the client's own", (context) => {
  const { connection, join } = setUp(context);
  const socket = join();
  connection.give({ type: "resign" });
  assert.deepEqual(socket.sent.at(-1).command, { type: "resign", seat: "A" });
});

test("with no silence there is no heartbeat and no timeout", (context) => {
  const { sockets, join, wait } = setUp(context, { silence: null });
  wait(100);
  assert.equal("silence" in join().sent[0], false);
  wait(100);
  assert.equal(sockets.length, 1);
});

test("a mistake is named", () => {
  assert.throws(() => new Client({ seat: 0 }), /seat must be "A", "B" or null/);
  assert.throws(() => new Client({ silence: 6000 }), /silence must be from 1 to 3,600 seconds/);
  assert.throws(() => new Client().give(play), /there is no view yet/);
  const spectator = new Client();
  spectator.receive({ ...welcome, view: { ...welcome.view, seat: null } }, 0);
  assert.throws(() => spectator.give({ type: "resign" }), /a spectator has no seat/);
  assert.throws(() => new Client().receive(welcome), /now must be a finite number/);
});

test("a client for one seat ignores the other's updates", () => {
  const client = new Client({ seat: "B" });
  client.receive(welcome, 0);
  assert.equal(client.view, null);
});

test("a move that uses up the spit cards before the flip leaves calls that name a card", () => {
  const { welcome: japanese, move, legal } = JSON.parse(process.env.LAST_SPIT_CARD);
  const client = new Client();
  client.receive(japanese, 0);
  client.give(move);
  assert.deepEqual(client.legalCommands(), legal);
});

test("anything but a command throws and queues nothing", (context) => {
  const { connection, join } = setUp(context);
  const socket = join();
  const click = { type: "click" };
  click.target = click;
  for (const given of [click, undefined, "play", { type: "constructor" }, { ...play, centre: 1n }, { ...play, card: "x".repeat(2000) }]) {
    assert.throws(() => connection.give(given), /takes a command|needs a valid/);
  }
  assert.throws(() => connection.give(play, { seenVersion: "1" }), /seenVersion must be an integer/);
  connection.give({ ...play, event: click }, { seenVersion: 0 });
  assert.deepEqual(socket.sent.slice(1).map((each) => [each.command, each.seen_version]), [[play, 0]]);
});

test("a refusal that a retry cannot cure stops it, and the state says why", (context) => {
  const { connection, sockets, join, wait, onClose } = setUp(context);
  const error = { type: "error", code: "bad_token", message: "No" };
  join().deliver(error);
  sockets[0].onclose();
  wait(100);
  assert.deepEqual([sockets.length, connection.error, connection.state.error, connection.state.connected], [1, error, error, false]);
  assert.deepEqual(onClose.mock.calls.map((call) => call.arguments[0]), [error]);
});

test("it keeps trying if the constructor throws on a retry", (context) => {
  const { connection, sockets, join, wait } = setUp(context);
  join().onclose();
  setUp.refuse = () => assert.fail(new DOMException("", "SecurityError"));
  for (let i = 0; i < 10; i++) wait(3);
  delete setUp.refuse;
  wait(3);
  assert.deepEqual([sockets.length, join() && connection.connected], [2, true]);
});

test("an address that can never work is reported", (context) => {
  setUp.refuse = () => assert.fail(new DOMException("Use wss", "SecurityError"));
  const { connection, onClose } = setUp(context);
  assert.deepEqual([connection.error.code, onClose.mock.calls[0].arguments[0].message], ["bad_address", "Use wss"]);
  assert.throws(() => connect("ftp://example.test", { WebSocket: Object }), /not the address of a WebSocket/);
});

test("a frame that is not JSON is ignored, and an error in a callback is only reported", (context) => {
  const report = context.mock.method(console, "error", () => {});
  const fail = () => assert.fail("mine");
  const { connection, join } = setUp(context, { onOpen: fail, onChange: fail, onMessage: fail });
  const socket = join();
  socket.onmessage({ data: "pong" });
  socket.deliver({ type: "chat" });
  socket.deliver({ type: "beat" });
  assert.deepEqual([report.mock.callCount(), socket.types, connection.state.connected], [4, ["hello", "beat"], true]);
});

test("outside a match, any answer to a hello keeps the socket, and none replaces it", (context) => {
  const { connection, sockets, wait, onChange } = setUp(context);
  sockets[0].onopen();
  for (const answer of [{ type: "error", code: "no_match", message: "" }, { type: "beat" }]) {
    wait(3);
    sockets[0].deliver(answer);
  }
  assert.deepEqual([sockets[0].types, onChange.mock.callCount()], [["hello", "hello", "beat"], 1]);
  wait(6);
  assert.equal(connection.connected, false);
});

test("a subscriber gets the state at once, after each change and on closing", (context) => {
  const { connection, join } = setUp(context);
  const { subscribe } = connection;
  const [seen, early] = [[], []];
  subscribe((state) => seen.push(state?.connected));
  subscribe((state) => early.push(state))();
  join();
  connection.close();
  assert.deepEqual([seen, early], [[undefined, undefined, true, false], [null]]);
});

for (const code of ["store_failed", "full"]) test(`a seated player joins again, after a wait, on ${code}`, (context) => {
  const { sockets, wait } = setUp(context);
  const lobby = openLobby("ws://example.test", { WebSocket: sockets[0].constructor });
  lobby.join("#match=m");
  wait(0.001);
  sockets[1].onopen();
  sockets[1].deliver({ type: "menu" });
  sockets[1].deliver({ type: "joined", match: "m", seat: "A", token: "t" });
  sockets[1].deliver({ type: "error", code, message: "" });
  wait(1);
  assert.deepEqual([sockets[1].types, lobby.state.isJoining], [["join"], true]);
  wait(0.5);
  assert.deepEqual(sockets[1].types, ["join", "join"]);
});
