// Adding a model's narrative to a command. The command does its plain work first, so a model can only add to it.

import { join } from "node:path";
import { type Context, explain, type Operation, type Project } from "@lorepin/core-store";
import { lock, userDataFolder } from "@lorepin/core-store/internal";
import * as z from "zod";
import { keepNarration, keptNarration, type Narration, type Subject } from "../sessions/narratives.ts";
import { isInBackground, type Narrator, narratorFor, PAUSED } from "./narrator.ts";

/** Longer than any provider's time limit. */
const TURN_WAIT_MS = 200_000;

/** Background summaries take turns, so that each sees the summary or the failure of the one before. */
export async function takeTurn(context: Context): Promise<Disposable | undefined> {
  if (!isInBackground(context)) return undefined;
  const turn = await lock(join(userDataFolder(context.env), "summary.lock"), Date.now() + TURN_WAIT_MS);
  if (!turn) throw new Error("The model is still busy with other summaries.");
  return turn;
}

const ai = z.boolean().optional().describe("Add a model's summary, even with no llm.provider set");

/** Gives an operation the option `ai`, and has `enrich` add to its result whenever a model may be asked. */
export function narrated<Shape extends z.ZodRawShape, Output extends Narration>(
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
      // A file that was named may be of any project, and of a time when that was paused.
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

/** A narrative is kept for as long as its subject stays the same, so looking twice costs nothing. */
export async function narrateOnce(
  { store }: Project,
  narrator: Narrator,
  subject: Subject,
  facts: string,
): Promise<Narration> {
  const kept = keptNarration(store, subject);
  if (kept.narrative?.model === narrator.model) return kept;
  const narration = await narrator.narrate(subject.name.split(" ")[0] ?? "", facts);
  if (narration !== PAUSED) keepNarration(store, subject, narration);
  return narration;
}
