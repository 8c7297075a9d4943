import { type Context, defineOperation, locate, refusal } from "@lorepin/core-store";
import { isInitialized, plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import { embeddingCollections } from "./corpus.ts";
import { chooseNoModel, chosenModel, DEFAULT_MODEL, type EmbeddingModel } from "./model.ts";
import { enable, removeAddOn } from "./setup.ts";
import { removeVectors, Vectors } from "./vectors.ts";

export interface SemanticReport {
  /** Null while it is off. */
  model: string | null;
  /** How many texts of this project have a vector now. */
  embedded?: { memory: number; code: number };
}

async function embedProject(
  context: Context,
  model: EmbeddingModel,
  rebuild = false,
): Promise<SemanticReport> {
  const { env, ui } = context;
  const location = locate(context.cwd);
  if (!location || !isInitialized(location)) return { model: model.name };
  const embedded = { memory: 0, code: 0 };
  for (const { name, withCorpus } of await embeddingCollections.loadAll(context.features)) {
    if (rebuild) await removeVectors(location, name);
    const vectors = new Vectors(env, model, location, name);
    embedded[name] = await withCorpus(context, async (corpus) => {
      await ui.progress(`Embedding ${name}`, (report) =>
        vectors.update(corpus, { deadline: Number.POSITIVE_INFINITY, report }),
      );
      return corpus.keys().length;
    });
  }
  return { model: model.name, embedded };
}

function render({ model, embedded }: SemanticReport): string {
  if (!model) return "Search by meaning is off. `lorepin semantic enable` turns it on.";
  const counts =
    embedded &&
    ` Embedded here: ${plural(embedded.memory, "remembered text")} and ${plural(embedded.code, "file")}.`;
  return `Search by meaning is on, in all your projects, with ${model}.${counts ?? ""}`;
}

export const status = defineOperation({
  name: "semantic status",
  summary: "Show whether search by meaning is on",
  effect: "read",
  input: z.object({}),
  run: ({ env }): SemanticReport => ({ model: chosenModel(env)?.name ?? null }),
  render,
});

export const enableOperation = defineOperation({
  name: "semantic enable",
  summary: "Turn search by meaning on; this installs an add-on and a model",
  effect: "write",
  worksPaused: true,
  input: z.object({
    model: z
      .string()
      .min(1)
      .default(DEFAULT_MODEL)
      .describe("A model's name on Hugging Face, or a folder that holds one"),
  }),
  run: async (context, { model }) => embedProject(context, await enable(context, model)),
  render,
});

export const index = defineOperation({
  name: "semantic index",
  summary: "Index the whole project for search by meaning now, instead of a little at each search",
  effect: "read",
  input: z.object({ rebuild: z.boolean().default(false).describe("Throw its vectors away first") }),
  run(context, { rebuild }) {
    const model = chosenModel(context.env);
    if (!model) throw refusal("Search by meaning is off.", "Run `lorepin semantic enable`.");
    context.project();
    return embedProject(context, model, rebuild);
  },
  render,
});

export const disableOperation = defineOperation({
  name: "semantic disable",
  summary: "Turn search by meaning off",
  effect: "write",
  input: z.object({
    remove: z
      .boolean()
      .default(false)
      .describe("Also delete the add-on, its models and this project's vectors"),
  }),
  async run({ env, cwd, features }, { remove }): Promise<SemanticReport> {
    chooseNoModel(env);
    if (remove) await removeAddOn(env);
    const location = locate(cwd);
    if (remove && location)
      for (const { name } of await embeddingCollections.loadAll(features))
        await removeVectors(location, name);
    return { model: null };
  },
  render,
});
