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
  plural,
  printable,
  realPath,
  scrubber,
} from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import { SessionRegistry } from "../sessions/registry.ts";
import { notPlainFile, sharedFileOf } from "../shared/file.ts";
import { recordSharing } from "../shared/own-copy.ts";
import { parseShared } from "../shared/parse.ts";
import { branchScope } from "./branch-scope.ts";
import type { Clean } from "./carry-over.ts";
import { formatBody, headerText } from "./format.ts";
import { gatherBranch } from "./gather.ts";
import { localPathRemover } from "./local-paths.ts";
import { readReplaced } from "./previous.ts";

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

function cleanerFor({ store, location, env }: Project, conversations: string[], files: Set<string>): Clean {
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
    files: [...files],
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
  const { description: replaced, previous } = await readReplaced(project, branch, file);

  const scope = await branchScope(project, branch);
  const facts = await gatherBranch(project, scope, previous);
  const { conversations, uncommitted, projectTodoCount } = facts;
  const clean = cleanerFor(project, conversations, scope.files);
  const body = formatBody(branch, facts, previous, clean);
  const hint = "Work with a coding agent here, or set a focus or say goodbye with a message.";
  if (!body)
    throw new LorepinError("NOT_FOUND", `There is nothing to share on ${nameBranch(branch)}.`, { hint });
  const nothing = {
    works: [],
    main: undefined,
    commits: [],
    goodbyes: [],
    focus: undefined,
    todos: [],
    doneTodos: [],
  };
  if (replaced && previous && body === formatBody(branch, { ...facts, ...nothing }, previous, clean))
    throw new LorepinError("NOT_FOUND", `You have nothing newer to share than ${file} says.`, { hint });
  // Without newer work the file still describes the commit that it did, and its reader is told of those since.
  const described = facts.hasNewerWork ? undefined : previous?.header;
  const header = headerText({
    branch,
    author: clean(project.env.GIT_AUTHOR_NAME ?? (await git(["config", "user.name"], { accept: [1] }))),
    shared: new Date().toISOString(),
    commit: described?.commit ?? (await headCommit(location, git)) ?? undefined,
    uncommitted: [...new Set([...(described?.uncommitted ?? []), ...uncommitted])].filter(
      (it) => clean(it) === it,
    ),
  });
  const markdown = `${header}\n\n${body}\n`;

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
  recordSharing(
    project,
    { branch, file, text: markdown, conversations, previous: previous?.sha },
    parseShared(markdown, file),
  );
  const lines = [
    `Wrote ${file}. Edit it if you like, then commit and push it.`,
    replaced && `It replaces ${replaced}.`,
    uncommitted.length > 0 &&
      `Commit the work too: ${plural(uncommitted.length, "edited file")} would stay behind.`,
  ];
  return { branch, file, markdown, text: lines.filter(Boolean).join("\n") };
}
