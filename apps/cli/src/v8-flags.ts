// The libraries never set V8 flags, and only announce heavy work. Lorepin's own processes set the flags here.
import { onWorkload } from "@lorepin/core-store";

const NO_WASM_OPTIMISER = ["no-wasm-dynamic-tiering", "no-wasm-tier-up"];
const SHORT_PARSE_BYTES = 8_000_000;
const SMALL_BACKLOG_BYTES = 4_000_000;
const LARGE_BACKLOG_BYTES = 100_000_000;

/** How many running jobs need each flag. */
const users = new Map<string, number>();

const opposite = (flag: string): string => (flag.startsWith("no-") ? flag.slice(3) : `no-${flag}`);

function count(flags: string[], change: 1 | -1): void {
  for (const flag of flags) {
    const now = (users.get(flag) ?? 0) + change;
    users.set(flag, now);
    process.getBuiltinModule("node:v8").setFlagsFromString(`--${now > 0 ? flag : opposite(flag)}`);
  }
}

function flagsFor(kind: "parsing" | "transcripts", bytes: number): string[] {
  // One grammar's lexer is a single huge function, which takes WebAssembly's optimiser up to 400 MB. And a job of a
  // second or two is over before TurboFan's work on JavaScript has paid off.
  if (kind === "parsing")
    return bytes < SHORT_PARSE_BYTES ? [...NO_WASM_OPTIMISER, "no-turbofan"] : NO_WASM_OPTIMISER;
  // V8 lets some 150 MB of garbage pile up behind a transcript. Collecting sooner costs a tenth of the speed or more.
  if (bytes > LARGE_BACKLOG_BYTES) return ["optimize-for-size"];
  return bytes > SMALL_BACKLOG_BYTES ? ["no-turbofan"] : [];
}

/** Tunes V8 for the heavy work that this bundle's code announces. The flags are put back, or V8 would refuse saved bytecode. */
export function tuneV8(): void {
  onWorkload((kind, bytes) => {
    const flags = flagsFor(kind, bytes);
    count(flags, 1);
    return { [Symbol.dispose]: () => count(flags, -1) };
  });
}
