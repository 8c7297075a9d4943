// Files that are loaded by their path. A bundle puts a module of its own in this one's place.
import { fileURLToPath } from "node:url";

/** .ts in the workspace, and .js in the published library. */
const ENDING = import.meta.url.slice(-3);

const resolve = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));

export const workerFile = (): string => resolve(`./indexing/worker${ENDING}`);
export const printsFile = (): string => resolve(`./anchors/prints${ENDING}`);
export const parserFile = (): string => resolve("web-tree-sitter/web-tree-sitter.wasm");
export const grammarFile = (grammar: string): string =>
  resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
