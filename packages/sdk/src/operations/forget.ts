import type { ForgetTarget } from "@lorepin/core-store";
import { type Context, defineOperation, LorepinError, refusal, usageError } from "@lorepin/core-store";
import {
  clip,
  loadErase,
  loadParts,
  oneLine,
  plural,
  purge,
  purgeLeftovers,
  toLorepinError,
} from "@lorepin/core-store/internal";
import { forgetOnRemote } from "@lorepin/import-export/internal";
import * as z from "zod";

/** A shorter prefix could match by a typo. */
const SHORTEST_ID = 4;

/** What was erased. A kind may add fields of its own, such as a note's `file`. */
export interface Forgotten {
  kind: string;
  id: string;
  /** How many messages and commands had its words. */
  copies: number;
  /** The result as text, including where copies remain. */
  message: string;
}

async function findTarget(context: Context, given: string): Promise<ForgetTarget> {
  const targets: ForgetTarget[] = [];
  for (const forgetter of await loadParts(context.features, (it) => it.forget))
    targets.push(...((await forgetter.find?.(context, given)) ?? []));
  const exact = targets.filter(({ id }) => id === given);
  const [target, other] = exact.length > 0 ? exact : targets;
  if (target && !other && (target.id === given || given.length >= SHORTEST_ID)) return target;
  const problem = target ? "Give more of the id than" : "Nothing has the id";
  throw new LorepinError("NOT_FOUND", `${problem} ${clip(oneLine(given), 60)}.`, {
    hint: "Find the id with `lorepin recall <words>`. Add --json to see a conversation's whole id.",
  });
}

async function forgetOne(context: Context, given: string): Promise<Forgotten> {
  const target = await findTarget(context, given);
  const { kind, noun = kind, id, text, keepsQuotations, along = "", remarks = [] } = target;
  const what = target.description ?? `the ${noun} “${clip(oneLine(text), 80)}”`;
  const quoted = keepsQuotations ? "" : ", and those words wherever a conversation has them";
  if (!(await context.ui.confirm(`Erase ${what}${quoted}? It cannot be undone.`, true, { isRisky: true })))
    throw refusal("Nothing was erased.", "Answer yes to erase it.");
  const [{ store }, erase] = [context.project(), await loadErase(context.features)];
  const forgetters = await loadParts(context.features, (it) => it.forget);
  const left = forgetters.flatMap((it) => it.copiesLeft?.(context, target) ?? []);
  const copies = store.transaction(() => {
    const fileNames = target.addTombstones(store) ?? [];
    const count = erase(store, { texts: keepsQuotations ? [] : [text], fileNames });
    target.removeFiles?.();
    return count;
  });
  const words = along || (copies > 0 ? `, and its words in ${plural(copies, "place")} in conversations` : "");
  const message = [`Erased ${noun} ${oneLine(id)}${words}.`, ...remarks, ...left].join("\n");
  return { kind, id, copies, ...target.details, message };
}

export const forget = defineOperation({
  name: "forget",
  summary: "Permanently erase a note, a conversation or anything else that has an id",
  effect: "write",
  worksPaused: true,
  catchUp: { when: ({ id }) => Boolean(id), with: "conversations" },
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
      const hint = "When that is fixed, run `lorepin forget --finish`.";
      throw new LorepinError(code, `It is forgotten, but its bytes may still be on the disk: ${message}`, {
        hint,
        cause,
      });
    }
    const onRemote = forgotten && (await forgetOnRemote(context));
    return onRemote ? { ...forgotten, message: `${forgotten.message}\n${onRemote}` } : forgotten;
  },
  render: (forgotten) => forgotten?.message ?? "No byte of what was forgotten is left.",
});
