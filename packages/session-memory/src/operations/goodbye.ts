import { call, composeTool, defineOperation, explain, type Project, toolField } from "@lorepin/core-store";
import {
  branchField,
  pageFooter,
  paging,
  snapshotFolderOf,
  takeSnapshot,
} from "@lorepin/core-store/internal";
import { trackGit } from "@lorepin/git-tracker";
import { TodoList } from "@lorepin/project-state";
import { tryRegisterProject } from "@lorepin/project-state/internal";
import * as z from "zod";
import { recordLine, renderRecord } from "../goodbye/render.ts";
import { addSuggestions } from "../goodbye/suggest.ts";
import { recordFacts } from "../narrate/facts.ts";
import { withModelSummary } from "../narrate/narrated.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { RecordStore } from "../sessions/records.ts";

/** Finding the first commit walks the whole history. Without an origin it is all that identifies a clone, so it is found again. */
async function takeDailySnapshot(project: Project): Promise<void> {
  const { origin, firstCommit } = snapshotFolderOf(project);
  await takeSnapshot(project, "daily", origin ? firstCommit : undefined);
}

const plainGoodbye = defineOperation({
  name: "goodbye",
  summary: "Sum up your session, and leave a message for the next one",
  effect: "write",
  catchUp: "conversations",
  input: z.object({
    message: z
      .string()
      .trim()
      .max(4000)
      .optional()
      .describe('A message that the next brief shows first; "" removes the last one'),
    next: z
      .array(z.string().trim().min(1).max(500))
      .max(30)
      .optional()
      .describe("A next step, to suggest as a todo"),
    commit: z.boolean().default(false).describe("Update CLAUDE.md or AGENTS.md, and commit only that file"),
    push: z.boolean().default(false).describe("Push the current branch"),
  }),
  positional: ["message..."],
  async run(context, { message, next = [], ...steps }) {
    const project = context.project();
    // The MCP server loads this file at every start, only to list the tool.
    const { publish } = await import("../goodbye/publish.ts");
    const { writeRecord } = await import("../goodbye/record.ts");
    const git = await publish(context, project, steps);
    if (git.failure) context.warn(git.failure, { isFailure: true });
    await trackGit(project);
    tryRegisterProject(project);
    const record = await writeRecord(context, project, { message, next });
    await takeDailySnapshot(project).catch((error) =>
      context.warn(`No snapshot was taken. ${explain(error)}`),
    );
    return { ...record, git };
  },
  render: ({ git, ...record }, _input, style) =>
    [renderRecord(record, style), git.done.join("\n")].filter(Boolean).join("\n\n"),
});

export const goodbye = withModelSummary(
  plainGoodbye,
  async ({ context, narrator }, { git: _git, ...record }) => {
    const { store } = context.project();
    const todos = new TodoList(store);
    const handoffs = record.happened.conversations
      .flatMap(({ sessionId }) => new HandoffStore(store).ofSession(sessionId))
      .flatMap(({ handoff }) =>
        record.branch === null || handoff.branch === record.branch ? [handoff] : [],
      );
    const open = todos.list({ status: "open", branch: record.branch, limit: 15 });
    const narration = await narrator.narrate("goodbye", recordFacts(record, handoffs, open));
    const steps = narration.narrative?.nextSteps.slice(0, 3).map((text) => ({ text })) ?? [];
    return store.transaction(() => {
      const added = addSuggestions(todos, steps, record.branch);
      const suggestedTodos = [...record.suggestedTodos, ...added.map(({ id, text }) => ({ id, text }))];
      new RecordStore(store).update({ ...record, ...narration, suggestedTodos });
      return { ...narration, suggestedTodos };
    });
  },
);

export const goodbyeTool = composeTool({
  name: "goodbye",
  description:
    "Save a message and next steps for the next conversation. Call it when the user is done for now.",
  effect: "write",
  input: z.object({
    message: toolField.text(),
    next: toolField.texts,
  }),
  route: ({ message, next }) => [call(plainGoodbye, { message: message || undefined, next })],
});

export const sessions = defineOperation({
  name: "sessions",
  summary: "Read the summaries that `goodbye` saved",
  effect: "read",
  input: z.object({
    id: z.string().trim().min(1).optional().describe('A record\'s id, the start of it, or "last"'),
    branch: branchField().optional().describe("Only this branch; . is the current one"),
    ...paging("records", 20),
  }),
  positional: ["id"],
  letters: { branch: "b" },
  async run(context, { id, branch, ...page }) {
    const project = context.project();
    const records = new RecordStore(project.store);
    return id
      ? records.find(id)
      : records.list({ ...page, branch: branch === "." ? ((await project.branch()) ?? "") : branch });
  },
  render(found, page, style, { isToolCall }) {
    if (!Array.isArray(found)) return renderRecord(found, style);
    const lines = [
      ...found.map((record) => recordLine(record, style)),
      ...pageFooter("records", found.length, page),
    ];
    if (lines.length > 0) return lines.join("\n");
    if (page.branch ?? page.skip) return "No session records match.";
    return isToolCall
      ? "No session records: only goodbye saves them. Call recall to find past conversations."
      : "No session records: only `lorepin goodbye` saves them. `lorepin conversations` lists your past conversations.";
  },
});
