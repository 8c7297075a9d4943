// The commands that gain a narrative. Each does its plain work first, so a model can only ever add to it.

import { join } from "node:path";
import {
  type Context,
  defineOperation,
  explain,
  lock,
  type Operation,
  type Project,
  redact,
  TodoList,
  userDataFolder,
} from "@lorepin/core-store";
import { listCommits, withoutPaused } from "@lorepin/git-tracker";
import {
  HandoffStore,
  handoffSubject,
  keepNarration,
  keptNarration,
  type Narration,
  RecordStore,
  type Subject,
} from "@lorepin/session-memory";
import * as z from "zod";
import { handoff, withText } from "../brief/operations.ts";
import { branchThread } from "../brief/thread.ts";
import { goodbye } from "../goodbye/operations.ts";
import { addSuggestions } from "../goodbye/suggest.ts";
import { Layout } from "../layout.ts";
import type { Status } from "../status/gather.ts";
import { status } from "../status/operation.ts";
import { handoffFacts, recordFacts, statusFacts } from "./facts.ts";
import { isInBackground, type Narrator, narratorFor, PAUSED } from "./narrator.ts";
import { narrationRows } from "./rows.ts";

/** Longer than any provider's time limit. */
const TURN_WAIT_MS = 200_000;

/** Background summaries take turns, so that each sees the summary or the failure of the one before. */
async function takeTurn(context: Context): Promise<Disposable | undefined> {
  if (!isInBackground(context)) return undefined;
  const turn = await lock(join(userDataFolder(context.env), "summary.lock"), Date.now() + TURN_WAIT_MS);
  if (!turn) throw new Error("The model is still busy with other summaries.");
  return turn;
}

function narrated<Input extends z.ZodObject, Output extends Narration>(
  operation: Operation<Input, Output>,
  enrich: (
    call: { context: Context; narrator: Narrator; input: z.output<Input> },
    output: Output,
  ) => Promise<Partial<Output>>,
): Operation {
  const ai = z.boolean().optional().describe("Add a model's summary, even with no llm.provider set");
  return defineOperation<z.ZodObject, Output>({
    ...operation,
    input: operation.input.extend({ ai }),
    async run(context, raw) {
      const input = raw as z.output<Input>;
      const output = await operation.run(context, input);
      // A file that was named may be of any project, and of a time when that was paused.
      const ai = (raw.ai as boolean | undefined) ?? (raw.transcript ? false : undefined);
      const narrator = await narratorFor(context, ai).catch((error) =>
        context.warn(`No model was asked. ${explain(error)}`),
      );
      if (!narrator) return output;
      const added = await enrich({ context, narrator, input }, output).catch((error) => ({
        modelFailure: explain(error),
      }));
      return { ...output, ...added };
    },
  });
}

/** A narrative is kept for as long as its subject stays the same, so looking twice costs nothing. */
async function narrateOnce(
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

const statusWithNarration = narrated(status, async ({ context, narrator, input }, found) => {
  // The status does not wait for the model.
  context.ui.show(status.render(found, input, context.style));
  const project = context.project();
  const commits = withoutPaused(project, await listCommits(project.git, { from: ["HEAD"], limit: 8 }));
  const facts = statusFacts(
    found,
    branchThread(project, found.branch)?.main.handoff,
    commits.map(({ subject }) => subject),
  );
  return narrateOnce(
    project,
    narrator,
    { name: `status ${found.branch ?? ""}`, state: redact(facts) },
    facts,
  );
});

export const narratedStatus: Operation = {
  ...statusWithNarration,
  render(found: Status, input: { full: boolean }, style) {
    const rows = narrationRows(found, new Layout(style));
    return rows.length > 0 ? ["", ...rows].join("\n") : status.render(found, input, style);
  },
};

export const narratedHandoff = narrated(handoff, async ({ context, narrator, input }, found) => {
  const facts = handoffFacts(found);
  using _turn = await takeTurn(context);
  const narration = input.transcript
    ? await narrator.narrate("handoff", facts)
    : await narrateOnce(context.project(), narrator, handoffSubject(found), facts);
  return withText(context, { ...found, ...narration }, input.full);
});

export const narratedGoodbye = narrated(goodbye, async ({ context, narrator }, { git: _git, ...record }) => {
  const { store } = context.project();
  const todos = new TodoList(store);
  const handoffs = record.happened.conversations
    .flatMap(({ sessionId }) => new HandoffStore(store).ofSession(sessionId))
    .flatMap(({ handoff }) => (record.branch === null || handoff.branch === record.branch ? [handoff] : []));
  const open = todos.list({ status: "open", branch: record.branch, limit: 15 });
  const narration = await narrator.narrate("goodbye", recordFacts(record, handoffs, open));
  const steps = narration.narrative?.nextSteps.slice(0, 3) ?? [];
  return store.transaction(() => {
    const added = addSuggestions(
      todos,
      steps.map((text) => ({ text })),
      record.branch,
    );
    const suggestedTodos = [...record.suggestedTodos, ...added.map(({ id, text }) => ({ id, text }))];
    new RecordStore(store).update({ ...record, ...narration, suggestedTodos });
    return { ...narration, suggestedTodos };
  });
});
