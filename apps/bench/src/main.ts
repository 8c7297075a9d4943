// Every figure is a ratio within one run, a size or a score. Exits with 1 if a target is missed.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { codeMap } from "./code/code-map.ts";
import { scale } from "./code/scale.ts";
import { memory } from "./memory.ts";
import { speed } from "./speed.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { data: { type: "string" } } });
const data = values.data && resolve(process.env.INIT_CWD ?? ".", values.data);

function search(): Promise<void> | void {
  if (data && existsSync(`${data}/corpora.json`)) return codeMap(data);
  console.error(
    "The search part was not run: --data must name the folder with corpora.json and queries.jsonl.",
  );
  if (data || positionals.includes("search")) process.exitCode = 2;
}

const PARTS: Record<string, () => Promise<void> | void> = { speed, memory, search, scale };

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part)
    throw new Error(`There is no part called ${name}. Choose from ${Object.keys(PARTS).join(", ")}.`);
  await part();
}
