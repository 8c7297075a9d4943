import { basename } from "node:path";
import {
  currentPause,
  defineOperation,
  type Env,
  explain,
  isInitialized,
  type Location,
  locate,
  openProject,
  plural,
  readBranchTexts,
  readProfile,
  TodoList,
} from "@lorepin/core-store";
import * as z from "zod";
import { fit } from "../layout.ts";
import { SCHEMAS } from "../schemas.ts";

/** The parts of Claude Code's input that are used. One that it changes or leaves out is done without. */
const clientInput = z.object({
  cwd: z.string().optional().catch(undefined),
  workspace: z.object({ current_dir: z.string() }).optional().catch(undefined),
  model: z.object({ display_name: z.string() }).optional().catch(undefined),
  context_window: z.object({ used_percentage: z.number() }).optional().catch(undefined),
});

async function projectParts(location: Location, env: Env): Promise<(string | false | null)[]> {
  const project = openProject(location, { env, schemas: SCHEMAS, busyTimeoutMs: 200 });
  try {
    const branch = await project.branch();
    const { focus } = readBranchTexts(project, branch);
    const todos = new TodoList(project.store).list({ status: "open", source: "manual", branch });
    const urgent = todos.filter(({ priority }) => priority === "high" || priority === "critical").length;
    return [
      currentPause(project.store) !== undefined && "Lorepin paused",
      fit(readProfile(project).name, 24),
      fit(branch ?? "detached", 30),
      focus && fit(focus.text, 48),
      todos.length > 0 && plural(todos.length, "todo") + (urgent > 0 ? ` (${urgent} urgent)` : ""),
    ];
  } finally {
    project.store.close();
  }
}

/** The client shows nothing at all for a command that fails, so a fault becomes a part of the line. */
export const statusline = defineOperation({
  name: "statusline",
  summary: "Print one line for Claude Code's status line",
  effect: "read",
  input: z.object({}),
  async run({ cwd, env, ui }) {
    const piped = (await ui.piped(true)).trim() || "{}";
    const input = await Promise.resolve(piped)
      .then((text) => clientInput.parse(JSON.parse(text)))
      .catch(() => undefined);
    const folder = input?.workspace?.current_dir ?? input?.cwd ?? cwd;
    const location = locate(folder);
    const own =
      location && isInitialized(location)
        ? await projectParts(location, env).catch((error) => [fit(`Lorepin: ${explain(error)}`, 120)])
        : [fit(basename(folder), 40)];
    const parts = [
      ...own,
      input ? input.model && fit(input.model.display_name, 24) : "its input was no JSON object",
      input?.context_window && `${Math.round(input.context_window.used_percentage)}% of context`,
    ];
    return { text: parts.filter(Boolean).join(" · ") };
  },
  render: ({ text }) => text,
});
