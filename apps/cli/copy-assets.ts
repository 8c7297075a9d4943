// Puts the parser, its grammars, the sandbox's helpers and the dashboard's page where src/assets.ts looks for them.

import { cpSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { pageFolder } from "@lorepin/dashboard";
import { SECCOMP_ARCHITECTURES, seccompHelper } from "@lorepin/dispatch-engine/internal";
import { wasmFiles } from "@lorepin/summarizer/internal";
import { configSchema } from "./config-schema.ts";
import { noticesFor } from "./notices.ts";

/** A larger grammar is compressed, to about a tenth. The most used ones are smaller, and load without that step. */
const MAX_PLAIN_BYTES = 2_000_000;

rmSync("dist/wasm", { recursive: true, force: true });
mkdirSync("dist/wasm");
for (const file of wasmFiles()) {
  const [bytes, target] = [readFileSync(file), `dist/wasm/${basename(file)}`];
  if (bytes.length > MAX_PLAIN_BYTES) writeFileSync(`${target}.gz`, gzipSync(bytes));
  else writeFileSync(target, bytes);
}
for (const name of SECCOMP_ARCHITECTURES) cpSync(seccompHelper(name), `dist/seccomp/${name}/apply-seccomp`);
cpSync(pageFolder(), "dist/page", { recursive: true });

const bundled = globSync("dist/metafile-*.json").flatMap((file) =>
  Object.keys(JSON.parse(readFileSync(file, "utf8")).inputs),
);
const inPage = ["preact", "chart.js"].map((name) => join(pageFolder(), "../node_modules", name));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor([...bundled, ...wasmFiles(), ...inPage]));

writeFileSync("dist/config.schema.json", JSON.stringify(configSchema()));
