// The messages between an installation and a collector. Both sides validate them with these schemas.
import * as z from "zod";

export const MAX_BATCH = 100;
export const MAX_BODY_BYTES = 64 * 1024;
/** The largest value that a counter may have. */
export const MAX_COUNT = 1_000_000_000;

const randomId = z.string().regex(/^[0-9a-f]{32}$/);
const counter = z.int().min(0).max(MAX_COUNT);

const taskType = z.enum([
  ...["test_gen", "pipeline", "refactor", "analysis", "documentation", "planning", "retrieval", "code_gen"],
  "unknown",
] as const);

/** One run of a dispatched task. No field can hold text. */
export const observation = z.strictObject({
  /** The id lets the collector count an observation once, even if its batch is sent again. */
  id: randomId,
  taskType,
  outcome: z.enum(["done", "check_failed", "limit", "other"]),
  model: z.enum(["haiku", "sonnet", "opus", "other"]),
  format: z.enum(["natural_language", "typed_pseudocode", "dsl", "toon", "codeact"]),
  turns: counter,
  inputTokens: counter,
  outputTokens: counter,
  cacheReadTokens: counter,
  cacheWriteTokens: counter,
  /** An estimate, which is 0 if the run had no protocol. */
  protocolTokens: counter,
  latencyMs: counter,
});

export const batch = z.strictObject({
  version: z.literal(1),
  installation: randomId,
  observations: z.array(observation).min(1).max(MAX_BATCH),
});

const threshold = z.object({
  /** After how many tasks a protocol has paid for its writing. Null if protocols save nothing. */
  breakEven: z.int().min(1).nullable(),
  runs: counter,
  installations: counter,
});

/** A task type is missing if too few installations have reported on it. */
export const thresholds = z.object({
  version: z.literal(1),
  taskTypes: z.record(z.string().regex(/^[a-z_]{1,40}$/), threshold),
});

/** The counters of one run of a dispatched task. */
export type Observation = z.output<typeof observation>;
/** What one request sends to a collector. */
export type ObservationBatch = z.output<typeof batch>;
export type Thresholds = z.output<typeof thresholds>["taskTypes"];
