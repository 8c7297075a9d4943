// V8's optimising compilers cost a parse more than they give. One grammar's lexer is a single huge function, which
// takes them up to 400 MB; and a job of a second or two is over before their work on JavaScript has paid.
const WASM = ["wasm-dynamic-tiering", "wasm-tier-up"];
const SHORT_JOB_BYTES = 8_000_000;

let users = 0;

const set = (prefix: string, flags: string[]): void =>
  process.getBuiltinModule("node:v8").setFlagsFromString(flags.map((flag) => prefix + flag).join(" "));

/** Turns them off, for all threads, until every result is disposed of. */
export function withoutOptimisers(bytes: number): Disposable {
  users++;
  set("--no-", bytes < SHORT_JOB_BYTES ? [...WASM, "turbofan"] : WASM);
  return { [Symbol.dispose]: () => --users === 0 && set("--", [...WASM, "turbofan"]) };
}
