// Lorepin does not depend on the large embedding libraries. They are installed on request, in the user's data folder.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { type Env, LorepinError, redact, refusal } from "@lorepin/core-store";
import {
  clipMiddle,
  digest,
  oneLine,
  programCall,
  searchPath,
  userDataFolder,
} from "@lorepin/core-store/internal";
import type { Lance, Transformers } from "./libraries.ts";

const MANIFEST = {
  private: true,
  dependencies: {
    "@huggingface/transformers": "4.3.2",
    "@lancedb/lancedb": "0.40.0",
    "apache-arrow": "18.1.0",
  },
  // LanceDB would bring an older copy of its own, 300 MB that nothing here uses.
  overrides: { "@huggingface/transformers": "$@huggingface/transformers" },
};

/** The machines that this release of LanceDB is built for. */
const LANCE_BUILDS = ["darwin arm64", "linux arm64", "linux x64", "win32 arm64", "win32 x64"];

/** Throws on a machine that LanceDB has no build for. npm would install it there all the same. */
export function requireLanceBuild({ platform, arch }: Pick<NodeJS.Process, "platform" | "arch">): void {
  if (LANCE_BUILDS.includes(`${platform} ${arch}`)) return;
  const isIntelMac = platform === "darwin" && arch === "x64";
  const rosetta = isIntelMac ? " On a Mac with Apple silicon, use the arm64 build of Node." : "";
  throw refusal(
    `Search by meaning needs LanceDB, which has no build for ${isIntelMac ? "Intel Macs" : `${platform} on ${arch}`}.`,
    `Nothing was downloaded, and search by words works as before.${rosetta}`,
  );
}

export const addOnError = (problem: string, reason: string, hint: string, cause: unknown): LorepinError =>
  new LorepinError("ADD_ON_FAILED", `${problem} (${reason}).`, { hint, cause });

export const semanticFolder = (env: Env): string => join(userDataFolder(env), "semantic");

/** The folder is named after the manifest, so a release that needs other versions installs them again. */
const addOnFolder = (env: Env): string =>
  join(semanticFolder(env), `add-on-${digest(JSON.stringify(MANIFEST)).slice(0, 8)}`);

export const isInstalled = (env: Env): boolean => existsSync(addOnFolder(env));

async function runNpm(cwd: string, env: Env): Promise<void> {
  // No install script is needed, and one of them would fetch CUDA.
  const args = [
    "install",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--no-global",
    "--include=optional",
    "--prefix=.",
  ];
  const own = { ...env, PATH: [dirname(process.execPath), ...searchPath(env)].join(delimiter) };
  try {
    await promisify(execFile)(...programCall("npm", args, own), { cwd, env: own, windowsHide: true });
  } catch (cause) {
    const { code, stderr = "" } = cause as { code?: unknown; stderr?: string };
    const reason = code === "ENOENT" ? "npm was not found" : clipMiddle(oneLine(redact(stderr)), 400);
    const hint = "Check that `npm view @lancedb/lancedb` works, and that 1 GB of disk is free.";
    throw addOnError("The add-on could not be installed", reason, hint, cause);
  }
}

/** Installs into a temporary folder and renames that, so that a failure leaves no partial install. */
export async function installAddOn(env: Env): Promise<void> {
  const draft = `${addOnFolder(env)}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  try {
    writeFileSync(join(draft, "package.json"), JSON.stringify(MANIFEST, null, 2));
    await runNpm(draft, env);
    renameSync(draft, addOnFolder(env));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function load<Library>(env: Env, name: string): Library {
  // The runtime would otherwise write a device id, and keep usage data to send.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return createRequire(join(addOnFolder(env), "package.json"))(name);
  } catch (cause) {
    const hint = "Run `lorepin semantic disable --remove`, then `lorepin semantic enable`.";
    throw addOnError("The add-on could not be loaded", clipMiddle(oneLine(String(cause)), 200), hint, cause);
  }
}

export const loadLance = (env: Env): Lance => load(env, "@lancedb/lancedb");
export const loadTransformers = (env: Env): Transformers => load(env, "@huggingface/transformers");
