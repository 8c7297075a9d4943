import { shortSessionId } from "@lorepin/clients/internal";
import { type Context, defineOperation, LorepinError, type Style } from "@lorepin/core-store";
import { ago, clip, nameBranch, oneLine } from "@lorepin/core-store/internal";
import type { Dismisser } from "@lorepin/project-state/internal";
import * as z from "zod";
import { describeOpenParts } from "../brief/open-section.ts";
import { chainsOf, describeChain, listOpenWork, type OpenWork, visibleHandoffs } from "../brief/open-work.ts";
import { conversationTargets, findConversation } from "../conversations/ids.ts";
import { setDropped } from "../sessions/drops.ts";

const GOAL_CHARACTERS = 200;
const PARTS_SIZE = 300;

const byId = z.object({ id: z.string().trim().min(1).describe("The id of one of its conversations") });
const goalLine = ({ goal }: OpenWork): string => clip(oneLine(goal ?? "(no request)"), GOAL_CHARACTERS);

function renderWork(work: OpenWork, { paint }: Style): string[] {
  const { id, conversations, at, branch, root } = work;
  const sequels = conversations.slice(1).map(shortSessionId);
  const facts = [
    ago(at),
    `on ${oneLine(nameBranch(branch))}`,
    root && `in ${oneLine(root)}`,
    sequels.length > 0 && `continued in ${sequels.join(", ")}`,
  ];
  return [
    `${paint("bold", shortSessionId(id))}  ${paint("dim", facts.filter(Boolean).join(", "))}`,
    `  ${goalLine(work)}`,
    `  ${paint("yellow", describeOpenParts(work, PARTS_SIZE))}`,
  ];
}

export const openWorkList = defineOperation({
  name: "open-work list",
  summary: "List work that is uncommitted, stashed, failing or has open tasks",
  effect: "read",
  catchUp: "conversations",
  input: z.object({ dropped: z.boolean().default(false).describe("List what was dropped instead") }),
  run: async ({ project }, { dropped }) => (await listOpenWork(project(), { isDropped: dropped })).work,
  render(found, { dropped }, style) {
    if (found.length === 0) return dropped ? "No unfinished work has been dropped." : "No work is open.";
    const footer = `To see one: lorepin brief <id>. To ${dropped ? "list it again: lorepin open-work restore" : "give it up: lorepin open-work drop"} <id>`;
    return [...found.flatMap((it) => renderWork(it, style)), style.paint("dim", footer)].join("\n");
  },
});

/** Drops or restores the whole chain of conversations that one id belongs to. */
async function setChainDropped(context: Context, given: string, isDropped: boolean): Promise<OpenWork> {
  const project = context.project();
  const { session } = await findConversation(context, given);
  const chains = chainsOf(await visibleHandoffs(project, !isDropped));
  const chain = chains.find((it) => it.some(({ sessionId }) => sessionId === session.id));
  if (!chain) {
    const [kind, option] = isDropped ? ["open", ""] : ["dropped", " --dropped"];
    throw new LorepinError("NOT_FOUND", `Conversation ${shortSessionId(session.id)} has no ${kind} work.`, {
      hint: `\`lorepin open-work${option}\` lists what is ${kind}.`,
    });
  }
  setDropped(project.store, chain, isDropped);
  return describeChain(project, chain, isDropped);
}

export const openWorkDrop = defineOperation({
  name: "open-work drop",
  summary: "Stop listing a piece of work as open; no file is changed",
  effect: "write",
  catchUp: "conversations",
  input: byId,
  positional: ["id"],
  run: (context, { id }) => setChainDropped(context, id, true),
  render: (work) =>
    `Dropped ${shortSessionId(work.id)}  ${goalLine(work)}\nNo file was changed. To undo: lorepin open-work restore ${shortSessionId(work.id)}`,
});

export const openWorkRestore = defineOperation({
  name: "open-work restore",
  summary: "List dropped work as open again",
  effect: "write",
  catchUp: "conversations",
  input: byId,
  positional: ["id"],
  run: (context, { id }) => setChainDropped(context, id, false),
  render: (work) => `Restored ${shortSessionId(work.id)}  ${goalLine(work)}`,
});

/** Lets the todo tool's `dismiss` drop open work, so that agents need no tool of their own for it. */
export const dismissOpenWork: Dismisser = ({ project }, id) =>
  conversationTargets(project().store, id).length > 0 ? openWorkDrop : undefined;
