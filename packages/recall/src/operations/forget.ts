// Lets `forget` take the ids that only recall shows: of commits, messages, hand-offs and agents' memories.

import { type Context, explain, type ForgetTarget, type Forgetter } from "@lorepin/core-store";
import { addTombstone, forgetWords, isSentence } from "@lorepin/core-store/internal";
import { chosenModel, removeVectors, Vectors } from "@lorepin/semantic-index";
import { messageTarget, sessionTarget } from "@lorepin/session-memory/internal";
import { purgeIndex } from "../index-writer.ts";
import type { RecallItem } from "../item.ts";
import { memoryKey } from "../memory-files.ts";
import { withRecallIndex } from "../open-index.ts";
import { withWorkIndex } from "../related/work-index.ts";
import { corpusOf } from "../search.ts";

/** A short subject, such as "Fix typo", recurs by chance and is left where it is quoted. */
const commitTarget = (id: string, text: string): ForgetTarget => ({
  kind: "commit",
  noun: "record of commit",
  id,
  text,
  keepsQuotations: !isSentence(text),
  addTombstones(store) {
    addTombstone(store, "event", `commit:${id}`);
    if (isSentence(text)) forgetWords(store, text);
  },
  remarks: ["Git still has it, and the brief and `status` show what git says."],
});

const memoryTarget = ({ id, text }: RecallItem): ForgetTarget => ({
  kind: "memory",
  noun: "copy of memory",
  id,
  text,
  addTombstones: (store) => void addTombstone(store, "memory", memoryKey(text)),
  remarks: ["The client's own memory file still has it."],
});

async function purgeVectors(context: Context, keys: () => string[]): Promise<void> {
  const { location, env } = context.project();
  const model = chosenModel(env);
  try {
    if (model) return await new Vectors(env, model, location, "memory").keepOnly(keys());
  } catch (error) {
    context.warn(
      `All vectors of this project's memory were removed, and will be made again: ${explain(error)}`,
    );
  }
  await removeVectors(location, "memory");
}

export const forgetter: Forgetter = {
  async find(context, prefix) {
    const project = context.project();
    const hit = await withRecallIndex(context, (db) => db.find(prefix.slice(0, 10)));
    if (hit?.kind === "memory") return [memoryTarget(hit)];
    if (hit?.kind === "message" && hit.session) return [messageTarget(hit.session, hit)];
    // A hand-off is made from its conversation, and can only go with it.
    if (hit?.kind === "handoff" && hit.session) return [sessionTarget(project.store, hit.session)];
    if (hit?.kind !== "commit") return [];
    const sha = (await project.git(["rev-parse", "--verify", `${hit.id}^{commit}`])).trim();
    return sha.startsWith(prefix) ? [commitTarget(sha, hit.text)] : [];
  },
  async purge(context) {
    await withWorkIndex(context.project(), { indexMs: Number.POSITIVE_INFINITY }, (db) =>
      purgeIndex(db.store),
    );
    await withRecallIndex(context, async (db) => {
      await purgeVectors(context, corpusOf(db).keys);
      purgeIndex(db.store);
    });
  },
};
