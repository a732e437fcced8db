// A typed player for a server that runs a spitcore `Host`. It always gives its first hint, so it
// contains no rules. The `check` script in this folder installs the JavaScript client from the
// Python package, and compiles this file against its type declarations.

import { connect } from "spitcore";
import type { Card, Command, ConnectOptions, GivenCommand, News, Rules, RuleSet, Traits } from "spitcore";

// Plays one match. On Node 21 or earlier, pass `{ WebSocket }` from the `ws` package as `options`.
export function play(address: string, log: (text: string) => void, options: ConnectOptions = {}): void {
  connect(address, {
    ...options,
    onChange({ refusal }, connection) {
      const { state } = connection;
      if (refusal) log(explain(refusal));
      if (!state) return;
      const { outcome } = state.view.table;
      const command: Command | undefined = state.hints.at(0);
      if (outcome) {
        log(`${outcome.winner} wins: ${outcome.reason}`);
        connection.close();
      } else if (command && state.unanswered.length === 0) {
        connection.give(command);
      }
    },
  });
}

function explain(refusal: NonNullable<News["refusal"]>): string {
  const ranks = refusal.type === "refusal" && refusal.code === "does_not_fit" && refusal.facts?.ranks;
  return ranks ? `Try ${ranks.join(" or ")}` : refusal.message;
}

// These lines check that the types accept and reject what the server does.
// @ts-expect-error
"1h" satisfies Card;
// @ts-expect-error
({ type: "play", seat: "A", card: "7h" }) satisfies Command;
// @ts-expect-error
({ type: "rules", name: "classic", hand_size: 5 }) satisfies Rules;
({ type: "rules", name: "speed", hand_size: 5 }) satisfies Rules;
({ type: "play", card: "7h", centre: 0 }) satisfies GivenCommand;
export const rulesFor = ({ name }: RuleSet): Rules => ({ type: "rules", name });
export const pointsToWin = (traits: Traits): number => traits.points_to_win;
