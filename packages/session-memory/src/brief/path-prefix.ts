import { isAbsoluteShellPath } from "@lorepin/clients/internal";
import type { Handoff } from "../handoff/handoff.ts";
import type { ChangesSinceHandoff } from "./since.ts";

interface WorkFacts {
  handoff: Handoff | null;
  since: ChangesSinceHandoff | null;
}

const PATH_LISTS = ["otherFiles", "uncommitted", "changed", "editsGone", "stashed", "undone"] as const;

/** Returns the same facts with a folder such as "api/" before each path, for a reader outside the repository. */
export function withPathPrefix<Facts extends WorkFacts>(facts: Facts, prefix: string | undefined): Facts {
  if (!prefix) return facts;
  const prefixed = (path: string): string => (isAbsoluteShellPath(path) ? path : prefix + path);
  const { handoff, since } = facts;
  return {
    ...facts,
    handoff: handoff && {
      ...handoff,
      files: handoff.files.map((it) => ({ ...it, path: prefixed(it.path) })),
    },
    since: since && {
      ...since,
      ...Object.fromEntries(PATH_LISTS.map((it) => [it, since[it]?.map(prefixed)])),
    },
  };
}
