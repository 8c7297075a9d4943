import { type Context, explain } from "@lorepin/core-store";
import { chosenModel, removeVectors, Vectors } from "@lorepin/semantic-index";
import { corpusOf, purgeIndex, withLibrary } from "@lorepin/session-memory/recall";
import { scrubRuns } from "../exchange/forgotten.ts";
import { purgeSnapshots } from "../exchange/shelves.ts";
import { forgetPages } from "../obsidian/sync.ts";
import { libraryOptions } from "./library.ts";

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

/** Takes what has left the store's rows out of its bytes, and out of all that was made from it. */
export async function purge(context: Context): Promise<void> {
  const project = context.project();
  scrubRuns(project.store);
  await forgetPages(context);
  await withLibrary(project, libraryOptions(context), async (db) => {
    await purgeVectors(context, corpusOf(db).keys);
    purgeIndex(db.store);
  });
  project.store.purge();
  await purgeSnapshots(project);
}
