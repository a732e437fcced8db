// Writes each JavaScript sample in the docs to a folder, for tools/js/check to type-check.
// Usage: node extract_samples.js DOCS_FOLDER OUT_FOLDER

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const [docs, out] = process.argv.slice(2);
let count = 0;
for (const page of readdirSync(docs, { recursive: true }).filter((name) => name.endsWith(".md"))) {
  const text = readFileSync(join(docs, page), "utf8");
  for (const [, code, script] of text.matchAll(/```js\n(.*?)```|<script type="module">(.*?)<\/script>/gs)) {
    const sample = (code ?? script).replace(/"[^"]*js\/index\.js"/, '"spitcore"');
    writeFileSync(join(out, `${basename(page, ".md")}_${++count}.mjs`), sample);
  }
}
