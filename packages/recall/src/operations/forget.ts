// What has an id only in recall's hits, as things to forget.

import type { Context, ForgetTarget, Forgetter } from "@lorepin/core-store";
import { explain } from "@lorepin/core-store";
import { addTombstone, forgetWords, isSentence } from "@lorepin/core-store/internal";
import { chosenModel, removeVectors, Vectors } from "@lorepin/semantic-index";
import { messageTarget, sessionTarget } from "@lorepin/session-memory/internal";
import type { Item } from "../item.ts";
import { withLibrary } from "../library.ts";
import { memoryKey } from "../memory-files.ts";
import { corpusOf } from "../search.ts";
import { purgeIndex } from "../shelving.ts";
import { libraryOptions } from "./context.ts";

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

const memoryTarget = ({ id, text }: Item): ForgetTarget => ({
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
    const hit = await withLibrary(project, libraryOptions(context), (db) => db.find(prefix.slice(0, 10)));
    if (hit?.kind === "memory") return [memoryTarget(hit)];
    if (hit?.kind === "message" && hit.session) return [messageTarget(hit.session, hit)];
    // A hand-off is made from its conversation, and can only go with it.
    if (hit?.kind === "handoff" && hit.session) return [sessionTarget(project.store, hit.session)];
    if (hit?.kind !== "commit") return [];
    const sha = (await project.git(["rev-parse", "--verify", `${hit.id}^{commit}`])).trim();
    return sha.startsWith(prefix) ? [commitTarget(sha, hit.text)] : [];
  },
  purge: (context) =>
    withLibrary(context.project(), libraryOptions(context), async (db) => {
      await purgeVectors(context, corpusOf(db).keys);
      purgeIndex(db.store);
    }),
};
