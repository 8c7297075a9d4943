import {
  type Context,
  clip,
  defineOperation,
  LorepinError,
  oneLine,
  plural,
  refusal,
  toLorepinError,
  usageError,
} from "@lorepin/core-store";
import { refuseIfTaskInUse, tasksAndProtocols } from "@lorepin/dispatch-engine";
import { shortSessionId } from "@lorepin/session-memory";
import {
  addTombstones,
  findTargets,
  forgetNote,
  isQuotable,
  type Target,
} from "@lorepin/session-memory/forget";
import { notebookOf } from "@lorepin/session-memory/operations/context";
import { withLibrary } from "@lorepin/session-memory/recall";
import { codeReader } from "@lorepin/summarizer/prints";
import * as z from "zod";
import { eraseForgotten } from "../exchange/forgotten.ts";
import { caughtUpLibrary } from "./library.ts";
import { purge, purgeLeftovers } from "./purge.ts";

/** A shorter start of an id is too easily a slip of the hand. */
const SHORTEST_ID = 4;

const NOUNS: Record<Target["kind"], string> = {
  note: "note",
  session: "conversation",
  message: "message",
  todo: "todo",
  record: "session record",
  event: "event",
  commit: "record of commit",
  memory: "copy of memory",
  task: "task",
  protocol: "protocol",
};

interface Forgotten {
  kind: Target["kind"];
  id: string;
  /** Of a conversation. */
  messages?: number;
  /** The conversations that shared some of it, as a fork does with its origin. */
  forks?: string[];
  /** How many messages and commands had its words. */
  copies?: number;
  /** The team's file that was removed. */
  file?: string | null;
  /** The notes that it had superseded. */
  restored?: string[];
}

async function findTarget(context: Context, given: string): Promise<Target> {
  const project = context.project();
  const options = await caughtUpLibrary(context);
  await notebookOf(context, project, codeReader);
  const hit = await withLibrary(project, options, (db) => db.find(given.slice(0, 10)));
  const targets = [
    ...findTargets(project, given, hit),
    ...tasksAndProtocols(project.store).filter(({ id }) => id.startsWith(given)),
  ];
  const [target, other] = targets.some(({ id }) => id === given)
    ? targets.filter(({ id }) => id === given)
    : targets;
  if (!target || other || (target.id !== given && given.length < SHORTEST_ID)) {
    const problem = target ? "Give more of the id than" : "Nothing has the id";
    throw new LorepinError("NOT_FOUND", `${problem} ${clip(oneLine(given), 60)}.`, {
      hint: "`lorepin recall` shows the id of all that it finds, and with --json a conversation's whole id.",
    });
  }
  if (target.kind !== "commit") return target;
  const id = (await project.git(["rev-parse", "--verify", `${target.id}^{commit}`])).trim();
  if (id.startsWith(given)) return { ...target, id };
  throw new LorepinError("NOT_FOUND", `Nothing has the id ${clip(oneLine(given), 60)}.`, {
    hint: "Check it.",
  });
}

async function erase(context: Context, target: Target): Promise<Forgotten> {
  const { kind, id, text } = target;
  const project = context.project();
  if (target.kind === "note")
    return {
      kind,
      id,
      copies: forgetNote(project, target.note),
      file: target.note.file,
      restored: target.note.replaces,
    };
  if (kind === "task") refuseIfTaskInUse(project.store, id);
  const copies = project.store.transaction(() => {
    addTombstones(project.store, target);
    return eraseForgotten(project.store, isQuotable(target) ? [text] : []);
  });
  return target.kind === "session"
    ? { kind, id, messages: target.messages, forks: target.forks }
    : { kind, id, copies };
}

const nameForks = (forks: string[]): string =>
  `${plural(forks.length, "other conversation")} (${clip(forks.map(shortSessionId).join(", "), 100)})`;

async function forgetOne(context: Context, given: string): Promise<Forgotten> {
  const target = await findTarget(context, given);
  const shared =
    target.kind === "session" && target.forks.length > 0
      ? `, also where it is copied in ${nameForks(target.forks)}`
      : "";
  const quoted = isQuotable(target) ? ", and those words wherever a conversation has them" : "";
  const what = `${target.kind === "session" ? "the whole" : "the"} ${NOUNS[target.kind]} “${clip(oneLine(target.text), 80)}”${shared}${quoted}`;
  if (await context.ui.confirm(`Erase ${what}? It cannot be undone.`, true, { isRisky: true }))
    return erase(context, target);
  throw refusal("Nothing was erased.", "Answer yes to erase it.");
}

const STAYS: Partial<Record<Target["kind"], string>> = {
  session: "Its notes and todos stay, and so does the client's own transcript.",
  message: "The client's own transcript still has it.",
  commit: "Git still has it, and the brief and `status` show what git says.",
  memory: "The client's own memory file still has it.",
};

function render(forgotten: Forgotten | null): string {
  if (!forgotten) return "No byte of what was forgotten is left.";
  const { kind, id, messages, forks = [], copies = 0, file, restored = [] } = forgotten;
  const along = [
    messages !== undefined && `, with its ${plural(messages, "message")}`,
    forks.length > 0 && `, and what it shared with ${nameForks(forks)}`,
    copies > 0 && `, and its words in ${plural(copies, "place")} in conversations`,
  ];
  return [
    `Erased ${NOUNS[kind]} ${oneLine(id)}${along.filter(Boolean).join("")}.`,
    STAYS[kind],
    file && `Removed ${oneLine(file)}; if it was committed, git's history still has it.`,
    restored.length > 0 &&
      `What it superseded stands again, unless it is forgotten too: ${restored.join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const forget = defineOperation({
  name: "forget",
  summary: "Erase a note, a conversation or anything else that has an id, for good",
  effect: "write",
  worksPaused: true,
  input: z.object({
    id: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe("An id as recall or a list shows it, or enough of the start of it"),
    finish: z.boolean().default(false).describe("Only finish an erasure that was interrupted"),
  }),
  positional: ["id"],
  async run(context, { id, finish }) {
    if (!id && !finish) throw usageError("forget", "Give the id of what is to be erased.");
    const forgotten = id ? await forgetOne(context, id) : null;
    try {
      await purge(context);
      purgeLeftovers(context);
    } catch (cause) {
      const { code, message } = toLorepinError(cause);
      const hint = "When that is mended, run `lorepin forget --finish`.";
      throw new LorepinError(code, `It is forgotten, but its bytes may still be on the disk: ${message}`, {
        hint,
        cause,
      });
    }
    return forgotten;
  },
  render,
});
