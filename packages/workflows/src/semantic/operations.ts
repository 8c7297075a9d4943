import {
  type Context,
  type Corpus,
  defineOperation,
  isInitialized,
  locate,
  plural,
  refusal,
} from "@lorepin/core-store";
import {
  chosenModel,
  DEFAULT_MODEL,
  disable,
  enable,
  type Model,
  removeVectors,
  Vectors,
} from "@lorepin/semantic-index";
import { corpusOf, withLibrary } from "@lorepin/session-memory/recall";
import { codeCorpus, withCodeMap } from "@lorepin/summarizer";
import * as z from "zod";
import { caughtUpLibrary } from "../memory/library.ts";
import { COLLECTIONS } from "./nearest.ts";

interface Report {
  /** Null while it is off. */
  model: string | null;
  /** How many texts of this project have a vector now. */
  embedded?: { memory: number; code: number };
}

async function embedProject(context: Context, model: Model, rebuild = false): Promise<Report> {
  const { env, ui, warn } = context;
  const location = locate(context.cwd);
  if (!location || !isInitialized(location)) return { model: model.name };
  const embed = async (name: (typeof COLLECTIONS)[number], corpus: Corpus): Promise<number> => {
    if (rebuild) await removeVectors(location, name);
    const vectors = new Vectors(env, model, location, name);
    await ui.progress(`Embedding ${name}`, (report) =>
      vectors.update(corpus, { deadline: Number.POSITIVE_INFINITY, report }),
    );
    return corpus.keys().length;
  };
  const memory = await withLibrary(context.project(), await caughtUpLibrary(context), (db) =>
    embed("memory", corpusOf(db)),
  );
  const code = await withCodeMap(location, { env, warn }, (map) => embed("code", codeCorpus(map)));
  return { model: model.name, embedded: { memory, code } };
}

function render({ model, embedded }: Report): string {
  if (!model) return "Search by meaning is off. `lorepin semantic enable` turns it on.";
  const counts =
    embedded &&
    ` Embedded here: ${plural(embedded.memory, "remembered text")} and ${plural(embedded.code, "file")}.`;
  return `Search by meaning is on, in all your projects, with ${model}.${counts ?? ""}`;
}

export const semanticStatus = defineOperation({
  name: "semantic status",
  summary: "Say whether recall and search blend in meaning",
  effect: "read",
  input: z.object({}),
  run: ({ env }): Report => ({ model: chosenModel(env)?.name ?? null }),
  render,
});

export const semanticEnable = defineOperation({
  name: "semantic enable",
  summary: "Install the add-on and a model, and blend meaning into recall and search",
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

export const semanticIndex = defineOperation({
  name: "semantic index",
  summary: "Embed all of this project now, instead of a little at each search",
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

export const semanticDisable = defineOperation({
  name: "semantic disable",
  summary: "Search by words alone again",
  effect: "write",
  input: z.object({
    remove: z
      .boolean()
      .default(false)
      .describe("Also delete the add-on, its models and this project's vectors"),
  }),
  async run({ env, cwd }, { remove }): Promise<Report> {
    await disable(env, { remove });
    const location = locate(cwd);
    if (remove && location) for (const name of COLLECTIONS) await removeVectors(location, name);
    return { model: null };
  },
  render,
});
