// The two requests that are made of a collector.
import { type Env, fetchWith, LorepinError } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { ifSharing, withOutbox } from "./consent.ts";
import type { Outbox } from "./outbox.ts";
import { MAX_BATCH, MAX_BODY_BYTES, type ObservationBatch, thresholds } from "./wire.ts";

const TIMEOUT_MS = 10_000;

/** As it is sent, and as `telemetry preview` prints it. */
export const batchBody = (batch: ObservationBatch): string => `${JSON.stringify(batch, null, 2)}\n`;

export function nextBatch(outbox: Outbox): ObservationBatch | undefined {
  const observations = outbox.waiting().slice(0, MAX_BATCH);
  return observations.length > 0
    ? { version: 1, installation: outbox.installation(), observations }
    : undefined;
}

/** The user may turn sharing off, or name another collector, while a request is under way. */
const ifStillFor = <T>(env: Env, endpoint: string, work: (outbox: Outbox) => T): Promise<T | undefined> =>
  ifSharing(env, (outbox, now) => (now === endpoint ? work(outbox) : undefined));

/** A redirect would take the data to a place that the user did not name. */
function request(env: Env, endpoint: string, path: string, body?: string): Promise<Response> {
  const url = new URL(endpoint);
  url.pathname = url.pathname.replace(/(?:\/ingest)?\/?$/, path);
  return fetchWith(env)(url, {
    method: body ? "POST" : "GET",
    headers: { "user-agent": "lorepin", ...(body && { "content-type": "application/json" }) },
    body,
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

async function send(env: Env, endpoint: string): Promise<number> {
  let sent = 0;
  for (;;) {
    const batch = await ifStillFor(env, endpoint, nextBatch);
    if (!batch) return sent;
    const { ok, status, body } = await request(env, endpoint, "/ingest", batchBody(batch));
    await body?.cancel();
    // A batch that it finds fault with would hold up the rest for good.
    if (ok || status === 422) withOutbox(env, (outbox) => outbox.remove(batch.observations));
    if (!ok) throw new Error(`it answered ${status}`);
    await ifStillFor(env, endpoint, (outbox) => outbox.keep("sent", batch));
    sent += batch.observations.length;
  }
}

async function fetchThresholds(env: Env, endpoint: string): Promise<void> {
  const { ok, status, body } = await request(env, endpoint, "/thresholds");
  let bytes = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_BODY_BYTES) throw new Error("its answer is too long");
  }
  if (!ok) throw new Error(`it answered ${status}`);
  const { taskTypes } = thresholds.parse(JSON.parse(bytes.toString()));
  await ifStillFor(env, endpoint, (outbox) => outbox.keep("thresholds", taskTypes));
}

function reasonOf({ name, message, cause }: Error): string {
  if (name === "TimeoutError") return "no answer in time";
  if (name === "SyntaxError" || name === "ZodError") return "its answer is not a collector's";
  return oneLine(cause instanceof Error ? ((cause as NodeJS.ErrnoException).code ?? cause.message) : message);
}

/** Sends what waits, and gives how much that was. A failure is kept for `telemetry status`, and thrown. */
export async function exchange(env: Env, endpoint: string, withThresholds: boolean): Promise<number> {
  const faults: Error[] = [];
  const note = (error: Error): undefined => void faults.push(error);
  const sent = await send(env, endpoint).catch(note);
  if (withThresholds) await fetchThresholds(env, endpoint).catch(note);
  const fault = faults[0]
    ? `The collector at ${new URL(endpoint).host} failed (${reasonOf(faults[0])}).`
    : null;
  await ifStillFor(env, endpoint, (outbox) => outbox.keep("fault", fault));
  if (fault)
    throw new LorepinError("UNREACHABLE", fault, {
      hint: "Check its address; Lorepin also tries again by itself.",
      cause: faults[0],
    });
  return sent ?? 0;
}
