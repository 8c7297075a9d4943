import { readdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Context, type Env, LorepinError } from "@lorepin/core-store";
import { ifExists, lock, oneLine } from "@lorepin/core-store/internal";
import { installAddOn, isInstalled, loadLance, requireLanceBuild, semanticFolder } from "./add-on.ts";
import { chooseModel, downloadModel, type EmbeddingModel, modelIn } from "./model.ts";

const lockOf = (env: Env): Promise<Disposable | undefined> =>
  lock(`${semanticFolder(env)}.lock`, Number.POSITIVE_INFINITY);

function removeAll(env: Env, isUnwanted: (name: string) => boolean): void {
  for (const name of (ifExists(() => readdirSync(semanticFolder(env))) ?? []).filter(isUnwanted))
    rmSync(join(semanticFolder(env), name), { recursive: true, force: true });
}

/** Installs the add-on, and makes `name`, a model on Hugging Face or a folder, the one that is used. */
export async function enable({ env, cwd, ui }: Context, name: string): Promise<EmbeddingModel> {
  requireLanceBuild(process);
  const local = resolve(cwd, name);
  const isFolder = ifExists(() => statSync(local))?.isDirectory() === true;
  if (!isFolder && !/^\w[\w.-]*\/\w[\w.-]*$/.test(name)) {
    throw new LorepinError("NOT_FOUND", `${oneLine(name)} is neither a folder nor a model's name.`, {
      hint: "Give a folder that holds an ONNX model, or a name such as owner/model.",
    });
  }
  using _ = await lockOf(env);
  if (!isInstalled(env)) {
    ui.aside(`Installing LanceDB and Transformers.js from npm into ${semanticFolder(env)} (about 700 MB).`);
    removeAll(env, (it) => it.startsWith("add-on-"));
    await ui.progress("Installing", () => installAddOn(env));
  }
  loadLance(env);
  if (!isFolder) ui.aside(`Getting ${name} from Hugging Face, unless it is here already.`);
  const folder = isFolder
    ? local
    : await ui.progress("Downloading", (report) => downloadModel(env, name, report));
  const model = await modelIn(env, isFolder ? local : name, folder);
  chooseModel(env, model);
  return model;
}

export async function removeAddOn(env: Env): Promise<void> {
  using _ = await lockOf(env);
  removeAll(env, () => true);
}
