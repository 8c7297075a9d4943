// Adds a model's summary to a command. The command does its own work first, so a failing model cannot undo that.

import { join } from "node:path";
import { type Context, explain, type Operation, type Project } from "@lorepin/core-store";
import { lock, userDataFolder } from "@lorepin/core-store/internal";
import * as z from "zod";
import {
  type Narration,
  type NarrationSubject,
  saveNarration,
  storedNarration,
} from "../sessions/narratives.ts";
import { isInBackground, type Narrator, narratorFor, PAUSED } from "./narrator.ts";

/** Longer than any provider's time limit. */
const LOCK_WAIT_MS = 200_000;

/** Background summaries run one at a time, so that each sees the result of the one before. */
export async function lockBackgroundSummaries(context: Context): Promise<Disposable | undefined> {
  if (!isInBackground(context)) return undefined;
  const held = await lock(join(userDataFolder(context.env), "summary.lock"), Date.now() + LOCK_WAIT_MS);
  if (!held) throw new Error("The model is still busy with other summaries.");
  return held;
}

const ai = z.boolean().optional().describe("Add a model's summary, even with no llm.provider set");

/** Adds the option `ai` to an operation, and calls `enrich` to add to its result whenever a model may be asked. */
export function withModelSummary<Shape extends z.ZodRawShape, Output extends Narration>(
  operation: Operation<z.ZodObject<Shape>, Output>,
  enrich: (
    call: { context: Context; narrator: Narrator; input: z.output<z.ZodObject<Shape>> },
    output: Output,
  ) => Promise<Partial<Output>>,
): Operation<z.ZodObject<Shape & { ai: typeof ai }>, Output> {
  const extended: Operation<z.ZodObject, Output> = {
    ...(operation as Operation<z.ZodObject, Output>),
    input: operation.input.extend({ ai }),
    async run(context, raw) {
      const input = raw as z.output<z.ZodObject<Shape>>;
      const output = await operation.run(context, input);
      // A named transcript may be from another project or from a pause, so it is only sent with `--ai`.
      const isAsked = (raw.ai as boolean | undefined) ?? (raw.transcript ? false : undefined);
      const narrator = await narratorFor(context, isAsked).catch((error) =>
        context.warn(`No model was asked. ${explain(error)}`),
      );
      if (!narrator) return output;
      const added = await enrich({ context, narrator, input }, output).catch((error) => ({
        modelFailure: explain(error),
      }));
      return { ...output, ...added };
    },
  };
  return extended as Operation<z.ZodObject<Shape & { ai: typeof ai }>, Output>;
}

/** Returns the stored summary while its subject is unchanged, and otherwise asks the model and stores the answer. */
export async function narrateOnce(
  { store }: Project,
  narrator: Narrator,
  subject: NarrationSubject,
  facts: string,
): Promise<Narration> {
  const stored = storedNarration(store, subject);
  if (stored.narrative?.model === narrator.model) return stored;
  const narration = await narrator.narrate(subject.name.split(" ")[0] ?? "", facts);
  if (narration !== PAUSED) saveNarration(store, subject, narration);
  return narration;
}
