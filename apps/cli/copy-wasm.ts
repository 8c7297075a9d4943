// Puts the parser, and the grammars that some language uses, where src/assets.ts looks for them.
import { cpSync } from "node:fs";
import { basename } from "node:path";
import { wasmFiles } from "@lorepin/summarizer/wasm";

for (const file of wasmFiles()) cpSync(file, `dist/wasm/${basename(file)}`);
