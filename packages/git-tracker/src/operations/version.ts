import { defineOperation, type Project, refusal } from "@lorepin/core-store";
import { plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import { chooseRemote } from "../actions/remote.ts";
import { explainGitError, headOf, logged } from "../actions/run.ts";

const LEVELS = ["major", "minor", "patch"] as const;
type Level = (typeof LEVELS)[number];

/** By Conventional Commits. Before 1.0 a breaking change is a minor step, since leaving 0.x is a decision. */
function levelOf(messages: string[], last: string): Level {
  if (messages.some((text) => /^\w+(?:\([^)\n]*\))?!:|^BREAKING[ -]CHANGE:/m.test(text)))
    return last.startsWith("v0.") ? "minor" : "major";
  return messages.some((text) => /^(?:feat|add|implement)\b/i.test(text)) ? "minor" : "patch";
}

function bump(version: string, level: Level): string {
  const place = LEVELS.indexOf(level);
  const parts = version.slice(1).split(".").map(Number);
  return `v${parts.map((part, index) => (index < place ? part : index === place ? part + 1 : 0)).join(".")}`;
}

async function nextVersion(
  { git }: Project,
  named: Level | undefined,
): Promise<{ from: string | null; to: string; commits: number }> {
  const tags = await git([
    "for-each-ref",
    "--merged=HEAD",
    "--sort=-version:refname",
    "--format=%(refname:lstrip=2)",
    "refs/tags",
  ]);
  const from = tags.split("\n").find((tag) => /^v\d+\.\d+\.\d+$/.test(tag));
  if (!from && (await git(["rev-parse", "--is-shallow-repository"])).trim() === "true")
    throw refusal(
      "This clone is shallow, so the last version cannot be told.",
      "Run `git fetch --unshallow --tags` first.",
    );
  const log = await git(["log", "-z", "--format=%B", from ? `refs/tags/${from}..HEAD` : "HEAD", "--"]);
  const messages = log.split("\0").slice(0, -1);
  if (messages.length === 0) throw refusal(`There is no commit since ${from}.`, "Commit something first.");
  const level = named ?? (from ? levelOf(messages, from) : "minor");
  return { from: from ?? null, to: bump(from ?? "v0.0.0", level), commits: messages.length };
}

export const gitVersion = defineOperation({
  name: "git version",
  summary: "Tag HEAD with the next version, such as v1.4.0",
  effect: "write",
  onlyReads: ({ dryRun }) => dryRun,
  input: z.object({
    level: z
      .enum(LEVELS)
      .optional()
      .describe("The step; told from the commits since the last tag if none is given"),
    dryRun: z.boolean().default(false).describe("Only say which version it would be"),
    push: z.boolean().default(false).describe("Push the tag"),
    remote: z.string().min(1).optional().describe("The remote to push it to"),
  }),
  positional: ["level"],
  async run(context, { level, dryRun, push, remote }) {
    const project = context.project();
    if (!(await headOf(project))) throw refusal("There is no commit to tag.", "Make a commit first.");
    try {
      const next = await nextVersion(project, level);
      const since = `${plural(next.commits, "commit")}${next.from ? ` after ${next.from}` : ""}`;
      if (dryRun) return { ...next, message: `The next version is ${next.to}, ${since}.` };
      const target = push ? await chooseRemote(project, remote) : undefined;
      await project.git(["tag", "--annotate", `--message=${next.to}`, next.to]);
      const message = await logged(project, "version", `Tagged ${next.to}, ${since}`);
      if (target) await project.git(["push", "--", target, `refs/tags/${next.to}`]);
      return { ...next, message: target ? `${message} Pushed it to ${target}.` : message };
    } catch (error) {
      throw await explainGitError(project, error);
    }
  },
  render: ({ message }) => message,
});
