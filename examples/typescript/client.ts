// A client for any server that runs a Host. It plays whatever is legal, and holds no rule.
// `check` makes spitcore.d.ts from the schema, and compiles this against it.

import type { Card, ClientMessage, Command, HostMessage, Refusal, Rules, View } from "./spitcore";

export function play(address: string, tell: (text: string) => void): void {
  const socket = new WebSocket(address);
  const send = (message: ClientMessage) => socket.send(JSON.stringify(message));
  let sent = 0;
  let isAwaitingAnswer = false;

  function act(view: View) {
    const command: Command | undefined = view.legal_commands.at(0);
    if (view.table.outcome) tell(`${view.table.outcome.winner} wins: ${view.table.outcome.reason}`);
    if (!command || isAwaitingAnswer) return;
    isAwaitingAnswer = true;
    send({ type: "command", id: ++sent, seen_version: view.version, command });
  }

  socket.onopen = () => send({ type: "hello", facts: true });
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const message: HostMessage = JSON.parse(data);
    switch (message.type) {
      case "update":
        if (message.reply) isAwaitingAnswer = false;
        if (message.reply?.refusal) tell(why(message.reply.refusal));
        if (message.view && !message.waiting && !message.paused) act(message.view);
        return;
      case "error":
        isAwaitingAnswer = false;
        return tell(message.message);
      case "beat":
        return send(message);
      default:
        message satisfies never;
    }
  };
}

function why({ code, message, facts }: Refusal): string {
  return code === "does_not_fit" && facts?.ranks ? `Try ${facts.ranks.join(" or ")}` : message;
}

// What the server would refuse does not compile either.
// @ts-expect-error
"1h" satisfies Card;
// @ts-expect-error
({ type: "play", seat: "A", card: "7h" }) satisfies Command;
// @ts-expect-error
({ type: "rules", name: "classic", hand_size: 5 }) satisfies Rules;
({ type: "rules", name: "speed", hand_size: 5 }) satisfies Rules;
