// The bundler puts this in place of each package's `assets.ts`, since the published files lie beside the bundles.
import { join } from "node:path";

export const workerFile = (): string => join(__dirname, "index-worker.cjs");
export const fingerprintsFile = (): string => join(__dirname, "fingerprints.cjs");
export const parserFile = (): string => join(__dirname, "wasm", "web-tree-sitter.wasm");
export const grammarFile = (grammar: string): string =>
  join(__dirname, "wasm", `tree-sitter-${grammar}.wasm`);
export const seccompFile = (): string => join(__dirname, "seccomp", process.arch, "apply-seccomp");
export const pageFolder = (): string => join(__dirname, "page");
