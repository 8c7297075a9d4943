import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Context,
  defineOperation,
  LorepinError,
  loadSettings,
  locate,
  PRIORITY,
  type Section,
  usageError,
} from "@lorepin/core-store";
import {
  announceWorkload,
  briefBranchName,
  catchUp,
  ifExists,
  plural,
  refuseIfExcluded,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { type Brief, buildBrief, FULL_BUDGET, renderBrief } from "../brief/brief.ts";
import { chosenSections } from "../brief/chosen.ts";
import { introduction, narrationSections, whoAndWhen } from "../brief/sections.ts";
import { branchThread } from "../brief/thread.ts";
import { handoffFromTranscript } from "../capture/from-transcript.ts";
import { conversationsNamedIn, findConversation } from "../conversations/ids.ts";
import { type Handoff, isWork } from "../handoff/handoff.ts";
import { handoffSections, textSection } from "../handoff/sections.ts";
import { handoffFacts } from "../narrate/facts.ts";
import { lockBackgroundSummaries, narrateOnce, withModelSummary } from "../narrate/narrated.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { handoffSubject, type Narration, NO_NARRATION } from "../sessions/narratives.ts";
import { briefSettings } from "../settings.ts";
import type { SharedHandoff } from "../shared/current.ts";
import { findShared } from "../shared/find.ts";
import type { SharedFile } from "../sharing/share.ts";
import { parentFolderBrief } from "./parent-brief.ts";

const full = z.boolean().default(false).describe("Show everything, however long it is");

const id = z.string().trim().min(1).optional().describe("A conversation to show in place of the last work");

/** An id of a whole conversation stands for its last work. */
async function findHandoff(context: Context, given: string): Promise<StoredHandoff> {
  const { target } = await findConversation(context, given);
  const all = new HandoffStore(context.project().store)
    .ofSession(target.session)
    .filter(({ handoff }) => target.kind !== "handoff" || handoff.branch === target.branch);
  const found = all.find(({ handoff }) => isWork(handoff)) ?? all[0];
  if (found) return found;
  throw new LorepinError("NOT_FOUND", "Nothing was said or done in that conversation.", {
    hint: "List the others with `lorepin conversations`.",
  });
}

async function budgetOf({ cwd, env }: Context, isFull: boolean): Promise<number> {
  return isFull ? FULL_BUDGET : (await loadSettings(briefSettings, locate(cwd), env)).maxCharacters;
}

export const brief = defineOperation({
  name: "brief",
  summary: "Show what your agent is told when a conversation starts",
  effect: "read",
  worksWithoutInit: ({ preview }) => preview,
  input: z.object({
    id,
    full,
    preview: z.boolean().default(false).describe("Try it before `lorepin init`; nothing is saved"),
  }),
  positional: ["id"],
  async run(context, { id, full }): Promise<Brief & { repositories?: string[]; conversations?: string[] }> {
    const budget = await budgetOf(context, full);
    if (id) {
      await catchUp(context, "conversations");
      const { sections, ...facts } = await chosenSections(context.project(), await findHandoff(context, id));
      return { text: renderBrief(sections, budget, full ? "" : "Add --full for more."), ...facts };
    }
    const ofParent = await parentFolderBrief(context, budget);
    if (ofParent) return ofParent;
    await catchUp(context, "conversations");
    const built = await buildBrief(context.project(), { budget, folder: context.cwd });
    return { ...built, conversations: conversationsNamedIn(context.project().store, built.text) };
  },
  render: ({ text }) => text,
});

type HandoffWithOpening = { handoff: Handoff; opening: string[] };
type ShownHandoff =
  | (Handoff & Narration & { opening: string[]; text: string; shared?: SharedHandoff })
  | { shared: SharedHandoff; text: string };

async function fromFile(file: string): Promise<HandoffWithOpening> {
  using _workload = announceWorkload("transcripts", ifExists(() => statSync(file))?.size ?? 0);
  const { unreadableLines, ...handoff } = await handoffFromTranscript(file);
  const where = handoff.branch === null ? "" : `, on ${briefBranchName(handoff.branch)}`;
  const skipped =
    unreadableLines > 0 ? [`${plural(unreadableLines, "line")} of the transcript could not be read.`] : [];
  return { handoff, opening: [`${whoAndWhen(handoff)}${where}.`, ...skipped] };
}

async function fromProject(context: Context): Promise<HandoffWithOpening> {
  const project = context.project();
  const branch = await project.branch();
  const thread = branchThread(project, branch);
  if (thread) return { handoff: thread.main.handoff, opening: [introduction(thread, branch)] };
  throw new LorepinError("NOT_FOUND", `No conversation is recorded on ${briefBranchName(branch)}.`, {
    hint: "Work with a coding agent here first, or name a file with --transcript.",
  });
}

const render = async (context: Context, sections: Section[], isFull: boolean): Promise<string> =>
  renderBrief(sections, await budgetOf(context, isFull), isFull ? "" : "Add --full for more.");

async function withText<Data extends Handoff & Narration & { opening: string[] }>(
  context: Context,
  found: Data,
  isFull: boolean,
  more: Section[] = [],
): Promise<Data & { text: string }> {
  const opening = textSection(PRIORITY.required, ...found.opening);
  const sections = [opening, ...handoffSections(found), ...narrationSections(found), ...more];
  return { ...found, text: await render(context, sections, isFull) };
}

const plainHandoff = defineOperation({
  name: "handoff",
  summary: "Show where the last conversation left the work, as it was then",
  effect: "read",
  catchUp: { when: ({ transcript }) => !transcript, with: "conversations" },
  input: z.object({
    transcript: z
      .string()
      .min(1)
      .optional()
      .describe("A coding agent's transcript to read instead; needs no project"),
    full,
  }),
  async run(context, input) {
    const file = input.transcript && resolve(context.cwd, input.transcript);
    if (file) refuseIfExcluded(context, file, input.transcript);
    const { handoff, opening } = await (file ? fromFile(file) : fromProject(context));
    return withText(context, { ...handoff, opening, ...NO_NARRATION }, input.full);
  },
  render: ({ text }) => text,
});

const ownHandoff = withModelSummary(plainHandoff, async ({ context, narrator, input }, found) => {
  const facts = handoffFacts(found);
  using _lock = await lockBackgroundSummaries(context);
  const narration = input.transcript
    ? await narrator.narrate("handoff", facts)
    : await narrateOnce(context.project(), narrator, handoffSubject(found), facts);
  return withText(context, { ...found, ...narration }, input.full);
});

/** The branch's shared hand-off takes the place of older work, and otherwise adds to it as in the brief. */
async function shownHandoff(
  context: Context,
  input: z.output<typeof ownHandoff.input>,
): Promise<ShownHandoff> {
  if (input.transcript) return ownHandoff.run(context, input);
  const project = context.project();
  const { shared, problem } = await findShared(project, await project.branch());
  if (problem) context.warn(problem, { isFailure: true });
  if (!shared) return ownHandoff.run(context, input);
  const sections = (await import("../brief/shared-sections.ts")).sharedSections(project, shared);
  if (shared.told === "whole") return { shared, text: await render(context, sections, input.full) };
  return { ...(await withText(context, await ownHandoff.run(context, input), input.full, sections)), shared };
}

export const handoff = defineOperation({
  name: ownHandoff.name,
  summary: "See where the last conversation stopped, or share that with a teammate",
  effect: "write",
  onlyReads: ({ share }) => !share,
  catchUp: { when: ({ transcript }) => !transcript, with: "conversations" },
  input: ownHandoff.input.extend({
    share: z
      .boolean()
      .default(false)
      .describe("Write it to a file that you commit with the branch; you see it first"),
  }),
  async run(context, { share, ...input }): Promise<ShownHandoff | SharedFile> {
    if (!share) return shownHandoff(context, input);
    if (input.transcript || input.full || input.ai)
      throw usageError("handoff", "--share does not go with --transcript, --full or --ai.");
    return (await import("../sharing/share.ts")).shareHandoff(context);
  },
  render: ({ text }) => text,
});
