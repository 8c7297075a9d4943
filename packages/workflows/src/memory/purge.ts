import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Context, explain, removeDrafts } from "@lorepin/core-store";
import { chosenModel, removeVectors, Vectors } from "@lorepin/semantic-index";
import { corpusOf, purgeIndex, withLibrary } from "@lorepin/session-memory/recall";
import { purgeSnapshots } from "../exchange/amend.ts";
import { scrubRuns } from "../exchange/forgotten.ts";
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

/** An import that was killed leaves a copy of a store. A damaged one is the user's to delete, since it may hold the only copy of something. */
export function purgeLeftovers({ project, warn }: Context): void {
  const { dataDir } = project().location;
  removeDrafts(dataDir, 0);
  for (const name of readdirSync(dataDir).filter((it) => /^damaged-\d+\.db$/.test(it)))
    warn(
      `The damaged store ${join(dataDir, name)} cannot be searched, and may still hold it. Delete that file.`,
    );
}
