import { type Context, explain, requireLocation } from "@lorepin/core-store";
import { plural } from "@lorepin/core-store/internal";
import type { EmbeddingCollection, NearestSearch } from "./corpus.ts";
import { chosenModel } from "./model.ts";
import { Vectors } from "./vectors.ts";

/** A search spends this long on texts that have no vector yet. */
const CATCH_UP_MS = 8000;

/**
 * Returns a search by meaning in a collection, or `undefined` if that is off. If it fails, it warns and finds nothing.
 */
export function nearestIn(
  { cwd, env, ui, warn }: Context,
  collection: EmbeddingCollection["name"],
): NearestSearch | undefined {
  const model = chosenModel(env);
  if (!model) return undefined;
  const vectors = new Vectors(env, model, requireLocation(cwd), collection);
  return async (query, corpus, options) => {
    try {
      const deadline = Date.now() + CATCH_UP_MS;
      const left = await ui.progress("Embedding", (report) => vectors.update(corpus, { deadline, report }));
      if (left > 0)
        warn(
          `${plural(left, "text")} could only be searched by words so far. \`lorepin semantic index\` embeds them all.`,
        );
      return await vectors.nearest(query, options);
    } catch (error) {
      warn(`This was searched by words alone: ${explain(error)}`);
      return new Map();
    }
  };
}
