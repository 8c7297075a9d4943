import { exclusionsFor } from "@lorepin/clients/internal";
import { type Context, explain, type Location, openProject } from "@lorepin/core-store";
import {
  catchUp,
  checkoutsIn,
  contextIn,
  isInitialized,
  isPlainFolder,
  realPath,
} from "@lorepin/core-store/internal";
import type { Brief } from "../brief/brief.ts";
import { buildParentBrief } from "../brief/parent-folder.ts";

/** The brief of a folder that holds projects, with their roots. In any other folder this returns `undefined`. */
export async function parentFolderBrief(
  context: Context,
  budget: number,
): Promise<(Brief & { repositories: string[] }) | undefined> {
  const { cwd, env, features, warn } = context;
  const folder = realPath(cwd);
  const checkouts = isPlainFolder(folder, env) ? checkoutsIn(folder).filter(isInitialized) : [];
  if (checkouts.length === 0) return undefined;
  const onError = ({ root }: Location, error: unknown): undefined =>
    void warn(`${root}: ${explain(error)}`, { isFailure: checkouts.length === 1 });
  const text = await buildParentBrief({
    folder,
    checkouts,
    budget,
    onError,
    async open(location) {
      // The caller's exclusions are those of no repository, so each one's are loaded here, for all clients.
      const exclusions = exclusionsFor(location, { env, folders: [folder] });
      const project = { ...openProject(location, { env, features }), exclusions };
      project.store.allowThrowawayWrites();
      const isCaughtUp = await catchUp(contextIn(context, project), "conversations").then(
        () => true,
        (error) => onError(location, error),
      );
      return { project, options: { isBehind: !isCaughtUp } };
    },
  });
  return { text, branch: null, handoff: null, since: null, repositories: checkouts.map(({ root }) => root) };
}
