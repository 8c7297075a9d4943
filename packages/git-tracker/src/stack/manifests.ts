// The files in which a project names itself and what it depends on.
import { posix } from "node:path";
import type { ProjectFiles } from "./files.ts";
import * as readers from "./manifest-readers.ts";
import type { Ecosystem } from "./tables.ts";

interface ManifestKind {
  file: RegExp;
  ecosystem: Ecosystem;
  /** Throws if the text is broken. */
  read(text: string, path: string): readers.Manifest;
}

export interface FoundManifest extends readers.Manifest {
  path: string;
  folder: string;
  ecosystem: Ecosystem;
}

/** Among the root's manifests for one language, the first in this list names the project. */
const MANIFESTS: ManifestKind[] = [
  { file: /^Cargo\.toml$/, ecosystem: "cargo", read: readers.readToml },
  { file: /^(?:pyproject\.toml|Pipfile)$/, ecosystem: "python", read: readers.readToml },
  { file: /^go\.mod$/, ecosystem: "go", read: readers.readGoModule },
  { file: /^composer\.json$/, ecosystem: "php", read: readers.readJson },
  { file: /^package\.json$/, ecosystem: "npm", read: readers.readJson },
  { file: /^requirements[\w.-]*\.txt$/, ecosystem: "python", read: readers.readRequirements },
  { file: /^setup\.cfg$/, ecosystem: "python", read: readers.readSetupCfg },
  { file: /^setup\.py$/, ecosystem: "python", read: readers.readSetupPy },
  { file: /^(?:build|settings)\.gradle(?:\.kts)?$/, ecosystem: "jvm", read: readers.readGradle },
  { file: /^libs\.versions\.toml$/, ecosystem: "jvm", read: readers.readVersionCatalog },
  { file: /\.[cf]sproj$/, ecosystem: "dotnet", read: readers.readDotnetProject },
  { file: /^pom\.xml$/, ecosystem: "jvm", read: readers.readPom },
  { file: /\.gemspec$/, ecosystem: "ruby", read: readers.readGemspec },
  { file: /^Gemfile$/, ecosystem: "ruby", read: readers.readGemfile },
  { file: /^mix\.exs$/, ecosystem: "elixir", read: readers.readMix },
  { file: /^pubspec\.yaml$/, ecosystem: "dart", read: readers.readPubspec },
];

/** Reads the manifests among `paths`, and adds a line to `problems` for each that is broken. */
export function readManifests(paths: string[], { read }: ProjectFiles, problems: string[]): FoundManifest[] {
  const names = paths.map((path) => posix.basename(path));
  return MANIFESTS.flatMap(({ file, ecosystem, read: parse }) =>
    paths
      .filter((_path, index) => file.test(names[index] ?? ""))
      .flatMap((path) => {
        try {
          return [{ ...parse(read(path), path), path, folder: posix.dirname(path), ecosystem }];
        } catch (error) {
          problems.push(`${path} was left out of the scan: ${(error as Error).message.split("\n")[0]}`);
          return [];
        }
      }),
  );
}
