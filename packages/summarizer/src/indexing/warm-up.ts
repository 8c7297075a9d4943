const OPTIMISERS = ["wasm-dynamic-tiering", "wasm-tier-up", "turbofan"];
/** Below this nothing gets hot enough to be optimised, and above it optimising pays. */
const SHORT_JOB_BYTES = { from: 100_000, to: 8_000_000 };

/**
 * A job of a second or two is over before V8's optimising compilers have earned back their own time, which is
 * a tenth to a third of it. This turns them off for such a job, and gives what turns them on again.
 */
export function withoutOptimisers(bytes: number): () => void {
  if (bytes < SHORT_JOB_BYTES.from || bytes > SHORT_JOB_BYTES.to) return () => undefined;
  const set = (prefix: string): void =>
    process.getBuiltinModule("node:v8").setFlagsFromString(OPTIMISERS.map((flag) => prefix + flag).join(" "));
  set("--no-");
  return () => set("--");
}
