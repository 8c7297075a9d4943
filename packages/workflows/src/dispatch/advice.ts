// Where the thresholds of shared telemetry reach dispatch. They are only read here, so agents' tools may use it.
import { explain, type Operation } from "@lorepin/core-store";
import type { Advice } from "@lorepin/dispatch-engine";
import { searchOperation } from "@lorepin/dispatch-engine/operations/protocols";
import { createFor } from "@lorepin/dispatch-engine/operations/queue";
import { ifSharing } from "@lorepin/telemetry";

const advice: Advice = async ({ env, warn }) => {
  const kept = await ifSharing(env, (outbox) => outbox.thresholds()).catch((error) =>
    warn(`Shared thresholds were left out: ${explain(error)}`),
  );
  return Object.fromEntries(Object.entries(kept?.value ?? {}).map(([type, it]) => [type, it.breakEven]));
};

export const userCreate: Operation = createFor("user", advice);
export const agentCreate: Operation = createFor("agent", advice);
export const protocolSearch: Operation = searchOperation(advice);
