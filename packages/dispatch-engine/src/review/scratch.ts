// Merges use a temporary index and object folder, so they leave nothing in the user's index and repository.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Env, Git, Project } from "@lorepin/core-store";
import { createGit } from "@lorepin/core-store/internal";
import { withoutHooks } from "../isolation/agent-worktree.ts";
import type { RunChanges } from "../queue/report.ts";

export interface ScratchRepository extends Disposable {
  /** The changes that are being merged. */
  changes: RunChanges;
  /** The user's checkout. */
  root: string;
  folder: string;
  indexFile: string;
  env: Env;
  /** Runs in the checkout, with its config and attributes. */
  git: Git;
}

export function openScratch({ location, env: given }: Project, changes: RunChanges): ScratchRepository {
  const env = withoutHooks(given);
  const folder = mkdtempSync(join(tmpdir(), "lorepin-"));
  const [indexFile, objects] = [join(folder, "index"), join(folder, "objects")];
  mkdirSync(join(objects, "info"), { recursive: true });
  writeFileSync(join(objects, "info", "alternates"), `${join(location.commonDir, "objects")}\n`);
  const run = createGit(location.root, { env });
  const redirects = { GIT_INDEX_FILE: indexFile, GIT_OBJECT_DIRECTORY: objects };
  return {
    changes,
    root: location.root,
    folder,
    indexFile,
    env,
    // With sparse checkout on, git would put a new file outside the patterns into the index and not onto the disk.
    git: (args, call) =>
      run(["-c", "core.sparseCheckout=false", ...args], { ...call, env: { ...redirects, ...call?.env } }),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  };
}
