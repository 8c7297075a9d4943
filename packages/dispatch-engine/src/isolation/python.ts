// What a virtualenv needs in order to run a worktree's code, and not the checkout's.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { ifExists, isWithin } from "@lorepin/core-store/internal";
import { type InstalledDependency, isVirtualenv } from "./dependencies.ts";
import { existingRealPaths } from "./paths.ts";

export interface PythonSetup {
  environment?: string;
  /** The folders of its programs, and of the interpreter that it was made from. */
  programs: string[];
  /** Folders of the checkout that it has installed as editable. */
  sources: string[];
}

const filesIn = (folder: string): string[] =>
  (ifExists(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));

/** A `.pth` file lists folders to import from. The finder that setuptools writes maps each package to its own. */
function editableSources(environment: string): string[] {
  const files = filesIn(join(environment, "lib")).flatMap((version) =>
    filesIn(join(version, "site-packages")),
  );
  return files.flatMap((file) => {
    if (file.endsWith(".pth")) return readFileSync(file, "utf8").split(/\r?\n/);
    const mapping =
      /__editable__\w+_finder\.py$/.test(file) && readFileSync(file, "utf8").match(/^MAPPING.*/m)?.[0];
    return [...(mapping || "").matchAll(/: (['"])(\/.*?)\1/g)].map(([, , path = ""]) => dirname(path));
  });
}

/** Uses the active virtualenv, or else the one nearest to the repository's root. */
export function pythonSetup(dependencies: InstalledDependency[], checkout: string, env: Env): PythonSetup {
  const inside = dependencies.toSorted((a, b) => a.path.length - b.path.length).map(({ real }) => real);
  const environment = existingRealPaths([env.VIRTUAL_ENV, ...inside]).find(isVirtualenv);
  if (!environment) return { programs: [], sources: [] };
  const base = readFileSync(join(environment, "pyvenv.cfg"), "utf8").match(/^home *= *(.+)/m)?.[1];

  const sources = existingRealPaths(editableSources(environment)).filter(
    (it) => isWithin(checkout, it) && !isWithin(environment, it),
  );
  return { environment, programs: existingRealPaths([join(environment, "bin"), base]), sources };
}
