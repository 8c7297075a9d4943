// The names of the refs: refs/lorepin/<key>/<project>/<repository>-<first commit>-<has an origin>-<random>.
// They let a new clone find its project among many without fetching any, and say nothing to anyone without the key.
import { randomBytes } from "node:crypto";
import { LorepinError, type Project } from "@lorepin/core-store";
import { describeClone, repositoryName, snapshotFolderOf } from "@lorepin/core-store/internal";
import type { Tips } from "./git-remote.ts";
import type { RemoteKey } from "./key.ts";

/** What a log's name says of the clone that writes it. */
export interface CloneTags {
  repository: string;
  firstCommit: string;
  hasOrigin: boolean;
}

export interface LogRef extends CloneTags {
  ref: string;
  keyId: string;
  project: string;
  /** The last part of the ref. */
  name: string;
  commit: string;
}

const LOG_REF = /^refs\/lorepin\/(\w{12})\/(\w{12})\/((\w{12})-(\w{12})-([01])-\w{12})$/;
const NO_COMMIT = "0".repeat(12);

export const randomTag = (): string => randomBytes(6).toString("hex");
export const projectPrefix = (keyId: string, project: string): string => `refs/lorepin/${keyId}/${project}/`;
export const logNameStart = ({ repository, firstCommit, hasOrigin }: CloneTags): string =>
  `${repository}-${firstCommit}-${Number(hasOrigin)}-`;

export function parseRefs(tips: Tips): LogRef[] {
  return [...tips].flatMap(([ref, commit]) => {
    const [, keyId = "", project = "", name, repository = "", firstCommit = "", origin] =
      LOG_REF.exec(ref) ?? [];
    return name
      ? { ref, keyId, project, name, repository, firstCommit, hasOrigin: origin === "1", commit }
      : [];
  });
}

export async function tagsOf(project: Project, key: RemoteKey): Promise<CloneTags> {
  const clone = await describeClone(project.location, project.git, snapshotFolderOf(project).firstCommit);
  return {
    repository: key.tag(repositoryName(clone)),
    firstCommit: clone.firstCommit ? key.tag(clone.firstCommit) : NO_COMMIT,
    hasOrigin: clone.origin !== null,
  };
}

/** Throws if the remote holds memory, and none of it is for this key. A second key would split the user's memory. */
export function requireRightKey(all: LogRef[], key: RemoteKey | undefined): void {
  if (all.length === 0 || all.some(({ keyId }) => keyId === key?.id)) return;
  const problem = key ? "another key than this machine's" : "a key that this machine does not have";
  throw new LorepinError("WRONG_KEY", `The remote's memory is encrypted with ${problem}.`, {
    hint: "Run `lorepin remote key` on a machine that syncs, and then `lorepin remote key <that key>` here, or set LOREPIN_REMOTE_KEY.",
  });
}

/** The remote's projects that may be a clone's. The rules are those of `relationOf`. */
export interface ProjectMatches {
  same: string | undefined;
  /** They share the first commit, and one side has no origin. */
  unsure: string[];
  /** They share the first commit and have another origin, as a fork has, or a project from the same starter. */
  similar: string[];
}

export function matchProjects(logs: LogRef[], own: CloneTags): ProjectMatches {
  const projectsWhere = (test: (log: LogRef) => boolean): string[] =>
    [...new Set(logs.filter(test).map(({ project }) => project))].sort();
  const haveOrigins = (log: LogRef): boolean => log.hasOrigin && own.hasOrigin;
  const startAlike = (log: LogRef): boolean =>
    log.firstCommit === own.firstCommit && own.firstCommit !== NO_COMMIT;
  return {
    same: projectsWhere((it) => it.repository === own.repository && (haveOrigins(it) || startAlike(it)))[0],
    unsure: projectsWhere((it) => startAlike(it) && !haveOrigins(it)),
    similar: projectsWhere((it) => startAlike(it) && haveOrigins(it)),
  };
}

/** The id for a project that the remote does not have. Two clones that start at the same moment choose the same one. */
export function newProjectId(logs: LogRef[], own: CloneTags, key: RemoteKey): string {
  const id = key.tag(own.hasOrigin ? own.repository : own.repository + own.firstCommit);
  return logs.some(({ project }) => project === id) ? randomTag() : id;
}
