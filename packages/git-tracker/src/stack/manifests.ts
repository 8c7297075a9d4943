// The files in which a project names itself and what it depends on.
import { posix } from "node:path";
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

type JsonObject = Record<string, unknown>;

const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null ? (value as JsonObject) : {};

/** Splits a manifest into whole names, so that `flask-cors` is not Flask. It skips comments and indirect modules. */
function wordsOf(text: string): string[] {
  const code = text.replace(/^.{0,300}\/\/ indirect/gm, "").replace(/(?:^|[ \t])(?:#|\/\/).*/gm, "");
  return (code.toLowerCase().match(/[\w@./-]+/g) ?? []).map((word) => word.replace(/\/v\d+$/, ""));
}

function readJson(text: string, path: string): Manifest {
  const tree = parseJsonc(text, path);
  const json = asObject(tree && getNodeValue(tree));
  const lists = ["dependencies", "devDependencies", "peerDependencies", "require", "require-dev"];
  const { name, description, packageManager } = json;
  const dependencies = lists.flatMap((list) => Object.keys(asObject(json[list])));
  return { name, description, packageManager, dependencies, scripts: Object.keys(asObject(json.scripts)) };
}

/** Collects the names under any key that contains "dependenc", since Cargo and Python's tools have a dozen such keys. */
const tomlDependencies = (toml: JsonObject): string[] =>
  Object.entries(toml).flatMap(([key, value]) => {
    if (!/dependenc|^(?:dev-)?packages$/.test(key)) return tomlDependencies(asObject(value));
    // Below a dependency's own name are its features, which may be called after other packages.
    const entries = Array.isArray(value) ? [["", value] as const] : Object.entries(asObject(value));
    return entries.flatMap(([name, it]) =>
      Array.isArray(it) ? wordsOf(it.filter((x) => typeof x === "string").join(" ")) : [name.toLowerCase()],
    );
  });

function readToml(text: string): Manifest {
  const toml = parseToml(text);
  const { name, description } = asObject(toml.package ?? toml.project ?? asObject(toml.tool).poetry);
  return { name, description, dependencies: tomlDependencies(toml) };
}

const readPlain =
  (name?: RegExp) =>
  (text: string): Manifest => ({ name: name?.exec(text)?.[1], dependencies: wordsOf(text) });

function readGoModule(text: string): Manifest {
  const path = text.match(/^module[ \t]+"?([\w./~-]+)/m)?.[1];
  const name = path && posix.basename(path.replace(/\/v\d+$/, ""));
  return { name, dependencies: wordsOf(text.replace(/^module.*/m, "")) };
}

/** In a POM, the project's own name and description come after <parent> and before the other sections. */
function readPom(text: string): Manifest {
  const [head = ""] = text
    .replace(/<parent>[\s\S]{0,2000}?<\/parent>/, "")
    .split(/<(?:dependenc|build|modules|licenses|developers)/, 1);
  const field = (name: string): string | undefined =>
    head.match(new RegExp(`<${name}>([^<$]{1,1000})<`))?.[1];
  return { name: field("artifactId"), description: field("description"), dependencies: wordsOf(text) };
}

/** If the root has several manifests, the first in this list names the project. */
export const MANIFESTS: ManifestKind[] = [
  { file: /^Cargo\.toml$/, ecosystem: "cargo", read: readToml },
  { file: /^(?:pyproject\.toml|Pipfile)$/, ecosystem: "python", read: readToml },
  { file: /^go\.mod$/, ecosystem: "go", read: readGoModule },
  { file: /^composer\.json$/, ecosystem: "php", read: readJson },
  { file: /^package\.json$/, ecosystem: "npm", read: readJson },
  { file: /^(?:requirements[\w.-]*\.txt|setup\.(?:py|cfg))$/, ecosystem: "python", read: readPlain() },
  { file: /^(?:build\.gradle(?:\.kts)?|libs\.versions\.toml)$/, ecosystem: "jvm", read: readPlain() },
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
