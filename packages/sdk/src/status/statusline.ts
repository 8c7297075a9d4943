import { basename } from "node:path";
import type { Context } from "@lorepin/core-store";
import { defineOperation, explain, type Location, locate, openProject } from "@lorepin/core-store";
import { currentPause, fitWidth, isInitialized, plural } from "@lorepin/core-store/internal";
import { readBranchTexts, readProfile, TodoList } from "@lorepin/project-state";
import * as z from "zod";

/** The parts of Claude Code's input that are used. A field that is missing or has another type is ignored. */
const clientInput = z.object({
  cwd: z.string().optional().catch(undefined),
  workspace: z.object({ current_dir: z.string() }).optional().catch(undefined),
  model: z.object({ display_name: z.string() }).optional().catch(undefined),
  context_window: z.object({ used_percentage: z.number() }).optional().catch(undefined),
});

async function projectParts(
  location: Location,
  { env, features }: Context,
): Promise<(string | false | null)[]> {
  using project = openProject(location, { env, features, busyTimeoutMs: 200 });
  const branch = await project.branch();
  const { focus } = readBranchTexts(project, branch);
  const todos = new TodoList(project.store).list({ status: "open", source: "manual", branch });
  const urgent = todos.filter(({ priority }) => priority === "high" || priority === "critical").length;
  return [
    currentPause(project.store) !== undefined && "Lorepin paused",
    fitWidth(readProfile(project).name, 24),
    fitWidth(branch ?? "detached", 30),
    focus && fitWidth(focus.text, 48),
    todos.length > 0 && plural(todos.length, "todo") + (urgent > 0 ? ` (${urgent} urgent)` : ""),
  ];
}

/** The client shows nothing at all for a command that fails, so an error is printed as a part of the line. */
export const statusline = defineOperation({
  name: "statusline",
  summary: "Print one line for Claude Code's status line",
  effect: "read",
  input: z.object({}),
  async run(context) {
    const { cwd, ui } = context;
    const piped = (await ui.piped(true)).trim() || "{}";
    const input = await Promise.resolve(piped)
      .then((text) => clientInput.parse(JSON.parse(text)))
      .catch(() => undefined);
    const folder = input?.workspace?.current_dir ?? input?.cwd ?? cwd;
    const location = locate(folder);
    const own =
      location && isInitialized(location)
        ? await projectParts(location, context).catch((error) => [
            fitWidth(`Lorepin: ${explain(error)}`, 120),
          ])
        : [fitWidth(basename(folder), 40)];
    const parts = [
      ...own,
      input ? input.model && fitWidth(input.model.display_name, 24) : "its input was no JSON object",
      input?.context_window && `${Math.round(input.context_window.used_percentage)}% of context`,
    ];
    return { text: parts.filter(Boolean).join(" · ") };
  },
  render: ({ text }) => text,
});
