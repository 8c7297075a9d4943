// Every figure is a ratio within one run, a size or a score. Exits with 1 if a target is missed.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { codeMap } from "./code/code-map.ts";
import { scale } from "./code/scale.ts";
import { daemon } from "./daemon.ts";
import { dashboard } from "./dashboard.ts";
import { lines } from "./lines.ts";
import { memory } from "./memory.ts";
import { cueSpeed } from "./notes/cues.ts";
import { staleness } from "./notes/staleness.ts";
import { recallQuality } from "./recall/quality.ts";
import { recallSpeed } from "./recall/speed.ts";
import { speed } from "./speed.ts";
import { tenfold } from "./tenfold.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { data: { type: "string" } } });
const data = values.data && resolve(process.env.INIT_CWD ?? ".", values.data);

/** A part that needs public data. `--data` is its folder, or one that has a folder of the part's name. */
const withData =
  (name: string, marker: string, run: (folder: string) => Promise<void>) => (): Promise<void> | void => {
    const folder = data && [join(data, name), data].find((it) => existsSync(join(it, marker)));
    if (folder) return run(folder);
    console.error(
      `The ${name} part was not run: --data must name the folder with ${marker} and queries.jsonl.`,
    );
    if (positionals.includes(name)) process.exitCode = 2;
  };

const PARTS: Record<string, () => Promise<void> | void> = {
  speed,
  memory,
  tenfold,
  lines,
  search: withData("search", "corpora.json", codeMap),
  scale,
  staleness,
  cues: cueSpeed,
  recall: withData("recall", "docs.jsonl", recallQuality),
  "recall-speed": recallSpeed,
  daemon,
  dashboard,
};

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part)
    throw new Error(`There is no part called ${name}. Choose from ${Object.keys(PARTS).join(", ")}.`);
  await part();
}
