import { grammarFile, parserFile } from "./assets.ts";
import { CODE_LANGUAGES } from "./languages/registry.ts";

/** Lists the WebAssembly files that a bundle of this package must ship. */
export const wasmFiles = (): string[] => [
  parserFile(),
  ...new Set(CODE_LANGUAGES.flatMap(({ grammars }) => Object.values(grammars).map(grammarFile))),
];
