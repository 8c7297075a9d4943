import { defineOperation, redact } from "@lorepin/core-store";
import { Layout } from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { hidePausedSubjects } from "@lorepin/git-tracker/internal";
import { snapshotIfDue } from "@lorepin/import-export/internal";
import { tryRegisterProject } from "@lorepin/project-state/internal";
import { branchThread, narrateOnce, narrationRows, withModelSummary } from "@lorepin/session-memory/internal";
import * as z from "zod";
import { details } from "./details.ts";
import { statusFacts } from "./facts.ts";
import { gatherStatus } from "./gather.ts";
import { summarySections } from "./summary.ts";

/** The `status` operation without the `ai` option. */
export const plainStatus = defineOperation({
  name: "status",
  summary: "Show where the work stands; so does `lorepin` alone",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    full: z
      .boolean()
      .default(false)
      .describe("Add the stack, the hand-off, notes, commits, activity and source TODOs"),
  }),
  async run(context, { full }) {
    tryRegisterProject(context.project());
    const found = await gatherStatus(context, full);
    await snapshotIfDue(context.project());
    return found;
  },
  render(found, _input, style) {
    const layout = new Layout(style);
    return layout.page(...summarySections(found, layout), ...details(found, layout));
  },
});

const statusWithNarration = withModelSummary(plainStatus, async ({ context, narrator, input }, found) => {
  // Show the status now, so that the user does not wait for the model.
  context.ui.show(plainStatus.render(found, input, context.style, context));
  const project = context.project();
  const commits = hidePausedSubjects(project, await listCommits(project.git, { from: ["HEAD"], limit: 8 }));
  const subjects = commits.map(({ subject }) => subject);
  const facts = statusFacts(found, branchThread(project, found.branch)?.main.handoff, subjects);
  return narrateOnce(
    project,
    narrator,
    { name: `status ${found.branch ?? ""}`, state: redact(facts) },
    facts,
  );
});

export const status: typeof statusWithNarration = {
  ...statusWithNarration,
  render(found, input, style, caller) {
    const rows = narrationRows(found, new Layout(style));
    return rows.length > 0 ? ["", ...rows].join("\n") : plainStatus.render(found, input, style, caller);
  },
};
