// The libraries never set V8 flags, and only announce heavy work. Lorepin's own processes set the flags here.
import { onWorkload } from "@lorepin/core-store";

const WASM = ["wasm-dynamic-tiering", "wasm-tier-up"];
const SHORT_PARSE_BYTES = 8_000_000;
const LARGE_BACKLOG_BYTES = 320 * 1024 * 1024;

let parses = 0;

const set = (prefix: string, flags: string[]): void =>
  process.getBuiltinModule("node:v8").setFlagsFromString(flags.map((flag) => prefix + flag).join(" "));

/**
 * The optimising compilers cost a parse more than they save. One grammar's lexer is a single huge function, which takes
 * them up to 400 MB, and a job of a second or two is over before their work on JavaScript has paid off.
 */
function withoutOptimisers(bytes: number): Disposable {
  parses++;
  set("--no-", bytes < SHORT_PARSE_BYTES ? [...WASM, "turbofan"] : WASM);
  return { [Symbol.dispose]: () => --parses === 0 && set("--", [...WASM, "turbofan"]) };
}

/** Tunes V8 for the heavy work that this bundle's code announces. */
export function tuneV8(): void {
  onWorkload((kind, bytes) => {
    if (kind === "parsing") return withoutOptimisers(bytes);
    // V8 lets some 150 MB of garbage pile up behind a transcript. Collecting sooner costs a tenth of the speed.
    if (bytes > LARGE_BACKLOG_BYTES) set("--", ["optimize-for-size"]);
    return undefined;
  });
}
