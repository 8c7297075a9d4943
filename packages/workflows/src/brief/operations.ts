import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Context,
  defineOperation,
  ifExists,
  isInitialized,
  LorepinError,
  loadConfig,
  locate,
  type Project,
  plural,
  requireLocation,
} from "@lorepin/core-store";
import { type Handoff, handoffFromTranscript, handoffSections } from "@lorepin/session-memory";
import * as z from "zod";
import { catchUp } from "../catch-up.ts";
import { keepHeapSmallFor } from "../heap.ts";
import { buildBrief, FULL_BUDGET, frame } from "./brief.ts";
import { branchName, fixed, introduction, whoAndWhen } from "./sections.ts";
import { branchThread } from "./thread.ts";

const full = z.boolean().default(false).describe("Include what the usual size leaves out");

async function budgetOf({ cwd, env }: Context, isFull: boolean): Promise<number> {
  return isFull ? FULL_BUDGET : (await loadConfig(locate(cwd), env)).brief.maxCharacters;
}

export function catchUpWithProgress({ ui }: Context, project: Project): Promise<boolean> {
  return ui.progress("Reading transcripts", (onProgress) => catchUp(project, { onProgress }));
}

export const brief = defineOperation({
  name: "brief",
  summary: "Show what a new conversation is told",
  effect: "read",
  input: z.object({
    full,
    preview: z.boolean().default(false).describe("Work without `lorepin init`, and then write nothing"),
  }),
  tool: {
    name: "context",
    description:
      "Get where work on this branch stopped: the goal, the user's corrections, edits, commits, failing checks, " +
      "open tasks and what changed since. Call it at the start if no <lorepin-brief> was given, after switching " +
      "branch, or with full for what the brief left out.",
    alwaysLoad: true,
    withhold: ["preview"],
  },
  async run(context, input) {
    const project = context.project({
      temporary: input.preview && !isInitialized(requireLocation(context.cwd)),
    });
    const budget = await budgetOf(context, input.full);
    await catchUpWithProgress(context, project);
    return buildBrief(project, { budget });
  },
  render: ({ text }) => text,
});

type Introduced = { handoff: Handoff; opening: string[] };

async function fromFile(file: string): Promise<Introduced> {
  keepHeapSmallFor(ifExists(() => statSync(file))?.size ?? 0);
  const { unreadableLines, ...handoff } = await handoffFromTranscript(file);
  const where = handoff.branch === null ? "" : `, on ${branchName(handoff.branch)}`;
  const skipped =
    unreadableLines > 0 ? [`${plural(unreadableLines, "line")} of the transcript could not be read.`] : [];
  return { handoff, opening: [`${whoAndWhen(handoff)}${where}.`, ...skipped] };
}

async function fromProject(context: Context): Promise<Introduced> {
  const project = context.project();
  await catchUpWithProgress(context, project);
  const branch = await project.branch();
  const thread = branchThread(project, branch);
  if (thread) return { handoff: thread.main.handoff, opening: [introduction(thread, branch)] };
  throw new LorepinError("NOT_FOUND", `No conversation is recorded on ${branchName(branch)}.`, {
    hint: "Work with a coding agent here first, or name a file with --transcript.",
  });
}

export const handoff = defineOperation({
  name: "handoff",
  summary: "Show where the last conversation left the work, as it was then",
  effect: "read",
  input: z.object({
    transcript: z
      .string()
      .min(1)
      .optional()
      .describe("A Claude Code transcript or Codex rollout to read instead; needs no project"),
    full,
  }),
  async run(context, input) {
    const { handoff, opening } = await (input.transcript
      ? fromFile(resolve(context.cwd, input.transcript))
      : fromProject(context));
    const sections = [fixed(...opening), ...handoffSections(handoff)];
    return {
      ...handoff,
      text: frame(sections, await budgetOf(context, input.full), input.full ? "" : "Add --full for more."),
    };
  },
  render: ({ text }) => text,
});
