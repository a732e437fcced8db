// Replays recorded calls on the JavaScript client, and prints what it shows after each.
// Usage: node replay.js PACKAGE_FOLDER, with one recording on each line of standard input.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { Client, places } = await import(pathToFileURL(`${process.argv[2]}/index.js`));

function replay({ key: pythonKey, silence, calls }) {
  const client = new Client({ silence });
  let ownKey = pythonKey; // Each client makes its own key, and the host's answers must echo that.

  return calls.map(([method, ...args]) => {
    if (method === "receive") args[0] = args[0].replaceAll(pythonKey, ownKey);
    const result = client[method](...args) ?? null;
    if (method === "outgoing") ownKey = result.find((message) => message.key)?.key ?? ownKey;
    if (result?.roundEnd) {
      const { sides, centre, phase, round, scores, last_round: last } = result.roundEnd.table;
      result.roundEnd = [result.roundEnd.version, sides, centre, phase, round, scores, last];
    }
    const shown = {
      result,
      view: client.view,
      confirmedVersion: client.confirmed?.version ?? null,
      legalCommands: client.legalCommands(),
      unanswered: client.unanswered,
      roundSummary: client.roundSummary,
      status: client.status,
      inEndgame: [client.inEndgame("A"), client.inEndgame("B")],
      places: method === "give" ? places(client.view).map(({ cards, ...place }) => [place, cards]) : null,
      times: [client.countdownEnds, client.forfeitAt("A"), client.forfeitAt("B")],
      hints: client.hints(),
    };
    return JSON.parse(JSON.stringify(shown).replaceAll(ownKey, pythonKey));
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(replay(JSON.parse(line))));
}
