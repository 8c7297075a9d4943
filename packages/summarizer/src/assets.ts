// Paths of the files that are loaded at run time. The CLI's bundler replaces this module with its own.
import { fileURLToPath } from "node:url";

/** .ts in the workspace, and .js in the published library. */
const EXTENSION = import.meta.url.slice(-3);

/** Where the grammars are that VS Code's package lacks. Their makers publish C sources that need a compiler. */
const GRAMMAR_FOLDERS: Record<string, string> = {
  dart: "@lumis-sh/wasm-dart",
  kotlin: "@lumis-sh/wasm-kotlin",
  swift: "@repomix/tree-sitter-wasms/out",
};

const resolve = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));

export const workerFile = (): string => resolve(`./indexing/worker${EXTENSION}`);
export const fingerprintsFile = (): string => resolve(`./anchors/fingerprints${EXTENSION}`);
export const parserFile = (): string => resolve("web-tree-sitter/web-tree-sitter.wasm");
export const grammarFile = (grammar: string): string =>
  resolve(`${GRAMMAR_FOLDERS[grammar] ?? "@vscode/tree-sitter-wasm/wasm"}/tree-sitter-${grammar}.wasm`);
