import type { Project } from "@lorepin/core-store";
import { loadSettings } from "@lorepin/core-store";
import { ago, clipMiddle, oneLine, plural } from "@lorepin/core-store/internal";
import { dispatchSettings } from "@lorepin/dispatch-engine/internal";
import { readSetup } from "./config/setup.ts";
import type { Overview } from "./overview.ts";
import { overviewOf } from "./overview.ts";
import { waitingTasks } from "./queued-tasks.ts";
import { outputGist } from "./runs.ts";

function troubles({ automations, services }: Overview): string[] {
  return [
    ...automations.flatMap(({ id, state, reason, lastRun: last }) => {
      if (state === "paused") return `${id} is paused until \`lorepin automation resume ${id}\`. ${reason}`;
      if (state !== "active" || !last?.endedAt || last.outcome === "ok") return [];
      return `${id}: ${last.outcome.replace("_", " ")} ${ago(last.endedAt)}. ${outputGist(last.output, 120)}`;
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
  const waiting = (await loadSettings(dispatchSettings, undefined, project.env)).background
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

/** Null if the project has no automations or services. */
export async function noticesOf(project: Project): Promise<string[] | null> {
  const setup = readSetup(project.location, project.env);
  if (setup.automations.length + setup.services.length === 0) return null;
  const overview = overviewOf(project, setup);
  return [...troubles(overview), ...(await needs(project, overview))].map(oneLine);
}
