// Probes services, and writes an event when one goes down or comes back.
import { once } from "node:events";
import { connect } from "node:net";
import { type Env, type Project, redact } from "@lorepin/core-store";
import { oneLine, proxyFor, toLorepinError } from "@lorepin/core-store/internal";
import { isHttp, portOf, probeAddress } from "../config/service-address.ts";
import type { ServiceConfig } from "../config/shapes.ts";
import { variableIn } from "../environment.ts";
import { reasonOf, send } from "../http.ts";

const PROBE_MS = 5000;
/** A single failure is ignored, since it is often a passing one. */
const FAILURES_TO_DOWN = 2;

export interface ServiceHealth {
  /** Null until the state is known. */
  state: "up" | "down" | null;
  failures: number;
  probedAt: number;
  /** The reason for the last failure. */
  detail: string | null;
}

/** Returns the reason for a failure, or null if the service is up. */
async function probe(url: URL, env: Env, stop: AbortSignal): Promise<string | null> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(PROBE_MS)]);
  try {
    if (isHttp(url)) {
      const { status } = await send(url, { env, signal });
      return status < 400 ? null : `it answered ${status}`;
    }
    const socket = connect({ host: url.hostname.replace(/^\[|\]$/g, ""), port: portOf(url) ?? 0, signal });
    await once(socket, "connect");
    socket.destroy();
    return null;
  } catch (error) {
    return reasonOf(error);
  }
}

export function healthOf({ store }: Project, name: string): ServiceHealth | undefined {
  const sql = "SELECT state, failures, probed_at AS probedAt, detail FROM services WHERE name = ?";
  return store.get(sql, name);
}

/** Returns false if the probe is not due, as when another daemon has just made it. A changed service starts afresh. */
export function claimProbe(
  { store }: Project,
  { name }: ServiceConfig,
  trustedAt: number,
  intervalMs: number,
): boolean {
  const now = Date.now();
  return store.transaction(() => {
    store.run("DELETE FROM services WHERE name = ? AND trusted_at != ?", name, trustedAt);
    store.run("INSERT OR IGNORE INTO services (name, trusted_at) VALUES (?, ?)", name, trustedAt);
    const sql = "UPDATE services SET probed_at = ?1 WHERE name = ?2 AND abs(?1 - probed_at) >= ?3";
    return store.run(sql, now, name, intervalMs) === 1;
  });
}

function recordProbe(project: Project, name: string, failure: string | null): void {
  const { state: before = null, failures: earlier = 0 } = healthOf(project, name) ?? {};
  const failures = failure ? earlier + 1 : 0;
  const state = failure ? (failures >= FAILURES_TO_DOWN ? "down" : before) : "up";
  const sql = "UPDATE services SET state = ?, failures = ?, detail = ? WHERE name = ?";
  project.store.run(sql, state, failures, failure, name);
  // No event is written for a service that is up at its first probe.
  if (state === before || (state === "up" && before === null)) return;
  const message = `${oneLine(name)} is ${state}${failure ? `: ${failure}` : " again"}`;
  project.events.append({
    type: `service_${state}`,
    message,
    branch: null,
    source: "automation",
    data: { service: name },
  });
}

/** Probes one service. A missing or unusable address is shown as a setup error, and does not count as being down. */
export async function probeService(
  project: Project,
  service: ServiceConfig,
  env: Env,
  signal: AbortSignal,
): Promise<void> {
  const { store } = project;
  let url: URL | undefined;
  try {
    url = probeAddress(service, service.url_env ? variableIn(env, service.url_env) : service.url);
    if (!url) throw new Error(`${service.url_env} holds no address with a port`);
    // This throws if the proxy variable is invalid.
    if (isHttp(url)) proxyFor(url, env);
  } catch (error) {
    const sql = "UPDATE services SET state = NULL, detail = ? WHERE name = ?";
    store.run(sql, toLorepinError(error).message, service.name);
    return;
  }
  const failure = await probe(url, env, signal);
  if (!signal.aborted)
    store.transaction(() => recordProbe(project, service.name, failure && redact(failure)));
}
