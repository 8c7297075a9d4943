// The repositories that `refs` is measured on, and the cache of their ground truth.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Compiler, run } from "./compiler.ts";
import { goCompiler } from "./go.ts";
import { pythonCompiler } from "./python.ts";
import { sample, type Truth } from "./sample.ts";
import { typescriptCompiler } from "./typescript.ts";

const CACHE = join(import.meta.dirname, "../../../.cache/refs");

type StartCompiler = (root: string, tools: string) => Compiler | Promise<Compiler>;

const python =
  (sources: string[], requires: string): StartCompiler =>
  (root, tools) =>
    pythonCompiler(root, tools, { sources, requires: requires.split(" ") });

/** By the name of the clone's folder. */
export const REPOSITORIES: Record<string, StartCompiler> = {
  gin: goCompiler,
  pydantic: python(
    ["pydantic-core/python"],
    "typing-extensions annotated-types typing-inspection email-validator pytest dirty-equals mypy",
  ),
  zod: (root) =>
    typescriptCompiler(root, {
      config: "tsconfig.json",
      include: [":!packages/docs"],
      workspace: "packages/zod",
    }),
  caddy: goCompiler,
  pytest: python(["src"], "iniconfig packaging pluggy pygments attrs"),
  hono: (root) =>
    typescriptCompiler(root, { config: "tsconfig.spec.json", include: ["src", "runtime-tests"] }),
  fzf: goCompiler,
  flask: python(
    ["src"],
    "blinker click itsdangerous jinja2 markupsafe werkzeug asgiref python-dotenv pytest",
  ),
  zustand: (root) => typescriptCompiler(root, { config: "tsconfig.json", include: ["src", "tests"] }),
};

/** The truth for the commit that `clone` is at. The compiler works in a copy, since it needs files of its own there. */
export async function groundTruth(name: string, clone: string, seed: string): Promise<Truth> {
  const root = join(CACHE, `${name}-${run(clone, ["git", "rev-parse", "--short=12", "HEAD"]).trim()}`);
  const saved = `${root}-${seed}.json`;
  if (existsSync(saved)) return JSON.parse(readFileSync(saved, "utf8"));
  const start = REPOSITORIES[name];
  if (!start)
    throw new Error(
      `No compiler is set up for ${name}. Choose from ${Object.keys(REPOSITORIES).join(", ")}.`,
    );
  console.error(`Asking the compiler about ${name}.`);
  const tools = join(CACHE, "tools");
  mkdirSync(tools, { recursive: true });
  if (!existsSync(root)) run(CACHE, ["git", "clone", "--quiet", "--shared", clone, root]);
  using compiler = await start(root, tools);
  const truth = await sample(compiler, seed);
  writeFileSync(saved, JSON.stringify(truth));
  return truth;
}
