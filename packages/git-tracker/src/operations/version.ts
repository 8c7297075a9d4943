import { defineOperation, type Project, refusal } from "@lorepin/core-store";
import { plural } from "@lorepin/core-store/internal";
import inc from "semver/functions/inc.js";
import major from "semver/functions/major.js";
import valid from "semver/functions/valid.js";
import * as z from "zod";
import { chooseRemote } from "../actions/remote.ts";
import { explainGitError, headOf, logAction } from "../actions/run.ts";

export const LEVELS = ["major", "minor", "patch"] as const;
type Level = (typeof LEVELS)[number];

/** Allows leading zeros, as in v2026.01.05. */
const LOOSE = { loose: true };

/** Chooses the step by Conventional Commits. Before 1.0 a breaking change is minor, since leaving 0.x is a decision. */
function levelOf(messages: string[], last: string): Level {
  if (messages.some((text) => /^\w+(?:\([^)\n]*\))?!:|^BREAKING[ -]CHANGE:/m.test(text)))
    return major(last, LOOSE) === 0 ? "minor" : "major";
  return messages.some((text) => /^(?:feat|add|implement)\b/i.test(text)) ? "minor" : "patch";
}

async function nextVersion(
  { git }: Project,
  named: Level | undefined,
): Promise<{ from: string | null; to: string; commits: number }> {
  const options = ["--merged=HEAD", "--sort=-version:refname", "--format=%(refname:lstrip=2)"];
  const tags = (await git(["for-each-ref", ...options, "refs/tags"])).split("\n");
  const from = tags.find((tag) => /^v\d+\.\d+\.\d+$/.test(tag) && valid(tag, LOOSE));
  if (!from && (await git(["rev-parse", "--is-shallow-repository"])).trim() === "true")
    throw refusal(
      "This clone is shallow, so the last version cannot be told.",
      "Run `git fetch --unshallow --tags` first.",
    );
  const log = await git(["log", "-z", "--format=%B", from ? `refs/tags/${from}..HEAD` : "HEAD", "--"]);
  const messages = log.split("\0").slice(0, -1);
  if (messages.length === 0) throw refusal(`There is no commit since ${from}.`, "Commit something first.");
  const level = named ?? (from ? levelOf(messages, from) : "minor");
  return { from: from ?? null, to: `v${inc(from ?? "0.0.0", level, LOOSE)}`, commits: messages.length };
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
      .describe("Which number to raise; by default the commits since the last tag decide"),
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
      const message = await logAction(project, "version", `Tagged ${next.to}, ${since}`);
      if (target) await project.git(["push", "--", target, `refs/tags/${next.to}`]);
      return { ...next, message: target ? `${message} Pushed it to ${target}.` : message };
    } catch (error) {
      throw await explainGitError(project, error);
    }
  },
  render: ({ message }) => message,
});
