import { type DoctorCheck, type Git, isLorepinError, loadSettings, locate } from "@lorepin/core-store";
import { createGit, oneLine, plural } from "@lorepin/core-store/internal";
import { describeUnreached, presentClientIds } from "./clients.ts";
import { openInstructionFile, readParts } from "./file.ts";
import { instructionsSettings } from "./settings.ts";
import { staleMentions } from "./stale.ts";
import { describeLeftover } from "./sync.ts";
import { blockFiles, chooseTarget, instructionFiles, leftoverFiles } from "./target.ts";

async function staleIn(root: string, git: Git, name: string): Promise<string[]> {
  try {
    const { handWritten } = readParts(await openInstructionFile(root, name, git));
    const gone = await staleMentions(root, git, name, handWritten);
    return gone.map(
      ({ kind, text, line }) => `${name}:${line} names ${oneLine(text)}, and there is no such ${kind}.`,
    );
  } catch (error) {
    // A file that is refused, such as a link out of the worktree, is reported and not read.
    if (isLorepinError(error, "REFUSED")) return [error.message];
    throw error;
  }
}

export const checkInstructions: DoctorCheck = async ({ cwd, env }) => {
  const location = locate(cwd);
  if (!location) return undefined;
  const { root } = location;
  const { file } = await loadSettings(instructionsSettings, location, env);
  const [target, git] = [chooseTarget(root, file), createGit(root, { env })];
  const files = instructionFiles(root, target);
  if (files.length === 0) return undefined;
  const stale = await Promise.all(files.map((name) => staleIn(root, git, name)));
  const items = [
    ...stale.flat(),
    ...leftoverFiles(root, blockFiles(root, file)).map(describeLeftover),
    ...describeUnreached(root, file, presentClientIds(env)),
  ];
  if (items.length === 0)
    return { status: "ok", message: `Every path and script that ${files.join(" or ")} names is there.` };
  return {
    status: "warn",
    message: `${plural(items.length, "thing")} to fix, since agents believe what these files say:`,
    items,
  };
};
