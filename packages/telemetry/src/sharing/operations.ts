import { type Context, defineOperation, loadSettings, refusal, usageError } from "@lorepin/core-store";
import { ago, plural, setUserSetting } from "@lorepin/core-store/internal";
import * as z from "zod";
import { sharingSettings } from "../settings.ts";
import { consentOf, ifSharing, refusesTracking, withOutbox } from "./consent.ts";
import { exchange } from "./exchange.ts";
import type { Outbox } from "./outbox.ts";
import type { Thresholds } from "./wire.ts";

export interface SharingStatus {
  enabled: boolean;
  /** Why sharing is off. */
  reason: string | null;
  endpoint: string | null;
  waiting: number;
  sentAt: string | null;
  fault: string | null;
  fetchedAt: string | null;
  thresholds: Thresholds;
}

const iso = (stored: { at: number } | undefined): string | null =>
  stored ? new Date(stored.at).toISOString() : null;

/** There is no outbox while sharing is off. */
const statusOf = (outbox?: Outbox, endpoint?: string): Omit<SharingStatus, "reason"> => ({
  enabled: outbox !== undefined,
  endpoint: endpoint ?? null,
  waiting: outbox?.waiting().length ?? 0,
  sentAt: iso(outbox?.read("sent")),
  fault: outbox?.read("fault")?.value ?? null,
  fetchedAt: iso(outbox?.thresholds()),
  thresholds: outbox?.thresholds()?.value ?? {},
});

const sharingStatus = async ({ env }: Context): Promise<SharingStatus> => ({
  ...((await ifSharing(env, statusOf)) ?? statusOf()),
  reason: (await consentOf(env)).reason ?? null,
});

function thresholdLines({ fetchedAt, thresholds }: SharingStatus): string[] {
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

function renderSharing(sharing: SharingStatus): string {
  const { enabled, reason, endpoint, waiting, sentAt, fault } = sharing;
  if (!enabled) return `Sharing is off, since ${reason}. Nothing is sent or fetched.`;
  return [
    `Counters of dispatched runs are shared with ${endpoint}. \`lorepin telemetry preview\` shows them.`,
    `Waiting: ${plural(waiting, "run")}. Last sent: ${sentAt ? ago(sentAt) : "never"}.`,
    ...(fault ? [fault] : []),
    ...thresholdLines(sharing),
  ].join("\n");
}

export const status = defineOperation({
  name: "telemetry status",
  summary: "Show whether statistics are shared, and what the collector has sent back",
  effect: "read",
  input: z.object({}),
  run: sharingStatus,
  render: renderSharing,
});

export const enable = defineOperation({
  name: "telemetry enable",
  summary: "Start sharing statistics of your dispatched tasks with a collector",
  effect: "write",
  input: z.object({
    endpoint: z.string().optional().describe("The collector's address; Lorepin has none of its own"),
  }),
  positional: ["endpoint"],
  async run(context, { endpoint }) {
    if (refusesTracking(context.env))
      throw refusal("DO_NOT_TRACK is set, so sharing stays off.", "Unset it first.");
    if (endpoint) await setUserSetting(context, "telemetry.endpoint", endpoint);
    else if (!(await loadSettings(sharingSettings, undefined, context.env)).endpoint)
      throw usageError("telemetry enable", "Name a collector's address: Lorepin has none of its own.");
    await setUserSetting(context, "telemetry.enabled", "true");
    return sharingStatus(context);
  },
  render: renderSharing,
});

export const disable = defineOperation({
  name: "telemetry disable",
  summary: "Stop sharing, and delete the unsent statistics and this installation's id",
  effect: "write",
  input: z.object({}),
  async run(context) {
    const { enabled } = await loadSettings(sharingSettings, undefined, context.env);
    if (enabled) await setUserSetting(context, "telemetry.enabled", "false");
    else context.nothingToDo?.("Sharing is off already.");
    withOutbox(context.env, (outbox) => outbox.clear());
    return sharingStatus(context);
  },
  render: () => "Sharing is off. What waited has been dropped, with this installation's id.",
});

export const sync = defineOperation({
  name: "telemetry sync",
  summary: "Send the unsent statistics now, and fetch the collector's thresholds",
  effect: "write",
  input: z.object({ daily: z.boolean().default(false).describe("Only fetch thresholds that are a day old") }),
  async run(context, { daily }) {
    const { env } = context;
    const { endpoint, reason } = await consentOf(env);
    if (!endpoint) throw refusal(`Sharing is off, since ${reason}.`, "See `lorepin telemetry --help`.");
    const withThresholds = !daily || (await ifSharing(env, (it) => it.areThresholdsDue())) === true;
    const sent = await exchange(env, endpoint, withThresholds);
    return { sent, ...(await sharingStatus(context)) };
  },
  render: (sharing) => [`Sent ${plural(sharing.sent, "run")}.`, ...thresholdLines(sharing)].join("\n"),
});
