import { type Context, explain, isLorepinError, type Project, requireLocation } from "@lorepin/core-store";
import { coversPath, createGit, isInitialized, oneLine, plural } from "@lorepin/core-store/internal";
import { fileAnnotators } from "../annotators.ts";
import { type CodeMap, type CodeMapOptions, withCodeMap, withCodeMapIfQuick } from "../code-map.ts";
import { listLine } from "../outline/render.ts";
import { openTarget, type ReadTarget } from "../reading/open.ts";
import { Summaries } from "../summaries/store.ts";

export type CallerKind = Pick<Context, "isToolCall">;

/** How long an agent's call may spend on indexing. The next call continues from there. */
const TOOL_WAIT_MS = 30_000;

/** For commands that have no tool, and so apply no limits for agents. */
export const asPerson = (context: Context): Context => ({ ...context, isToolCall: false });

/** The most characters of source in one answer. */
export const maxSourceFor = ({ isToolCall }: CallerKind): number =>
  isToolCall ? 30_000 : Number.POSITIVE_INFINITY;

/** How a hint names an option. */
export const optionName = ({ isToolCall }: CallerKind, name: string): string =>
  isToolCall ? name : `--${name}`;

export function worktreeOf(context: Context): Pick<Project, "location" | "git" | "exclusions"> {
  const location = requireLocation(context.cwd);
  return { location, git: createGit(location.root, { env: context.env }), exclusions: context.exclusions };
}

/** The folders that a relative path is tried in. For an agent the root comes first, since `search` returns such paths. */
export function baseFolders({ cwd, isToolCall }: Context): string[] {
  const { root } = requireLocation(cwd);
  return isToolCall ? [root, cwd] : [cwd, root];
}

export const targetOf = (context: Context, given: string): Promise<ReadTarget> =>
  openTarget(worktreeOf(context), given, baseFolders(context));

/** Warns only if the rules could not be read or exclude every file. Rules that work need no mention in every answer. */
function warnOfExclusions({ warn }: Context, map: CodeMap): void {
  const notable = map.notableExclusion();
  if (notable) warn(`${plural(map.excluded.size, "file")} had to be left out. One ${notable.reason}.`);
}

/** Says which submodules and nested repositories an answer does not cover. `within` is the folder that was searched. */
export function warnOfOtherRepositories({ warn, isToolCall }: Context, map: CodeMap, within = ""): void {
  const folders = map.otherRepositories().filter((folder) => coversPath(within, folder));
  if (folders.length === 0) return;
  const command = `\`lorepin -C ${folders.length === 1 ? oneLine(folders[0] ?? "") : "<folder>"} …\``;
  const [list] = listLine("Other repositories were not searched", folders, 3);
  warn(`${list}. Run ${command}${isToolCall ? " in a shell" : ""} for them.`);
}

function mapOptions({ env, warn, ui, exclusions, isToolCall }: Context): CodeMapOptions {
  return {
    env,
    warn,
    exclusions,
    deadline: isToolCall ? Date.now() + TOOL_WAIT_MS : Number.POSITIVE_INFINITY,
    progress: (run) => ui.progress("Indexing", run),
  };
}

type MapWork<T> = (map: CodeMap) => T | Promise<T>;

async function withWarnings<T>(context: Context, map: CodeMap, work: MapWork<T>): Promise<T> {
  const { pending } = map.refresh;
  if (pending > 0)
    context.warn(
      `${plural(pending, "file")} had to be left out, since the index is still being built. The next call goes on with it.`,
    );
  try {
    return await work(map);
  } finally {
    // Rules are read as files are used, and one may be why `work` found nothing.
    warnOfExclusions(context, map);
  }
}

/** Calls `work` with the code map, and warns if that is incomplete. It needs a repository, but no `init`. */
export const withMap = <T>(context: Context, work: MapWork<T>): Promise<T> =>
  withCodeMap(requireLocation(context.cwd), mapOptions(context), (map) => withWarnings(context, map, work));

/** Like `withMap`, but gives `undefined` and indexes nothing if much text would have to be read first. */
export const withMapIfQuick = <T>(context: Context, work: MapWork<T>): Promise<T | undefined> =>
  withCodeMapIfQuick(requireLocation(context.cwd), mapOptions(context), (map) =>
    withWarnings(context, map, work),
  );

/** Reads from the summaries, if the project has a store. An error in the store only causes a warning. */
export function fromSummaries<T>(context: Context, read: (summaries: Summaries) => T): T | undefined {
  if (!isInitialized(requireLocation(context.cwd))) return undefined;
  try {
    return read(new Summaries(context.project().store));
  } catch (error) {
    if (!isLorepinError(error)) throw error;
    context.warn(`Summaries were left out: ${explain(error)}`);
    return undefined;
  }
}

/** Shows what other features know about a file, as warnings. An error in the store does not fail the call. */
export async function showAnnotations(context: Context, path: string): Promise<void> {
  for (const linesAbout of await fileAnnotators.loadAll(context.features)) {
    const lines = await linesAbout(context, path).catch((error) => {
      if (!isLorepinError(error)) throw error;
      return [`Notes were left out: ${explain(error)}`];
    });
    for (const line of lines) context.warn(line);
  }
}
