// Every figure is a ratio within one run, a size or a score. Exits with 1 if a target is missed.

import { globSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { codeMap } from "./code/code-map.ts";
import { functions } from "./code/functions.ts";
import { large } from "./code/large.ts";
import { refs } from "./code/refs.ts";
import { scale } from "./code/scale.ts";
import { daemon } from "./daemon.ts";
import { dashboard } from "./dashboard.ts";
import { everything } from "./everything/everything.ts";
import { firstRun, longConversation } from "./first-run.ts";
import { fitRecall } from "./fit/recall.ts";
import { fitRelated } from "./fit/related.ts";
import { fitFunctions, fitSearch } from "./fit/search.ts";
import { handoff } from "./handoff.ts";
import { lines } from "./lines.ts";
import { memory } from "./memory.ts";
import { cueSpeed } from "./notes/cues.ts";
import { staleness } from "./notes/staleness.ts";
import { otherClients } from "./other-clients.ts";
import { recallQuality } from "./recall/quality.ts";
import { recallSpeed } from "./recall/speed.ts";
import { remote } from "./remote.ts";
import { failures } from "./replay/failures.ts";
import { promptSpeed } from "./replay/prompt-speed.ts";
import { replay } from "./replay/replay.ts";
import { rules } from "./replay/rules.ts";
import { why } from "./replay/why.ts";
import { speed } from "./speed.ts";
import { tenfold } from "./tenfold.ts";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { against: text, data: text, only: text, every: text, out: text, seed: text },
});
const [against, data, out] = [values.against, values.data, values.out].map(
  (path) => path && resolve(process.env.INIT_CWD ?? ".", path),
);

type Part = (name: string) => Promise<void> | void;

/** A part that needs public data. `--data` is its folder, or one that has it under the name `set`. */
const withData =
  (set: string, marker: string, run: (folder: string) => Promise<void> | void): Part =>
  (name) => {
    const folder = data && [join(data, set), data].find((it) => globSync(marker, { cwd: it }).length > 0);
    if (folder) return run(folder);
    console.error(`The ${name} part was not run: --data must name the folder with ${marker}.`);
    if (positionals.includes(name)) process.exitCode = 2;
  };

const PARTS: Record<string, Part> = {
  everything: withData("everything", "*/.git", (folder) => everything(folder, values)),
  speed,
  clients: otherClients,
  memory,
  "first-run": withData("replay", "projects.json", (folder) => firstRun(folder, { ...values, against })),
  "long-conversation": longConversation,
  tenfold,
  remote,
  lines,
  search: withData("search", "corpora.json", codeMap),
  refs: withData("refs", "*/.git", (folder) => refs(folder, values)),
  functions: withData("functions", "*/.git", functions),
  scale,
  large: withData("large", "spring-framework/.git", (folder) => large(folder, values)),
  staleness,
  cues: cueSpeed,
  recall: withData("recall", "docs.jsonl", recallQuality),
  "recall-speed": recallSpeed,
  handoff: withData("handoff", "*.expect.json", handoff),
  replay: withData("replay", "projects.json", (folder) => replay(folder, { ...values, out })),
  failures: withData("replay", "projects.json", (folder) => failures(folder, values)),
  prompts: withData("replay", "projects.json", (folder) => promptSpeed(folder, values)),
  why: withData("replay", "projects.json", (folder) => why(folder, { ...values, out })),
  rules: withData("replay", "projects.json", (folder) => rules(folder, values)),
  daemon,
  dashboard,
};

/** These have no targets, and run only when they are named. */
const FITS: Record<string, Part> = {
  "fit-search": withData("search", "corpora.json", (folder) => fitSearch(folder, values.only)),
  "fit-functions": withData("functions", "*/.git", (folder) => fitFunctions(folder, values.only)),
  "fit-recall": withData("recall", "docs.jsonl", (folder) => fitRecall(folder, values.only)),
  "fit-related": withData("replay", "projects.json", (folder) => fitRelated(folder, values)),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const all = { ...PARTS, ...FITS };
  const part = all[name];
  if (!part) throw new Error(`There is no part called ${name}. Choose from ${Object.keys(all).join(", ")}.`);
  await part(name);
}
