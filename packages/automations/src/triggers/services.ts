// Probes services, and writes an event when one goes down or comes back.
import { once } from "node:events";
import { connect } from "node:net";
import { type Env, type Project, redact } from "@lorepin/core-store";
import { oneLine, proxyFor, toLorepinError } from "@lorepin/core-store/internal";
import type { Service } from "../config/shapes.ts";
import { variableIn } from "../environment.ts";
import { reasonOf, send } from "../http.ts";

const PROBE_MS = 5000;
/** One failure is a blip. */
const FAILURES_TO_DOWN = 2;

const USUAL_PORTS: Record<string, number> = {
  "ws:": 80,
  "wss:": 443,
  "mqtt:": 1883,
  "redis:": 6379,
  "postgres:": 5432,
  "postgresql:": 5432,
  "mysql:": 3306,
};

export interface Health {
  /** Null until it is known. */
  state: "up" | "down" | null;
  failures: number;
  probedAt: number;
  /** Of the last failure. */
  detail: string | null;
}

const isHttp = ({ protocol }: URL): boolean => protocol === "http:" || protocol === "https:";
const portOf = (url: URL): number | undefined => Number(url.port) || USUAL_PORTS[url.protocol];

/** A health check is an address, or a path on the service's own. Any other, such as a command, is not run. */
export function probeAddress({ healthcheck }: Service, given: string | undefined): URL | undefined {
  const parse = (text: string | undefined, base?: URL): URL | undefined => {
    const url = text
      ? URL.parse(/^[\w.[\]:-]+:\d+$/.test(text) && !text.includes("//") ? `tcp://${text}` : text, base?.href)
      : null;
    return url?.hostname && (isHttp(url) || portOf(url)) ? url : undefined;
  };
  const own = parse(given);
  return parse(healthcheck, healthcheck?.startsWith("/") ? own : undefined) ?? own;
}

/** Gives what is wrong, or null. */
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

export function healthOf({ store }: Project, name: string): Health | undefined {
  return store.get(
    "SELECT state, failures, probed_at AS probedAt, detail FROM services WHERE name = ?",
    name,
  );
}

/** False if it is not due, as when another daemon has just probed it. A service that was changed starts afresh. */
export function claimProbe(
  { store }: Project,
  { name }: Service,
  trustedAt: number,
  intervalMs: number,
): boolean {
  const now = Date.now();
  return store.transaction(() => {
    store.run("DELETE FROM services WHERE name = ? AND trusted_at != ?", name, trustedAt);
    store.run("INSERT OR IGNORE INTO services (name, trusted_at) VALUES (?, ?)", name, trustedAt);
    return (
      store.run(
        "UPDATE services SET probed_at = ?1 WHERE name = ?2 AND abs(?1 - probed_at) >= ?3",
        now,
        name,
        intervalMs,
      ) === 1
    );
  });
}

function record(project: Project, name: string, fault: string | null): void {
  const { state: before = null, failures: earlier = 0 } = healthOf(project, name) ?? {};
  const failures = fault ? earlier + 1 : 0;
  const state = fault ? (failures >= FAILURES_TO_DOWN ? "down" : before) : "up";
  project.store.run(
    "UPDATE services SET state = ?, failures = ?, detail = ? WHERE name = ?",
    state,
    failures,
    fault,
    name,
  );
  // To find it up at the first look is no news.
  if (state === before || (state === "up" && before === null)) return;
  const message = `${oneLine(name)} is ${state}${fault ? `: ${fault}` : " again"}`;
  project.events.append({
    type: `service_${state}`,
    message,
    branch: null,
    source: "automation",
    data: { service: name },
  });
}

/** An address that cannot be had is a fault of the setup, which is shown, and says nothing of the service. */
export async function probeService(
  project: Project,
  service: Service,
  env: Env,
  signal: AbortSignal,
): Promise<void> {
  const { store } = project;
  let url: URL | undefined;
  try {
    url = probeAddress(service, service.url_env ? variableIn(env, service.url_env) : service.url);
    if (!url) throw new Error(`${service.url_env} holds no address with a port`);
    // This throws if the proxy variable is of no use.
    if (isHttp(url)) proxyFor(url, env);
  } catch (error) {
    store.run(
      "UPDATE services SET state = NULL, detail = ? WHERE name = ?",
      toLorepinError(error).message,
      service.name,
    );
    return;
  }
  const fault = await probe(url, env, signal);
  if (!signal.aborted) store.transaction(() => record(project, service.name, fault && redact(fault)));
}
