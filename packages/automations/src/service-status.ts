// What is known of each service now, as opposed to what its last probe found.
import type { Project } from "@lorepin/core-store";
import type { AutomationSetup } from "./config/setup.ts";
import { healthOf, type ServiceHealth } from "./triggers/services.ts";

/** A probe counts as current for two intervals and this much more, since probes take time. */
const PROBE_SLACK_MS = 30_000;

export interface ServiceStatus extends Partial<ServiceHealth> {
  name: string;
  /** Null unless the service is being probed, since it may have changed since the last probe. */
  state: ServiceHealth["state"];
  /** What the last probes found. */
  lastState: ServiceHealth["state"];
  /** Why it is not being probed, such as "no daemon is running". */
  obstacle: string | null;
}

/** What automations and probes need in order to run. */
export interface RunConditions {
  isTrusted: boolean;
  isLorepinPaused: boolean;
  hasDaemon: boolean;
}

function obstacleToProbes({ monitoring }: AutomationSetup, conditions: RunConditions): string | null {
  if (!monitoring.enabled) return "monitoring is turned off";
  if (!conditions.isTrusted) return "the config is not trusted";
  if (conditions.isLorepinPaused) return "Lorepin is paused";
  return conditions.hasDaemon ? null : "no daemon is running";
}

export function serviceStatuses(
  project: Project,
  setup: AutomationSetup,
  conditions: RunConditions,
): ServiceStatus[] {
  const { enabled, healthcheck_interval_seconds: seconds } = setup.monitoring;
  return setup.services.map(({ name }) => {
    // In a config that is not trusted, the name may stand for another address than the one that was probed.
    const health = conditions.isTrusted && enabled ? healthOf(project, name) : undefined;
    const isLate = health && Date.now() > health.probedAt + 2 * seconds * 1000 + PROBE_SLACK_MS;
    const obstacle = obstacleToProbes(setup, conditions) ?? (isLate ? "the daemon is late" : null);
    // One failed probe does not make it down, but with no second one to come, it was not last seen up either.
    const lastState =
      obstacle && health?.state === "up" && health.failures > 0 ? null : (health?.state ?? null);
    return { name, ...health, state: obstacle ? null : lastState, lastState, obstacle };
  });
}
