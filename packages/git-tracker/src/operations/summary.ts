import { defineOperation } from "@lorepin/core-store";
import { clip, nameBranch, oneLine, plural, shortSha } from "@lorepin/core-store/internal";
import * as z from "zod";
import { listStashes } from "../actions/stash.ts";
import { listCommits } from "../history.ts";
import { changeKind, countChanges, operationInProgress, workingState } from "../working-state.ts";

const MAX_FILES = 40;

const listed = (heading: string, lines: string[], omitted = 0): string[] =>
  lines.length > 0
    ? [heading, ...lines.map((line) => `  ${line}`), ...(omitted > 0 ? [`  and ${omitted} more`] : [])]
    : [];

export const gitSummary = defineOperation({
  name: "git summary",
  summary: "Show the branch, its changes, its latest commits and the stashes",
  effect: "read",
  input: z.object({ commits: z.int().min(0).max(200).default(10).describe("How many commits") }),
  tool: {
    name: "git_summary",
    description:
      "Show the branch, its distance from its upstream, uncommitted files, the latest commits and the stashes. " +
      "Call it before you commit, push or switch branch.",
  },
  async run(context, input) {
    const project = context.project();
    const [state, commits, stashes] = await Promise.all([
      workingState(project.git),
      listCommits(project.git, { from: ["HEAD"], limit: input.commits }),
      listStashes(project),
    ]);
    return { ...state, inProgress: operationInProgress(project.location) ?? null, commits, stashes };
  },
  render({ branch, upstream, inProgress, changes, commits, stashes }) {
    const distance = upstream
      ? `${upstream.ahead} ahead of and ${upstream.behind} behind ${upstream.name}`
      : "with no upstream";
    const files = changes
      .slice(0, MAX_FILES)
      .map((change) => `${changeKind(change).padEnd(11)}${oneLine(change.path)}`);
    return [
      `On ${nameBranch(branch)}, ${distance}.`,
      ...(inProgress ? [`A ${inProgress} is in progress.`] : []),
      ...(changes.length > 0
        ? listed(`Uncommitted: ${countChanges(changes)}`, files, changes.length - files.length)
        : ["The working tree is clean."]),
      ...listed(
        "Latest commits:",
        commits.map(
          ({ sha, subject, author }) =>
            `${shortSha(sha)} ${clip(oneLine(subject), 100)} (${oneLine(author)})`,
        ),
      ),
      ...listed(`${plural(stashes.length, "stashed change")}:`, stashes.slice(0, 10), stashes.length - 10),
    ].join("\n");
  },
});
