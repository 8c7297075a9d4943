import { grammarFile, parserFile } from "./assets.ts";
import { LANGUAGES } from "./languages/index.ts";

/** What a bundle of this package must ship beside its code. */
export const wasmFiles = (): string[] => [
  parserFile(),
  ...new Set(LANGUAGES.flatMap(({ grammars }) => Object.values(grammars).map(grammarFile))),
];
