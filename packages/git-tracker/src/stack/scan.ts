// The result is written where every agent reads it, so the scan leaves out whatever it cannot be sure of.
import { posix } from "node:path";
import { type Project, redact } from "@lorepin/core-store";
import { clip, oneLine, readWorktreeFile } from "@lorepin/core-store/internal";
import type { ProjectStack } from "@lorepin/project-state";
import { commandsOf } from "./commands.ts";
import { MIN_SHARE, ProjectFiles } from "./files.ts";
import { frameworksOf, testFrameworksOf } from "./frameworks.ts";
import { type FoundManifest, readManifests } from "./manifests.ts";
import { ECOSYSTEM_OF_TOOL, MARKERS, markedBy, PLACEHOLDER_DESCRIPTION, PLACEHOLDER_NAME } from "./tables.ts";

const MAX_BYTES = 1024 * 1024;
/** A test folder's manifest names the test framework if it is this near the root. Deeper ones are the tests' input. */
const MAX_TEST_DEPTH = 2;

/** The root's manifests for the language that most of the code is in. Others are for tooling, or for a binding. */
function mainManifests(manifests: FoundManifest[], files: ProjectFiles): FoundManifest[] {
  const atRoot = manifests.filter(({ folder }) => folder === ".");
  const [main] = atRoot
    .map(({ ecosystem }) => ({ ecosystem, share: files.shareOf(["."], ecosystem) }))
    .sort((a, b) => b.share - a.share);
  return atRoot.filter(({ ecosystem }) => ecosystem === main?.ecosystem);
}

/** A tool counts if it builds a fair share of the code. The Gemfile of a Swift library only builds its docs. */
function buildToolsOf(files: ProjectFiles): string[] {
  return Object.entries(MARKERS.buildTools).flatMap(([name, marker]) => {
    const folders = files.own.filter((path) => marker.test(path)).map((path) => posix.dirname(path));
    return files.shareOf(folders, ECOSYSTEM_OF_TOOL.get(name)) >= MIN_SHARE ? [name] : [];
  });
}

function firstText(values: unknown[], size: number): string | null {
  const text = values.find((value) => typeof value === "string" && value.trim() !== "");
  return typeof text === "string" ? clip(oneLine(redact(text)), size) : null;
}

/** Detects the stack from file names and manifests. `problems` names the manifests that are broken. */
export function scanStack(
  { location, exclusions }: Pick<Project, "location" | "exclusions">,
  all: string[],
): { stack: ProjectStack; problems: string[] } {
  const files = new ProjectFiles(all, (path) => {
    if (exclusions?.(path)) return "";
    const file = readWorktreeFile(location.root, path, MAX_BYTES);
    return "text" in file ? file.text : "";
  });
  const problems: string[] = [];
  const manifests = readManifests(files.own, files, problems);
  const testFiles = files.tests.filter((path) => path.split("/").length <= MAX_TEST_DEPTH + 1);
  // A broken manifest among the tests may be broken on purpose.
  const testManifests = readManifests(testFiles, files, []);
  const testFrameworks = testFrameworksOf([...manifests, ...testManifests], [...files.own, ...testFiles]);
  const frameworks = [...frameworksOf(manifests, files), ...markedBy(files.own, MARKERS.frameworks)];
  const main = mainManifests(manifests, files);
  const descriptions = main
    .map((it) => it.description)
    .filter((it) => typeof it === "string" && !PLACEHOLDER_DESCRIPTION.test(it));
  const stack: ProjectStack = {
    name: firstText(
      main.map(({ name }) => name).filter((it) => typeof it === "string" && !PLACEHOLDER_NAME.test(it)),
      100,
    ),
    description: firstText(descriptions, 300),
    languages: files.languages(),
    frameworks: [...new Set([...frameworks, ...testFrameworks])],
    testFrameworks,
    buildTools: buildToolsOf(files),
    ci: markedBy(all, MARKERS.ci),
    infrastructure: markedBy(files.own, MARKERS.infrastructure),
    commands: commandsOf(files, manifests),
  };
  return { stack, problems };
}
