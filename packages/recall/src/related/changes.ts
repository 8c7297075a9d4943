// What has become of the files that earlier work edited. Git is asked only where the files themselves do not tell.
import type { Project } from "@lorepin/core-store";
import type { Handoff, StoredHandoff } from "@lorepin/session-memory";
import { fileStatus } from "@lorepin/session-memory/internal";

export type FileFate = "unchanged" | "changed" | "edit-gone" | "unknown";

const MAX_COMMITS = 40;

/** The times of the latest commits of each file. */
async function commitTimes({ git }: Project, paths: string[], since: number): Promise<Map<string, number[]>> {
  const limits = [`--max-count=${MAX_COMMITS}`, `--since=${new Date(since).toISOString()}`, "--no-merges"];
  const format = ["-z", "--name-only", "--no-renames", "--format=%x01%at"];
  const output = await git([
    "--literal-pathspecs",
    "log",
    ...limits,
    ...format,
    "--ignore-missing",
    "HEAD",
    "--",
    ...paths,
  ]);
  const commits = output
    .split("\x01")
    .slice(1)
    .map((it) => it.split(/\0\n?/));
  return new Map(
    paths.map((path) => [
      path,
      commits.filter((it) => it.includes(path)).map(([seconds]) => Number(seconds) * 1000),
    ]),
  );
}

export async function fatesOf(
  project: Project,
  { handoff, checkout }: StoredHandoff,
  files: Handoff["files"],
): Promise<Map<string, FileFate>> {
  const state = checkout ?? { at: handoff.actedAt, files: [] };
  const statuses = files.map((file) => ({ ...file, status: fileStatus(project.location.root, file, state) }));
  const touched = statuses.filter(({ status }) => status === "touched");
  const times =
    touched.length > 0
      ? await commitTimes(
          project,
          touched.map(({ path }) => path),
          Math.min(...touched.map(({ at }) => at)) - 1000,
        )
      : undefined;
  return new Map(
    statuses.map(({ path, at, status }): [string, FileFate] => {
      if (status === "as-left") return [path, "unchanged"];
      if (status !== "touched") return [path, status === "changed" ? "changed" : "edit-gone"];
      // The first commit after an edit may hold nothing but that edit.
      const later =
        times
          ?.get(path)
          ?.filter((it) => it >= at - 1000)
          .slice(0, -1) ?? [];
      return [path, later.some((it) => it > handoff.endedAt) ? "changed" : "unknown"];
    }),
  );
}
