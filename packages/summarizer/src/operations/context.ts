import {
  type Context,
  explain,
  type Git,
  isLorepinError,
  type Location,
  requireLocation,
} from "@lorepin/core-store";
import { createGit, isInitialized, plural } from "@lorepin/core-store/internal";
import { fileAnnotators } from "../annotators.ts";
import { type CodeMap, withCodeMap } from "../code-map.ts";
import { openTarget, type ReadTarget } from "../reading/open.ts";
import { Summaries } from "../summaries/store.ts";

/** Who asks. A person waits for as long as it takes, and an agent's client does not. */
export interface Asker {
  name: string;
  /** How long catching up may take. The next call goes on from there. */
  waitMs: number;
  /** The most source in one answer, in characters. */
  room: number;
  /** Paths are from the worktree's root first, as `search` gives them, and else from the working folder. */
  isRootFirst: boolean;
  /** How to name an option in a hint. */
  option(name: string): string;
}

export const PERSON: Asker = {
  name: "the user",
  waitMs: Number.POSITIVE_INFINITY,
  room: Number.POSITIVE_INFINITY,
  isRootFirst: false,
  option: (name) => `--${name}`,
};

export const AGENT: Asker = {
  name: "an agent",
  waitMs: 30_000,
  room: 30_000,
  isRootFirst: true,
  option: (name) => name,
};

export function worktreeOf({ cwd, env }: Context): { location: Location; git: Git } {
  const location = requireLocation(cwd);
  return { location, git: createGit(location.root, { env }) };
}

export const foldersOf = ({ cwd }: Context, { root }: Location, { isRootFirst }: Asker): string[] =>
  isRootFirst ? [root, cwd] : [cwd, root];

export function targetOf(context: Context, asker: Asker, given: string): Promise<ReadTarget> {
  const { location, git } = worktreeOf(context);
  return openTarget(
    { location, git, exclusions: context.exclusions },
    given,
    foldersOf(context, location, asker),
  );
}

/** Rules that work as they were meant need no mention in every answer. */
function warnOfExclusions({ warn }: Context, { excluded, files }: CodeMap): void {
  const telling = [...excluded.values()].find(({ isUnreadable }) => isUnreadable || files.length === 0);
  if (telling) warn(`${plural(excluded.size, "file")} had to be left out. One ${telling.reason}.`);
}

/** The map needs a repository, and no `init`. */
export function withMap<T>(
  context: Context,
  { waitMs }: Asker,
  work: (map: CodeMap) => T | Promise<T>,
): Promise<T> {
  const { env, warn, ui, exclusions } = context;
  const options = {
    env,
    warn,
    exclusions,
    deadline: Date.now() + waitMs,
    progress: <R>(run: (report: (fraction: number) => void) => Promise<R>) => ui.progress("Indexing", run),
  };
  return withCodeMap(requireLocation(context.cwd), options, (map) => {
    const { pending } = map.refresh;
    if (pending > 0)
      warn(
        `${plural(pending, "file")} had to be left out, since the index is still being built. The next call goes on with it.`,
      );
    warnOfExclusions(context, map);
    return work(map);
  });
}

/** Reads from the summaries, if the project has a store. Trouble with it does not keep anyone from the code. */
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

export const askerOf = ({ isToolCall }: Pick<Context, "isToolCall">): Asker => (isToolCall ? AGENT : PERSON);

/** Has other features say what they know of a file. An error in the store does not keep anyone from the code. */
export async function tellAboutFile(context: Context, path: string): Promise<void> {
  for (const linesAbout of await fileAnnotators.loadAll(context.features)) {
    const lines = await linesAbout(context, path).catch((error) => {
      if (!isLorepinError(error)) throw error;
      return [`Notes were left out: ${explain(error)}`];
    });
    for (const line of lines) context.warn(line);
  }
}
