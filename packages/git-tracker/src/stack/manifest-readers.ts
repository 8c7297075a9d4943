// Reads each kind of manifest. A reader tells what the project needs to run from what it only develops or tests with.
import { posix } from "node:path";
import { parseJsonc } from "@lorepin/core-store/internal";
import { getNodeValue } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";

export interface Manifest {
  name?: unknown;
  description?: unknown;
  /** Words among which are the names of the dependencies that it always needs at run time. */
  required: string[];
  /** Words among which are the names of all its dependencies: for tests, docs and optional features too. */
  mentioned: string[];
  /** Package scripts, and the package manager that it asks for. */
  scripts?: string[];
  packageManager?: unknown;
}

type JsonObject = Record<string, unknown>;

const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null ? (value as JsonObject) : {};

const withoutComments = (text: string): string => text.replace(/(?:^|[ \t])(?:#|\/\/).*/gm, "");

/** Splits a text into whole names, so that `flask-cors` is not Flask. */
const wordsOf = (text = ""): string[] =>
  withoutComments(text)
    .toLowerCase()
    .match(/[\w@./-]+/g) ?? [];

/** Reads a manifest that is a program. `required` is the part of its text that names run-time dependencies. */
const fromText = (text: string, required: string | undefined): Manifest => ({
  required: wordsOf(required),
  mentioned: wordsOf(text),
});

const linesOf = (text: string, keep: (line: string) => boolean): string =>
  text.split("\n").filter(keep).join("\n");

/** The string after `key`, if it is one literal that ends its line. A computed value cannot be known. */
const literalAfter = (key: string, text: string): string | undefined =>
  text.match(
    new RegExp(String.raw`^[ \t]*${key}[ \t]*(["'])((?:(?!\1|#\{|\$)[^\n\\])+)\1,?[ \t\r]*$`, "m"),
  )?.[2];

/** The value of an INI or YAML key, with the more deeply indented lines that continue it. */
const entryValue = (key: string, text: string): string | undefined =>
  text.match(new RegExp(String.raw`^${key}[ \t]*[:=](.*(?:\r?\n(?:[ \t#].*)?)*)`, "m"))?.[1];

export function readJson(text: string, path: string): Manifest {
  const tree = parseJsonc(text, path);
  const json = asObject(tree && getNodeValue(tree));
  const keysOf = (...lists: string[]): string[] => lists.flatMap((list) => Object.keys(asObject(json[list])));
  const isOptional = (name: string): boolean =>
    asObject(asObject(json.peerDependenciesMeta)[name]).optional === true;
  const required = [
    ...keysOf("dependencies", "require"),
    ...keysOf("peerDependencies").filter((it) => !isOptional(it)),
  ];
  // `npm init` writes a test script that only fails.
  const scripts = keysOf("scripts").filter(
    (it) => !/no test specified/.test(String(asObject(json.scripts)[it])),
  );
  const { name, description, packageManager } = json;
  const mentioned = [...required, ...keysOf("devDependencies", "require-dev")];
  return { name, description, packageManager, required, mentioned, scripts };
}

/** The names in a list of requirements, or in a table of dependencies without the optional ones. */
const namesIn = (list: unknown): string[] =>
  Array.isArray(list)
    ? list.flatMap((it) => (typeof it === "string" ? wordsOf(it).slice(0, 1) : []))
    : Object.entries(asObject(list)).flatMap(([name, it]) =>
        asObject(it).optional === true ? [] : [name.toLowerCase()],
      );

/** Collects the names under any key that contains "dependenc", since Cargo and Python's tools have a dozen such keys. */
const tomlDependencies = (toml: JsonObject): string[] =>
  Object.entries(toml).flatMap(([key, value]) =>
    /dependenc|^(?:dev-)?packages$/.test(key)
      ? [value, ...Object.values(asObject(value)).filter(Array.isArray)].flatMap(namesIn)
      : tomlDependencies(asObject(value)),
  );

/** Reads Cargo.toml, pyproject.toml or a Pipfile. */
export function readToml(text: string): Manifest {
  const toml = parseToml(text);
  const [project, poetry] = [asObject(toml.project), asObject(asObject(toml.tool).poetry)];
  const { name, description } = { ...poetry, ...project, ...asObject(toml.package) };
  const lists = [toml.dependencies, project.dependencies, poetry.dependencies, toml.packages];
  return { name, description, required: lists.flatMap(namesIn), mentioned: tomlDependencies(toml) };
}

export function readRequirements(text: string, path: string): Manifest {
  const isMain = /^requirements(?:[._-](?:base|prod|production))?\.txt$/.test(posix.basename(path));
  // A compiled list also has the dependencies' own dependencies, and says under each where it came from.
  const direct = text
    .split(/\n(?=\w)/)
    .filter((entry) => !/# via\b/.test(entry) || /#.*(?:-r |pyproject\.toml|setup\.(?:py|cfg))/.test(entry));
  return { required: isMain ? namesIn(direct) : [], mentioned: wordsOf(text) };
}

export function readSetupPy(text: string): Manifest {
  const call = text.slice(Math.max(0, text.search(/\bsetup\(\s*\w+ ?=/)));
  const required = call.match(/\binstall_requires ?= ?\[((?:[^[\]]|\[[^[\]]*\])*)\]/)?.[1];
  return { ...fromText(text, required), description: literalAfter("description ?=", call) };
}

export function readSetupCfg(text: string): Manifest {
  const metadata = text.split(/^(?=\[)/m).find((section) => section.startsWith("[metadata]")) ?? "";
  const description = entryValue("description", metadata);
  return {
    ...fromText(text, entryValue("install_requires", text)),
    description: description?.trim().startsWith("file:") ? undefined : description,
  };
}

export function readGoModule(text: string): Manifest {
  const withoutVersion = (path: string): string => path.replace(/\/v\d+$/, "");
  const path = text.match(/^module[ \t]+"?([\w./~-]+)/m)?.[1];
  const direct = linesOf(text, (line) => !/^module|\/\/ indirect|=>/.test(line));
  const required = wordsOf(direct).map(withoutVersion);
  return { name: path && posix.basename(withoutVersion(path)), required, mentioned: required };
}

/** In a POM, the project's own name and description come after <parent> and before the other sections. */
export function readPom(whole: string): Manifest {
  const text = whole.replace(/<!--[\s\S]*?-->/g, "");
  const [head = ""] = text
    .replace(/<parent>[\s\S]{0,2000}?<\/parent>/, "")
    .split(/<(?:dependenc|build|modules|licenses|developers)/, 1);
  const field = (name: string): string | undefined =>
    head.match(new RegExp(`<${name}>([^<$]{1,1000})<`))?.[1];
  const required = text
    .replace(/<(dependencyManagement|build|profiles|exclusions)>[\s\S]*?<\/\1>/g, "")
    .match(/<(parent|dependency)>[\s\S]*?<\/\1>/g)
    ?.filter((it) => !/<scope>(?:test|provided)|<optional>true/.test(it));
  return {
    ...fromText(text, required?.join(" ")),
    name: field("artifactId"),
    description: field("description"),
  };
}

export function readGradle(text: string): Manifest {
  const isRequired = (line: string): boolean =>
    /^\s*(?:id|implementation|api)\b/.test(line) && !/\bapply\W+false/.test(line);
  return {
    ...fromText(text, linesOf(text, isRequired)),
    name: literalAfter(String.raw`rootProject\.name ?=`, text),
  };
}

/** A version catalog only lists what the build's modules may use. */
export const readVersionCatalog = (text: string): Manifest => fromText(text, "");

export const readDotnetProject = (text: string): Manifest =>
  fromText(text, text.match(/<Project Sdk="[^"]*"/)?.[0]);

export function readGemfile(text: string): Manifest {
  // A gem's own dependencies are in its gemspec, and its Gemfile only adds those for development.
  const ungrouped = /^gemspec\b/m.test(text) ? "" : text.replace(/^group\b[\s\S]*?^end\b/gm, "");
  return fromText(
    text,
    linesOf(ungrouped, (line) => /^\s*gem\b/.test(line) && !/\bgroups?\b/.test(line)),
  );
}

export const readGemspec = (text: string): Manifest => ({
  ...fromText(
    text,
    linesOf(text, (line) => /\.add_(?:runtime_)?dependency\b/.test(line)),
  ),
  description: literalAfter(String.raw`\w+\.summary *=`, text),
});

export function readMix(text: string): Manifest {
  const required = text.match(/\{:\w+,[^{}]*\}/g)?.filter((it) => !/\b(?:only:|optional: true)/.test(it));
  const name = text.match(/\bapp: :(\w+)/)?.[1];
  return { ...fromText(text, required?.join(" ")), name, description: literalAfter("description:", text) };
}

export function readPubspec(text: string): Manifest {
  const description = withoutComments(entryValue("description", text) ?? "").trim();
  return {
    ...fromText(text, entryValue("dependencies", text)),
    name: text.match(/^name: *(\w+)/m)?.[1],
    description: description.replace(/^[>|][+-]?/, "").replace(/^(["'])(.*)\1$/s, "$2"),
  };
}
