// The files in which a project names itself and what it depends on.
import { parseJsonc } from "@lorepin/core-store/internal";
import { getNodeValue } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { FRAMEWORKS } from "./tables.ts";

export interface Manifest {
  name?: unknown;
  description?: unknown;
  /** Words among which are the names of its dependencies. */
  dependencies: string[];
  /** Package scripts, and the package manager that it asks for. */
  scripts?: string[];
  packageManager?: unknown;
}

interface ManifestKind {
  file: RegExp;
  ecosystem: keyof typeof FRAMEWORKS;
  /** Throws if the text is broken. */
  read(text: string, path: string): Manifest;
}

type Table = Record<string, unknown>;

const table = (value: unknown): Table =>
  typeof value === "object" && value !== null ? (value as Table) : {};

/** Whole names only, so that `flask-cors` is not Flask. A comment says nothing, and neither does Go's `// indirect`. */
function wordsOf(text: string): string[] {
  const code = text.replace(/^.{0,300}\/\/ indirect/gm, "").replace(/(?:^|[ \t])(?:#|\/\/).*/gm, "");
  return (code.toLowerCase().match(/[\w@./-]+/g) ?? []).map((word) => word.replace(/\/v\d+$/, ""));
}

function readJson(text: string, path: string): Manifest {
  const tree = parseJsonc(text, path);
  const json = table(tree && getNodeValue(tree));
  const lists = ["dependencies", "devDependencies", "peerDependencies", "require", "require-dev"];
  const { name, description, packageManager } = json;
  const dependencies = lists.flatMap((list) => Object.keys(table(json[list])));
  return { name, description, packageManager, dependencies, scripts: Object.keys(table(json.scripts)) };
}

/** All that stands under a key with "dependenc" in it: Cargo and Python's tools have a dozen such places. */
const tomlDependencies = (toml: Table): string[] =>
  Object.entries(toml).flatMap(([key, value]) => {
    if (!/dependenc|^(?:dev-)?packages$/.test(key)) return tomlDependencies(table(value));
    // Below a dependency's own name are its features, which may be called after other packages.
    const entries = Array.isArray(value) ? [["", value] as const] : Object.entries(table(value));
    return entries.flatMap(([name, it]) =>
      Array.isArray(it) ? wordsOf(it.filter((x) => typeof x === "string").join(" ")) : [name.toLowerCase()],
    );
  });

function readToml(text: string): Manifest {
  const toml = parseToml(text);
  const { name, description } = table(toml.package ?? toml.project ?? table(toml.tool).poetry);
  return { name, description, dependencies: tomlDependencies(toml) };
}

const readPlain =
  (name?: RegExp) =>
  (text: string): Manifest => ({ name: name?.exec(text)?.[1], dependencies: wordsOf(text) });

function readGoModule(text: string): Manifest {
  const path = text.match(/^module[ \t]+"?([\w./~-]+)/m)?.[1];
  return {
    name: path
      ?.replace(/\/v\d+$/, "")
      .split("/")
      .at(-1),
    dependencies: wordsOf(text.replace(/^module.*/m, "")),
  };
}

/** The project's own fields come after its parent's and before all others. */
function readPom(text: string): Manifest {
  const [head = ""] = text
    .replace(/<parent>[\s\S]{0,2000}?<\/parent>/, "")
    .split(/<(?:dependenc|build|modules|licenses|developers)/, 1);
  const field = (name: string): string | undefined =>
    head.match(new RegExp(`<${name}>([^<$]{1,1000})<`))?.[1];
  return { name: field("artifactId"), description: field("description"), dependencies: wordsOf(text) };
}

/** Where several stand at the root, the first names the project. */
export const MANIFESTS: ManifestKind[] = [
  { file: /^Cargo\.toml$/, ecosystem: "cargo", read: readToml },
  { file: /^(?:pyproject\.toml|Pipfile)$/, ecosystem: "python", read: readToml },
  { file: /^go\.mod$/, ecosystem: "go", read: readGoModule },
  { file: /^composer\.json$/, ecosystem: "php", read: readJson },
  { file: /^package\.json$/, ecosystem: "npm", read: readJson },
  { file: /^(?:requirements[\w.-]*\.txt|setup\.(?:py|cfg))$/, ecosystem: "python", read: readPlain() },
  {
    file: /^(?:build\.gradle(?:\.kts)?|libs\.versions\.toml)$/,
    ecosystem: "jvm",
    read: readPlain(),
  },
  {
    file: /^settings\.gradle(?:\.kts)?$/,
    ecosystem: "jvm",
    read: readPlain(/^rootProject\.name ?= ?["']([^"'\n]+)/m),
  },
  { file: /\.[cf]sproj$/, ecosystem: "dotnet", read: readPlain() },
  { file: /^pom\.xml$/, ecosystem: "jvm", read: readPom },
  { file: /^Gemfile$|\.gemspec$/, ecosystem: "ruby", read: readPlain() },
  { file: /^mix\.exs$/, ecosystem: "elixir", read: readPlain(/\bapp: :(\w+)/) },
  { file: /^pubspec\.yaml$/, ecosystem: "dart", read: readPlain(/^name: *(\w+)/m) },
];
