// `handoff --share`: shows the file's text, asks, and writes just that.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Context, LorepinError, type Project, redact, refusal } from "@lorepin/core-store";
import {
  fileStamp,
  headCommit,
  homeFolder,
  ifReachable,
  isIgnored,
  nameBranch,
  oneLine,
  plural,
  printable,
  realPath,
  scrubber,
} from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { writeFileSync } from "atomically";
import type { UserRequest } from "../handoff/handoff.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { SessionRegistry } from "../sessions/registry.ts";
import { isPresent, notPlainFile, readSharedText, sharedFileOf } from "../shared/file.ts";
import { isAsWritten, recordSharing } from "../shared/own-copy.ts";
import { HEADINGS, parseShared } from "../shared/parse.ts";
import { formatShared } from "./format.ts";
import { type BranchFacts, gatherBranch } from "./gather.ts";
import { localPathRemover } from "./local-paths.ts";

/** What `handoff --share` has written. */
export interface SharedFile {
  branch: string;
  /** From the checkout's root. */
  file: string;
  /** The file's whole text. */
  markdown: string;
  /** The answer, with what is left for the user to do. */
  text: string;
}

function cleanerFor({ store, location, env }: Project, conversations: string[]): (text: string) => string {
  const sessions = conversations.flatMap((id) => new SessionRegistry(store).get(id) ?? []);
  const withoutPaths = localPathRemover({
    roots: [
      location.root,
      ...sessions.filter((it) => it.worktree === location.worktree).map((it) => it.root),
    ],
    own: [homeFolder(env), env.TMPDIR, env.TEMP, ...sessions.map(({ root }) => root)].flatMap(
      (it) => it || [],
    ),
    topNames: ifReachable(() => readdirSync("/")) ?? [],
  });
  const scrub = scrubber(store);
  // The rules for secrets may have grown since the text was stored.
  return (text) => withoutPaths(redact(printable(scrub?.(text, "text") ?? text)));
}

async function requireWritable({ git, location }: Project, file: string): Promise<void> {
  const path = join(location.root, file);
  if (realPath(path).normalize() !== path.normalize()) throw notPlainFile(file);
  if (await isIgnored(git, file))
    throw refusal(
      `Git ignores ${file}, so it would reach nobody.`,
      `Change the rule that \`git check-ignore -v ${file}\` shows.`,
    );
}

/** Says whose words the new file would replace. Words that git could not bring back are never replaced. */
async function describeReplaced(project: Project, branch: string, file: string): Promise<string | undefined> {
  const { git, location } = project;
  if (!isPresent(location.root, file) || isAsWritten(project, branch, readSharedText(location.root, file)))
    return undefined;
  const [last] = await listCommits(git, { from: ["HEAD"], paths: [file], limit: 1 });
  if (!last || (await git(["status", "--porcelain", "--untracked-files=all", "--", file])) !== "")
    throw refusal(
      `${file} has edits that are not committed, and sharing again would lose them.`,
      "Commit the file or delete it first, or go on editing it by hand.",
    );
  return `the text that ${oneLine(last.author)} wrote or edited, which stays in commit ${last.sha.slice(0, 7)}`;
}

/** Work that only continued the shared hand-off has no goal of its own, so it keeps that one's. */
function withContinuedGoal({ location: { root } }: Project, file: string, facts: BranchFacts): BranchFacts {
  const { handoff } = facts;
  if (!handoff || !continuesEarlierWork(handoff) || !isPresent(root, file)) return facts;
  const { parts } = parseShared(readSharedText(root, file), file);
  const text = parts.find(({ heading }) => heading === HEADINGS.goal)?.blocks.join("\n\n");
  if (!text) return facts;
  const requests: UserRequest[] = [{ text, via: "message", worked: true }, ...handoff.requests];
  return { ...facts, handoff: { ...handoff, requests } };
}

export async function shareHandoff({ project: open, ui }: Context): Promise<SharedFile> {
  const project = open();
  const { git, location } = project;
  const branch = await project.branch();
  if (branch === null)
    throw refusal("HEAD is detached, so there is no branch to hand over.", "Switch to a branch first.");
  const file = sharedFileOf(branch);
  const path = join(location.root, file);
  await requireWritable(project, file);
  const stamp = fileStamp(path);
  const replaced = await describeReplaced(project, branch, file);

  const facts = await gatherBranch(project, branch);
  const { conversations, uncommitted, projectTodoCount } = facts;
  const clean = cleanerFor(project, conversations);
  const header = {
    branch,
    author: clean(project.env.GIT_AUTHOR_NAME ?? (await git(["config", "user.name"], { accept: [1] }))),
    shared: new Date().toISOString(),
    commit: (await headCommit(location, git)) ?? undefined,
    uncommitted: uncommitted.filter((it) => clean(it) === it),
  };
  const markdown = formatShared(header, withContinuedGoal(project, file, facts), clean);
  if (!markdown)
    throw new LorepinError("NOT_FOUND", `There is nothing to share on ${nameBranch(branch)}.`, {
      hint: "Work with a coding agent here, or set a focus or say goodbye with a message.",
    });

  ui.show(markdown);
  if (projectTodoCount > 0)
    ui.aside(
      `Left out: ${plural(projectTodoCount, "todo")} of the whole project. \`lorepin todo update <id> --branch .\` gives one to this branch.`,
    );
  const question = `Write this to ${file}${replaced ? `, in place of ${replaced}` : ""}?`;
  if (!(await ui.confirm(question, false, { isRisky: true })))
    throw refusal("Nothing was written.", `To write that text to ${file}, answer yes or add --yes.`);
  await requireWritable(project, file);
  if (fileStamp(path) !== stamp)
    throw refusal(`${file} has changed meanwhile, and was left as it is.`, "Run the command again.");
  writeFileSync(path, markdown);
  recordSharing(project, { branch, file, text: markdown, conversations }, parseShared(markdown, file));
  const lines = [
    `Wrote ${file}. Edit it if you like, then commit and push it.`,
    replaced && `It replaces ${replaced}.`,
    uncommitted.length > 0 &&
      `Commit the work too: ${plural(uncommitted.length, "edited file")} would stay behind.`,
  ];
  return { branch, file, markdown, text: lines.filter(Boolean).join("\n") };
}
