// Which of its dependencies a project is built on, and which it tests with.
import { posix } from "node:path";
import { MIN_SHARE, type ProjectFiles } from "./files.ts";
import type { FoundManifest } from "./manifests.ts";
import { COMPILED_FRAMEWORKS, type Ecosystem, FRAMEWORKS, TEST_FRAMEWORKS } from "./tables.ts";

/** These have no workspaces, so a manifest below the root's belongs to a separate project, such as a trial app. */
const WITHOUT_WORKSPACES: Ecosystem[] = ["ruby", "php"];

/** go.mod lists the modules that tests and examples import like any other. */
function isOnlyImportedAside(module: string, { own, all, read }: ProjectFiles): boolean {
  const imports = (path: string): boolean => path.endsWith(".go") && read(path).includes(`"${module}`);
  return !own.some((path) => !path.endsWith("_test.go") && imports(path)) && all.some(imports);
}

function isUsed(manifest: FoundManifest, dependency: string, name: string, files: ProjectFiles): boolean {
  if (manifest.required.includes(dependency)) return true;
  const evidence = COMPILED_FRAMEWORKS[name];
  if (!evidence || !manifest.mentioned.includes(dependency)) return false;
  const prefix = manifest.folder === "." ? "" : `${manifest.folder}/`;
  return files.own.some((path) => path.startsWith(prefix) && evidence.test(path));
}

/** The frameworks that a fair share of the project's own code is built on. */
export function frameworksOf(manifests: FoundManifest[], files: ProjectFiles): string[] {
  return [...Map.groupBy(manifests, ({ ecosystem }) => ecosystem)].flatMap(([ecosystem, all]) => {
    const atRoot = all.filter(({ folder }) => folder === ".");
    const counted = WITHOUT_WORKSPACES.includes(ecosystem) && atRoot.length > 0 ? atRoot : all;
    return Object.entries(FRAMEWORKS[ecosystem]).flatMap(([dependency, name]) => {
      const folders = counted.filter((it) => isUsed(it, dependency, name, files)).map((it) => it.folder);
      if (files.shareOf(folders, ecosystem) < MIN_SHARE) return [];
      return ecosystem === "go" && isOnlyImportedAside(dependency, files) ? [] : [name];
    });
  });
}

/** The test frameworks that the manifests name, or that a file among `paths` configures. */
export function testFrameworksOf(manifests: FoundManifest[], paths: string[]): string[] {
  const named = manifests.flatMap(({ ecosystem, mentioned }) =>
    Object.entries(TEST_FRAMEWORKS[ecosystem] ?? {}).flatMap(([dependency, name]) =>
      mentioned.includes(dependency) ? [name] : [],
    ),
  );
  const hasPytest = paths.some((path) => /^(?:pytest\.ini|conftest\.py)$/.test(posix.basename(path)));
  return [...new Set([...named, ...(hasPytest ? ["pytest"] : [])])];
}
