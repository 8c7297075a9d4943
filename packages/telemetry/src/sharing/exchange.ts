// The two requests to a collector: sending observations and fetching thresholds.
import { type Env, fetchWith, LorepinError } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { ifSharing, withOutbox } from "./consent.ts";
import type { Outbox } from "./outbox.ts";
import { MAX_BATCH, MAX_BODY_BYTES, type ObservationBatch, thresholds } from "./wire.ts";

const TIMEOUT_MS = 10_000;

/** The request body for a batch. `telemetry preview` prints the same bytes. */
export const batchBody = (batch: ObservationBatch): string => `${JSON.stringify(batch, null, 2)}\n`;

/** The oldest waiting observations, as many as fit in one request. */
export function nextBatch(outbox: Outbox): ObservationBatch | undefined {
  const observations = outbox.waiting().slice(0, MAX_BATCH);
  return observations.length > 0
    ? { version: 1, installation: outbox.installation(), observations }
    : undefined;
}

/** The user may turn sharing off, or name another collector, while a request is under way. */
const ifStillFor = <T>(env: Env, endpoint: string, work: (outbox: Outbox) => T): Promise<T | undefined> =>
  ifSharing(env, (outbox, now) => (now === endpoint ? work(outbox) : undefined));

/** Redirects are refused, since they would take the data to a place that the user did not name. */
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
    // A batch that the collector rejects as invalid is dropped, or it would block all later ones.
    if (ok || status === 422) withOutbox(env, (outbox) => outbox.remove(batch.observations));
    if (!ok) throw new Error(`it answered ${status}`);
    await ifStillFor(env, endpoint, (outbox) => outbox.write("sent", batch));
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
  await ifStillFor(env, endpoint, (outbox) => outbox.write("thresholds", taskTypes));
}

function reasonOf({ name, message, cause }: Error): string {
  if (name === "TimeoutError") return "no answer in time";
  if (name === "SyntaxError" || name === "ZodError") return "its answer is not a collector's";
  return oneLine(cause instanceof Error ? ((cause as NodeJS.ErrnoException).code ?? cause.message) : message);
}

/** Sends all waiting observations and returns their number. An error is saved for `telemetry status`, and thrown. */
export async function exchange(env: Env, endpoint: string, withThresholds: boolean): Promise<number> {
  const errors: Error[] = [];
  const onError = (error: Error): undefined => void errors.push(error);
  const sent = await send(env, endpoint).catch(onError);
  if (withThresholds) await fetchThresholds(env, endpoint).catch(onError);
  const problem = errors[0]
    ? `The collector at ${new URL(endpoint).host} failed (${reasonOf(errors[0])}).`
    : null;
  await ifStillFor(env, endpoint, (outbox) => outbox.write("fault", problem));
  if (problem)
    throw new LorepinError("UNREACHABLE", problem, {
      hint: "Check its address; Lorepin also tries again by itself.",
      cause: errors[0],
    });
  return sent ?? 0;
}
