// Decides which of the remote's projects a clone's memory belongs to. Two projects' memories cannot be separated again.
import { type Context, LorepinError, refusal } from "@lorepin/core-store";
import type { RemoteKey } from "./key.ts";
import { type CloneTags, type LogRef, matchProjects, newProjectId } from "./refs.ts";

export interface ProjectChoice {
  /** The refs of this key. */
  logs: LogRef[];
  tags: CloneTags;
  key: RemoteKey;
  /** What the user gave as `--project`. */
  given?: string;
}

const joinCommand = (id: string): string => `\`lorepin remote sync --project ${id}\``;

export async function chooseProject(
  { ui, warn }: Context,
  { logs, tags, key, given }: ProjectChoice,
): Promise<string> {
  if (given === "new") return newProjectId(logs, tags, key);
  if (given && !logs.some(({ project }) => project === given))
    throw new LorepinError("NOT_FOUND", `The remote has no project ${given}.`, {
      hint: "`lorepin remote` shows a project's id on a machine that syncs it.",
    });
  const { same, unsure, similar } = matchProjects(logs, tags);
  if (given && ![same, ...unsure, ...similar].includes(given)) {
    const problem = `The project ${given} is of a repository with another origin and another first commit.`;
    if (!(await ui.confirm(`${problem} Merge their memories for good?`, false, { isRisky: true })))
      throw refusal(problem, "Add --yes if it is this project. Two memories cannot be separated again.");
  }
  if (given) return given;
  if (same) return same;
  const [doubtful] = unsure;
  if (doubtful) {
    const problem =
      "The remote has the memory of a repository with the same first commit, which may be this project or another.";
    const isMeant =
      unsure.length === 1 &&
      (await ui.confirm(`${problem} Is it this one?`, false, { isRisky: true, isGuess: true }));
    if (isMeant) return doubtful;
    throw refusal(
      problem,
      `If it is this one, run ${unsure.map(joinCommand).join(" or ")}; if not, ${joinCommand("new")}.`,
    );
  }
  if (similar.length > 0)
    warn(
      `The remote has a repository with the same first commit and another origin, so their memories are kept apart. If it is this project, run ${similar.map(joinCommand).join(" or ")}.`,
    );
  return newProjectId(logs, tags, key);
}
