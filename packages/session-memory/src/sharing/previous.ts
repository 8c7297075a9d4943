// The file that a new share replaces. What the sharer has nothing newer for is carried over from it.
import { isLorepinError, type Project, refusal } from "@lorepin/core-store";
import { oneLine, printable } from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { isPresent, readSharedText } from "../shared/file.ts";
import { askGit } from "../shared/history.ts";
import { sharingAsWritten } from "../shared/own-copy.ts";
import { parseShared, type SharedDocument } from "../shared/parse.ts";

/** A version of the file that someone else wrote, or that was edited by hand. */
export interface PreviousFile extends SharedDocument {
  /** The commit that has it. */
  sha: string;
  author: string;
  /** When it was shared. */
  at: number;
}

export interface Replaced {
  /** Whose words are replaced, unless they are just as this user's last share wrote them. */
  description?: string;
  previous?: PreviousFile;
}

/** A version that cannot be read, or whose work is merged, has nothing to carry over. */
async function versionIn(
  project: Project,
  { branch, file }: { branch: string; file: string },
  sha: string | undefined,
): Promise<PreviousFile | undefined> {
  const { git } = project;
  const [commit] = await listCommits(git, { from: sha ? [sha] : [], limit: 1 });
  if (!commit) return undefined;
  try {
    const document = parseShared(printable(await git(["cat-file", "blob", `${sha}:${file}`])), file);
    const { header } = document;
    if ((await askGit(project, branch, file, header)).isMerged) return undefined;
    const shared = Date.parse(header.shared ?? "");
    const at = shared <= Date.now() ? shared : Math.min(Date.now(), ...commit.times);
    return { ...document, sha: commit.sha, author: oneLine(header.author || commit.author), at };
  } catch (error) {
    if (isLorepinError(error) && error.code === "BAD_FILE") return undefined;
    throw error;
  }
}

/** Words that git could not bring back are never replaced. */
export async function readReplaced(project: Project, branch: string, file: string): Promise<Replaced> {
  const { git, location } = project;
  if (!isPresent(location.root, file)) return {};
  // The user's own text is made anew, on top of the version that it was made from.
  const own = sharingAsWritten(project, branch, readSharedText(location.root, file));
  if (own) return { previous: await versionIn(project, { branch, file }, own.data.previous) };
  const [last] = await listCommits(git, { from: ["HEAD"], paths: [file], limit: 1 });
  if (!last || (await git(["status", "--porcelain", "--untracked-files=all", "--", file])) !== "")
    throw refusal(
      `${file} has edits that are not committed, and sharing again would lose them.`,
      "Commit the file or delete it first, or go on editing it by hand.",
    );
  return {
    description: `the text that ${oneLine(last.author)} wrote or edited, which stays in commit ${last.sha.slice(0, 7)}`,
    previous: await versionIn(project, { branch, file }, last.sha),
  };
}
