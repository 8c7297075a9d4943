import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { CLIENTS, identifyTranscript } from "@lorepin/clients";
import { isTranscriptName } from "@lorepin/clients/internal";
import { type Location, locate, type Project } from "@lorepin/core-store";
import { ifExists, ignoreFileErrors, listWorktrees } from "@lorepin/core-store/internal";
import { SessionRegistry } from "../sessions/registry.ts";
import { formerCheckouts, predatesCheckout, wasElsewhere } from "./former-repositories.ts";

/** Returns the clients' folders with transcripts of these worktrees. Those with none after `since` may be left out. */
export function transcriptFolders({ env }: Project, worktrees: Location[], since?: number): string[] {
  const roots = worktrees.map(({ root }) => root);
  return CLIENTS.flatMap((client) => client.transcriptFolders?.(env, roots, since) ?? []);
}

/** The checkout that a conversation was started in. Its folder may have been deleted since. */
function checkoutOf(cwd: string): Location | undefined {
  const exists = ifExists(() => realpathSync(cwd)) !== undefined;
  return exists || dirname(cwd) === cwd ? locate(cwd) : checkoutOf(dirname(cwd));
}

function transcriptsIn(folder: string): string[] {
  const entries = ifExists(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  // Joining each of thousands of names would be a tenth of the start hook's time.
  const prefix = join(folder, sep);
  return entries.filter((it) => it.isFile() && isTranscriptName(it.name)).map((it) => prefix + it.name);
}

/** Registers the transcripts that no hook has reported. The folder that a conversation began in decides its project. */
export async function discoverSessions(
  project: Project,
  limits?: { folders: string[]; deadline: number },
): Promise<void> {
  const folders = limits?.folders ?? transcriptFolders(project, listWorktrees(project.location));
  const registry = new SessionRegistry(project.store);
  let former: ReturnType<typeof formerCheckouts> | undefined;
  const predates = predatesCheckout(project);
  for (const path of registry.unregisteredPaths(folders.flatMap(transcriptsIn))) {
    if (limits && Date.now() > limits.deadline) return;
    const identity = await ignoreFileErrors(project.location, () => identifyTranscript(path));
    if (!identity) continue;
    const { sessionId: id, client, cwd, isSubagent } = identity;
    const checkout = checkoutOf(cwd);
    if (checkout?.commonDir !== project.location.commonDir) {
      registry.addForeign(path);
      continue;
    }
    const { mtimeMs, ctimeMs } = statSync(path);
    former ??= formerCheckouts(project);
    const isFormer =
      wasElsewhere(await former, checkout, cwd, mtimeMs) || (await predates(checkout, ctimeMs));
    const { worktree, root } = checkout;
    // A conversation that the user has imported is this project's, wherever it took place.
    if (isFormer && !registry.get(id)) registry.addForeign(path);
    else registry.add({ id, client, worktree, root }, { path, isSubagent }, mtimeMs);
  }
}
