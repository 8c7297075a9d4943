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
import { refuseIfExcluded } from "@lorepin/core-store/exclusions";
import {
  type Handoff,
  handoffFromTranscript,
  handoffSections,
  type Narration,
  UNNARRATED,
} from "@lorepin/session-memory";
import * as z from "zod";
import { catchUp } from "../catch-up.ts";
import { keepHeapSmallFor } from "../heap.ts";
import { buildBrief, FULL_BUDGET, frame } from "./brief.ts";
import { branchName, fixed, introduction, whoAndWhen } from "./sections.ts";
import { narrationSections } from "./state.ts";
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

export async function withText<Told extends Handoff & Narration & { opening: string[] }>(
  context: Context,
  told: Told,
  isFull: boolean,
): Promise<Told & { text: string }> {
  const sections = [fixed(...told.opening), ...handoffSections(told), ...narrationSections(told)];
  return {
    ...told,
    text: frame(sections, await budgetOf(context, isFull), isFull ? "" : "Add --full for more."),
  };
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
      .describe("A transcript of Claude Code, Codex or Gemini CLI to read instead; needs no project"),
    full,
  }),
  async run(context, input) {
    const file = input.transcript && resolve(context.cwd, input.transcript);
    if (file) refuseIfExcluded(context, file, input.transcript);
    const { handoff, opening } = await (file ? fromFile(file) : fromProject(context));
    return withText(context, { ...handoff, opening, ...UNNARRATED }, input.full);
  },
  render: ({ text }) => text,
});
