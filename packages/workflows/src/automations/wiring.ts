// What automations get from dispatch and the vault, and what a daemon needs to know of the queue.
import type { Handlers } from "@lorepin/automations";
import {
  type Context,
  loadConfig,
  type Project,
  plainStyle,
  plural,
  refusal,
  unattendedUi,
} from "@lorepin/core-store";
import { Leases } from "@lorepin/dispatch-engine/leases";

export { SCHEMAS } from "../schemas.ts";

/** Who asks, in a task that an automation queued. */
export const SOURCE = "automation";

export const handlers: Handlers = {
  async dispatch(project, task) {
    const { classify, Queue } = await import("@lorepin/dispatch-engine/queuing");
    const usual = { source: SOURCE, priority: "medium", format: null, protocol: null } as const;
    return new Queue(project).create({
      ...task,
      ...usual,
      type: classify(task.body, ""),
      branch: await project.branch(),
    }).id;
  },
  async syncObsidian(project) {
    const { syncVault } = await import("../obsidian/sync.ts");
    const { location, env } = project;
    const warnings: string[] = [];
    const warn = (text: string): unknown => warnings.push(text);
    const context: Context = {
      cwd: location.root,
      env,
      ui: unattendedUi,
      style: plainStyle,
      project: () => project,
      warn,
    };
    const { obsidian } = await loadConfig(undefined, env);
    if (!obsidian.vault)
      throw refusal("No vault is named.", "Run `lorepin config set obsidian.vault <folder>`.");
    const { file, written } = await syncVault(context, obsidian);
    return [`Wrote ${plural(written, "page")} in ${file}.`, ...warnings].join("\n");
  },
};

/** The ids of the tasks that automations have queued, and that still wait. */
export const waitingTasks = (project: Project): string[] =>
  Leases.upToDate(project)
    .queue.list({ status: "pending", source: SOURCE, limit: 1000 })
    .map(({ id }) => id);
