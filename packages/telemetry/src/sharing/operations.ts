import {
  ago,
  type Context,
  defineOperation,
  loadConfig,
  type Operation,
  perform,
  plural,
  refusal,
  usageError,
} from "@lorepin/core-store";
import { configSet } from "@lorepin/core-store/operations/config";
import * as z from "zod";
import { consentOf, ifSharing, refusesTracking, withOutbox } from "./consent.ts";
import { bodyOf, exchange, nextBatch } from "./exchange.ts";
import type { Batch, Observation, Thresholds } from "./wire.ts";

const NO_ID = "0".repeat(32);

const MADE_UP: Observation = {
  id: NO_ID,
  taskType: "refactor",
  outcome: "done",
  model: "sonnet",
  format: "natural_language",
  turns: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  protocolTokens: 0,
  latencyMs: 0,
};

interface Sharing {
  enabled: boolean;
  /** Why it is off. */
  reason: string | null;
  endpoint: string | null;
  waiting: number;
  sentAt: string | null;
  fault: string | null;
  fetchedAt: string | null;
  thresholds: Thresholds;
}

const iso = (kept: { at: number } | undefined): string | null =>
  kept ? new Date(kept.at).toISOString() : null;

async function sharingOf({ env }: Context): Promise<Sharing> {
  const on = await ifSharing(env, (outbox, endpoint) => ({
    enabled: true,
    endpoint,
    waiting: outbox.waiting().length,
    sentAt: iso(outbox.read("sent")),
    fault: outbox.read("fault")?.value ?? null,
    fetchedAt: iso(outbox.thresholds()),
    thresholds: outbox.thresholds()?.value ?? {},
  }));
  const off = {
    enabled: false,
    endpoint: null,
    waiting: 0,
    sentAt: null,
    fault: null,
    fetchedAt: null,
    thresholds: {},
  };
  return { ...(on ?? off), reason: (await consentOf(env)).reason ?? null };
}

function thresholdLines({ fetchedAt, thresholds }: Sharing): string[] {
  if (!fetchedAt) return ["No thresholds have been fetched yet."];
  const lines = Object.entries(thresholds).map(([type, { breakEven, runs, installations }]) => {
    const verdict = breakEven === null ? "saves nothing" : `pays off after ${plural(breakEven, "task")}`;
    return `  ${type}: a protocol ${verdict} (${runs} runs of ${installations} installations)`;
  });
  return [
    `Thresholds, fetched ${ago(fetchedAt)}:${lines.length > 0 ? "" : " the collector has too few runs for any."}`,
    ...lines,
  ];
}

function renderSharing(sharing: Sharing): string {
  const { enabled, reason, endpoint, waiting, sentAt, fault } = sharing;
  if (!enabled) return `Sharing is off, since ${reason}. Nothing is sent or fetched.`;
  return [
    `Counters of dispatched runs are shared with ${endpoint}. \`lorepin telemetry preview\` shows them.`,
    `Waiting: ${plural(waiting, "run")}. Last sent: ${sentAt ? ago(sentAt) : "never"}.`,
    ...(fault ? [fault] : []),
    ...thresholdLines(sharing),
  ].join("\n");
}

const status = defineOperation({
  name: "telemetry status",
  summary: "Show whether anything is shared, and the thresholds that came back",
  effect: "read",
  input: z.object({}),
  run: sharingOf,
  render: renderSharing,
});

const set = (context: Context, key: string, value: string): Promise<unknown> =>
  perform(configSet, { key, value, user: true }, context);

const enable = defineOperation({
  name: "telemetry enable",
  summary: "Share counters of the tasks that you run from now on with a collector",
  effect: "write",
  input: z.object({
    endpoint: z.string().optional().describe("The collector's address; Lorepin has none of its own"),
  }),
  positional: ["endpoint"],
  async run(context, { endpoint }) {
    if (refusesTracking(context.env))
      throw refusal("DO_NOT_TRACK is set, so sharing stays off.", "Unset it first.");
    if (endpoint) await set(context, "telemetry.endpoint", endpoint);
    else if (!(await loadConfig(undefined, context.env)).telemetry.endpoint)
      throw usageError("telemetry enable", "Name a collector's address: Lorepin has none of its own.");
    await set(context, "telemetry.enabled", "true");
    return sharingOf(context);
  },
  render: renderSharing,
});

const disable = defineOperation({
  name: "telemetry disable",
  summary: "Stop sharing, and drop what waits, the thresholds and the installation's id",
  effect: "write",
  input: z.object({}),
  async run(context) {
    await set(context, "telemetry.enabled", "false");
    withOutbox(context.env, (outbox) => outbox.clear());
    return sharingOf(context);
  },
  render: () => "Sharing is off. What waited has been dropped, with this installation's id.",
});

/** Gives what the latest runs at hand would have been reported as. */
type LatestRuns = (context: Context) => Observation[];

const previewOperation = (latestRuns: LatestRuns): Operation =>
  defineOperation({
    name: "telemetry preview",
    summary: "Print the bytes that would be sent next",
    effect: "read",
    input: z.object({}),
    async run(context): Promise<Batch> {
      const kept = await ifSharing(context.env, (outbox) => ({
        next: nextBatch(outbox),
        sent: outbox.read("sent"),
      }));
      if (kept?.next) return kept.next;
      if (kept?.sent) {
        context.warn(`Nothing waits. This was sent ${ago(kept.sent.at)}.`);
        return kept.sent.value;
      }
      const own = latestRuns(context).map((it) => ({ ...it, id: NO_ID }));
      const sample = own.length > 0 ? "your latest runs" : "a run";
      context.warn(
        `${kept ? "Nothing waits" : "Sharing is off, so nothing is sent"}. This is how ${sample} would look, with random ids for the zeros.`,
      );
      return { version: 1, installation: NO_ID, observations: own.length > 0 ? own : [MADE_UP] };
    },
    render: (batch) => bodyOf(batch).trimEnd(),
  });

const sync = defineOperation({
  name: "telemetry sync",
  summary: "Send what waits, and fetch the thresholds",
  effect: "write",
  input: z.object({ daily: z.boolean().default(false).describe("Only fetch thresholds that are a day old") }),
  async run(context, { daily }) {
    const { env } = context;
    const consent = await consentOf(env);
    if (consent.endpoint === undefined)
      throw refusal(`Sharing is off, since ${consent.reason}.`, "See `lorepin telemetry --help`.");
    const { endpoint } = consent;
    const sent = await exchange(
      env,
      endpoint,
      !daily || (await ifSharing(env, (it) => it.areThresholdsDue())) === true,
    );
    return { sent, ...(await sharingOf(context)) };
  },
  render: (sharing) => [`Sent ${plural(sharing.sent, "run")}.`, ...thresholdLines(sharing)].join("\n"),
});

export const sharingOperations = (
  latestRuns: LatestRuns,
): Record<"status" | "enable" | "disable" | "preview" | "sync", Operation> => ({
  status,
  enable,
  disable,
  preview: previewOperation(latestRuns),
  sync,
});
