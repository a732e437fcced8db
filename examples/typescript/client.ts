// A minimal typed client for a server that runs a spitcore `Host`. It always sends the first legal
// command in its view, so it contains no rules. The `check` script in this folder generates
// spitcore.d.ts from the JSON Schema, and compiles this file against it.

import type { Card, ClientMessage, Command, HostMessage, Refusal, Rules, View } from "./spitcore";

export function play(address: string, log: (text: string) => void): void {
  const socket = new WebSocket(address);
  const send = (message: ClientMessage) => socket.send(JSON.stringify(message));
  let lastCommandId = 0;
  let isAwaitingReply = false;

  function act(view: View) {
    const command: Command | undefined = view.legal_commands.at(0);
    if (view.table.outcome) log(`${view.table.outcome.winner} wins: ${view.table.outcome.reason}`);
    if (!command || isAwaitingReply) return;
    isAwaitingReply = true;
    send({ type: "command", id: ++lastCommandId, seen_version: view.version, command });
  }

  socket.onopen = () => send({ type: "hello", facts: true });
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const message: HostMessage = JSON.parse(data);
    switch (message.type) {
      case "update":
        if (message.reply) isAwaitingReply = false;
        if (message.reply?.refusal) log(explainRefusal(message.reply.refusal));
        if (message.view && !message.waiting && !message.paused) act(message.view);
        return;
      case "error":
        isAwaitingReply = false;
        return log(message.message);
      case "beat":
        return send(message);
      default:
        message satisfies never;
    }
  };
}

function explainRefusal({ code, message, facts }: Refusal): string {
  return code === "does_not_fit" && facts?.ranks ? `Try ${facts.ranks.join(" or ")}` : message;
}

// These lines check that the types reject values that the server would reject.
// @ts-expect-error
"1h" satisfies Card;
// @ts-expect-error
({ type: "play", seat: "A", card: "7h" }) satisfies Command;
// @ts-expect-error
({ type: "rules", name: "classic", hand_size: 5 }) satisfies Rules;
({ type: "rules", name: "speed", hand_size: 5 }) satisfies Rules;
