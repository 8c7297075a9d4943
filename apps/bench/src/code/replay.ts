import { cpSync } from "node:fs";
import type { Folder } from "@lorepin/testkit";

export interface PastCommit {
  date: string;
  subject: string;
  files: string[];
}

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;

/**
 * Makes a repository of `files`, on top of commits with the given dates, subjects and paths, newest first. What the
 * commits changed is not known, so each writes a placeholder, and a last commit brings the real files.
 */
export function replay(repo: Folder, files: string, history: PastCommit[]): void {
  repo.git("init");
  const stream = history.toReversed().map(({ date, subject, files: paths }, index) => {
    const committer = `committer Dev <dev@example.com> ${Date.parse(date) / 1000 + index} +0000`;
    const changes = paths.map((path) => `M 644 inline ${JSON.stringify(path)}\n${data(`${index} ${path}`)}`);
    return `commit refs/heads/main\n${committer}\n${data(subject)}${changes.join("")}`;
  });
  const imported = repo.run("git", ["fast-import", "--quiet"], { input: stream.join("") });
  if (imported.status !== 0) throw new Error(`The history was not replayed: ${imported.stderr}`);
  cpSync(files, repo.path, { recursive: true });
  repo.git("add", "--all", "--force");
  const date = `${history[0]?.date ?? "2020-01-01"}T23:00:00Z`;
  repo
    .with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date })
    .git("commit", "--quiet", "--message", "Release");
}
