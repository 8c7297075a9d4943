// Puts the parser, its grammars, the sandbox's helpers and the dashboard's page where src/assets.ts looks for them.

import { cpSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { pageFolder } from "@lorepin/dashboard";
import { SECCOMP_ARCHITECTURES, seccompHelper } from "@lorepin/dispatch-engine/internal";
import { wasmFiles } from "@lorepin/summarizer/internal";
import { configSchema } from "./config-schema.ts";
import { noticesFor } from "./notices.ts";

const [parser = "", ...grammars] = wasmFiles();
cpSync(parser, `dist/wasm/${basename(parser)}`);
// A grammar is mostly tables, which compress to a tenth.
for (const file of grammars) writeFileSync(`dist/wasm/${basename(file)}.gz`, gzipSync(readFileSync(file)));
for (const name of SECCOMP_ARCHITECTURES) cpSync(seccompHelper(name), `dist/seccomp/${name}/apply-seccomp`);
cpSync(pageFolder(), "dist/page", { recursive: true });

const bundled = globSync("dist/metafile-*.json").flatMap((file) =>
  Object.keys(JSON.parse(readFileSync(file, "utf8")).inputs),
);
const inPage = ["preact", "chart.js"].map((name) => join(pageFolder(), "../node_modules", name));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor([...bundled, ...wasmFiles(), ...inPage]));

writeFileSync("dist/config.schema.json", JSON.stringify(configSchema()));
