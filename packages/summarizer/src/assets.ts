// Files that are loaded by their path. A bundle puts a module of its own in this one's place.
import { fileURLToPath } from "node:url";

const resolve = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));

export const workerFile = (): string => resolve("./indexing/worker.ts");
export const printsFile = (): string => resolve("./anchors/prints.ts");
export const parserFile = (): string => resolve("web-tree-sitter/web-tree-sitter.wasm");
export const grammarFile = (grammar: string): string =>
  resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
