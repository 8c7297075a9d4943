// What the user should know of a project's automations, for `status` and `doctor`.
import type { Overview } from "@lorepin/automations";
import {
  ago,
  clipMiddle,
  configFiles,
  explain,
  isLorepinError,
  loadConfig,
  mainCheckout,
  oneLine,
  type Project,
  plural,
} from "@lorepin/core-store";

export const LAST_GOOD = "A running daemon keeps to its last good config.";

async function troubles({ automations, services }: Overview): Promise<string[]> {
  const { gistOf } = await import("@lorepin/automations");
  return [
    ...automations.flatMap(({ id, state, reason, lastRun: last }) => {
      if (state === "paused") return `${id} is paused until \`lorepin automation resume ${id}\`. ${reason}`;
      if (state !== "active" || !last?.endedAt || last.outcome === "ok") return [];
      return `${id}: ${last.outcome.replace("_", " ")} ${ago(last.endedAt)}. ${gistOf(last.output, 120)}`;
    }),
    ...services.flatMap(({ name, state, detail, probedAt }) =>
      state !== "up" && detail && probedAt
        ? `${name} is ${state ?? "not reached"}: ${detail} (probed ${ago(probedAt)})`
        : [],
    ),
  ];
}

async function needs(project: Project, { automations, distrust }: Overview): Promise<string[]> {
  const needy = automations.filter((it) => it.needsDaemon).map(({ id }) => id);
  const { waitingTasks } = await import("./wiring.ts");
  const waiting = (await loadConfig(undefined, project.env)).dispatch.background
    ? 0
    : waitingTasks(project).length;
  return [
    distrust &&
      automations.length > 0 &&
      `${plural(automations.length, "automation")} will not run until \`lorepin trust\`.`,
    needy.length > 0 &&
      `No daemon is running, which ${clipMiddle(needy.join(", "), 100)} ${needy.length > 1 ? "need" : "needs"}. Run \`lorepin daemon install\`.`,
    waiting > 0 &&
      `Automations have queued ${plural(waiting, "task")}. The daemon runs them after \`lorepin config set dispatch.background true\`.`,
  ].flatMap((it) => it || []);
}

/** A sentence or two each. Null if the project has no automations or services. */
export async function automationNotices(project: Project): Promise<string[] | null> {
  const { location, env } = project;
  if (configFiles(mainCheckout(location), env).length === 0) return null;
  const { overviewOf, readSetup } = await import("@lorepin/automations");
  try {
    const setup = readSetup(location, env);
    if (setup.automations.length + setup.services.length === 0) return null;
    const overview = overviewOf(project, setup);
    return [...(await troubles(overview)), ...(await needs(project, overview))].map(oneLine);
  } catch (error) {
    if (isLorepinError(error, "BAD_FILE")) return [`${explain(error)} ${LAST_GOOD}`];
    throw error;
  }
}
