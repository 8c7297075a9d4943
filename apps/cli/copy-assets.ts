// Puts the parser, its grammars, the sandbox's helpers and the dashboard's page where src/assets.ts looks for them.
import { cpSync } from "node:fs";
import { basename } from "node:path";
import { pageFolder } from "@lorepin/dashboard";
import { SECCOMP_ARCHITECTURES, seccompHelper } from "@lorepin/dispatch-engine/seccomp";
import { wasmFiles } from "@lorepin/summarizer/wasm";

for (const file of wasmFiles()) cpSync(file, `dist/wasm/${basename(file)}`);
for (const name of SECCOMP_ARCHITECTURES) cpSync(seccompHelper(name), `dist/seccomp/${name}/apply-seccomp`);
cpSync(pageFolder(), "dist/page", { recursive: true });
