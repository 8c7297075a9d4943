import { type Env, type Git, type Location, locate, refusal, requireLocation } from "@lorepin/core-store";
import {
  createGit,
  existingPath,
  holdsHome,
  homeFolder,
  isSecretFile,
  listFiles,
  parentFolderError,
  requireFolder,
} from "@lorepin/core-store/internal";

/** Package managers and build tools keep their own clones in these. */
const DEPENDENCY_CACHES =
  /^(?:node_modules|\.?venv|__pycache__|\.(?:build|bundle|cache|cargo|dart_tool|gradle|pio|terraform|tox|yarn))$/;
/** A repository made around others is hard to undo, so `init` looks further for them than a hook does. */
const NESTED_SEARCH = { depth: 8, folders: 50_000, skipped: DEPENDENCY_CACHES };

/** Returns the repository at `cwd`, and creates one if there is none in or below it. */
export async function ensureRepository(
  cwd: string,
  env: Env,
): Promise<{ location: Location; isNew: boolean }> {
  requireFolder(cwd);
  const here = existingPath(cwd) ?? cwd;
  const home = existingPath(homeFolder(env));
  const found = locate(here);
  // A repository of dotfiles in the home folder is not the project of every folder below it.
  if (found && (found.root !== home || here === home)) return { location: found, isNew: false };
  if (holdsHome(here, env)) {
    throw refusal(
      `${here} is your home folder or holds it, so no repository is made there.`,
      "Change to your project's folder and run `lorepin init` again.",
    );
  }
  const aroundOthers = parentFolderError(here, { code: "REFUSED", command: "init", limits: NESTED_SEARCH });
  if (aroundOthers) throw aroundOthers;
  await createGit(here, { env })(["init", "--quiet"]);
  return { location: requireLocation(here), isNew: true };
}

/** A folder without git has no .gitignore yet to keep these out. */
const isLeftOut = (path: string): boolean =>
  /(?:^|\/)(?:node_modules|\.venv|__pycache__)\//.test(path) ||
  (isSecretFile(path) && !/\.(?:example|sample|template)$/.test(path));

export async function commitEverything(git: Git): Promise<void> {
  const input = (await listFiles(git))
    .flatMap((path) => (isLeftOut(path) ? [] : `:(literal)${path}\0`))
    .join("");
  if (input) await git(["add", "--pathspec-from-file=-", "--pathspec-file-nul"], { input });
  await git(["commit", "--quiet", "--allow-empty", "--message", "Initial commit"]);
}
