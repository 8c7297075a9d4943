// Chooses and loads the embedding model. Only `semantic enable` downloads one; everything else works offline.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Env, fetchWith, redact } from "@lorepin/core-store";
import { clipMiddle, digest, ifExists, oneLine } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import { addOnError, loadTransformers, semanticFolder } from "./add-on.ts";

export const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
/** The model handles about this much text well. */
const MAX_CHARACTERS = 1000;

/** An embedding model on this machine. */
export interface EmbeddingModel {
  /** As the user gave it. */
  name: string;
  folder: string;
  /** Tells its vectors from another model's. */
  id: string;
}

export type Embed = (text: string) => Promise<number[]>;

const choiceFile = (env: Env): string => join(semanticFolder(env), "model.json");

/** Returns the model that the user has enabled, or `undefined` if search by meaning is off. */
export function chosenModel(env: Env): EmbeddingModel | undefined {
  const text = ifExists(() => readFileSync(choiceFile(env), "utf8"));
  return text ? JSON.parse(text) : undefined;
}

export const chooseModel = (env: Env, model: EmbeddingModel): void =>
  writeFileSync(choiceFile(env), JSON.stringify(model));
export const chooseNoModel = (env: Env): void => rmSync(choiceFile(env), { force: true });

const failure = (problem: string, cause: unknown, hint: string): Error =>
  addOnError(problem, clipMiddle(oneLine(redact(String(cause))), 300), hint, cause);

/** Downloads a model, and returns its folder. `HF_ENDPOINT` names a mirror. */
export async function downloadModel(
  env: Env,
  name: string,
  report: (fraction: number) => void,
): Promise<string> {
  const library = loadTransformers(env);
  const cache = join(semanticFolder(env), "models");
  Object.assign(
    library.env,
    { allowRemoteModels: true, fetch: fetchWith(env) },
    env.HF_ENDPOINT && { remoteHost: env.HF_ENDPOINT },
  );
  try {
    await library.pipeline("feature-extraction", name, {
      dtype: "q8",
      cache_dir: cache,
      progress_callback: ({ status, progress = 0 }) => status === "progress_total" && report(progress / 100),
    });
    return join(cache, name);
  } catch (cause) {
    const hint = "Check the name and the network, or give a folder with --model.";
    throw failure(`${name} could not be downloaded`, cause, hint);
  }
}

async function loadEmbedder(env: Env, folder: string): Promise<Embed> {
  const library = loadTransformers(env);
  library.env.allowRemoteModels = false;
  const dtype = existsSync(join(folder, "onnx", "model_quantized.onnx")) ? "q8" : "fp32";
  try {
    const extract = await library.pipeline("feature-extraction", folder, { dtype, local_files_only: true });
    // Embed one text at a time: in a batch, a quantised model's result depends on the other texts, and is hardly
    // faster.
    return async (text) => [
      ...(await extract(text.slice(0, MAX_CHARACTERS), { pooling: "mean", normalize: true })).data,
    ];
  } catch (cause) {
    const hint =
      "It needs config.json, the tokenizer's files and onnx/model.onnx; run `lorepin semantic enable` again.";
    throw failure(`The model in ${folder} could not be loaded`, cause, hint);
  }
}

const embedders = new Map<string, Embed>();

/** Loads a model once for each process, so that a server's later calls are fast. */
export async function embedderOf(env: Env, folder: string): Promise<Embed> {
  const embed = embedders.get(folder) ?? (await loadEmbedder(env, folder));
  embedders.set(folder, embed);
  return embed;
}

/** Checks that a model works. Its id is the digest of its vector for one sample sentence. */
export async function modelIn(env: Env, name: string, folder: string): Promise<EmbeddingModel> {
  const sample = await (await embedderOf(env, folder))("Amounts are integer cents.");
  return { name, folder, id: digest(sample.map((value) => value.toFixed(2)).join()).slice(0, 8) };
}
