import { appendFileSync, statSync } from "node:fs";
import { openProject, requireLocation } from "@lorepin/core-store";
import { TodoList } from "@lorepin/project-state";
import { PRIORITIES } from "@lorepin/project-state/internal";
import { ClaudeSession, type Folder, type Sandbox } from "@lorepin/testkit";

const TODOS = 500;

export const pathOf = (index: number): string => `src/part-${index % 500}/module-${index}.js`;
const sourceOf = (index: number): string => `export const value${index} = compute(${index});\n`.repeat(40);
const REPORT =
  "Changed the module and its callers. The remaining work is in the tests, which still fail.\n".repeat(12);

function addHistory(repo: Folder, count: number): void {
  const { store, events } = openProject(requireLocation(repo.path), { env: repo.env });
  store.transaction(() => {
    const todos = new TodoList(store);
    for (let index = 0; index < TODOS; index++)
      todos.add({ text: `Move part ${index} to the new API`, priority: PRIORITIES[index % 4] });
    for (let index = 0; index < count; index++) {
      const at = Date.now() - (count - index) * 60_000;
      events.append({
        at,
        type: "note",
        message: `Step ${index} of the migration`,
        branch: "main",
        source: "log",
      });
    }
  });
  store.close();
}

export function converse(session: ClaudeSession, number: number, turns: number): ClaudeSession {
  session.branch = "main";
  for (let turn = 0; turn < turns; turn++) {
    session.user(`Move module ${turn} of batch ${number} to the new API, and don't change its exports.`);
    session.write(pathOf(number * 20 + turn), sourceOf(turn));
    session.bash("npm test", "FAIL test/module.test.js\n1 failed", 1).reply(REPORT);
  }
  return session;
}

/**
 * A project after months of use. Its last conversation edited 15 files and made a commit, and someone has
 * committed since.
 */
export function busyProject(
  box: Sandbox,
  fileCount: number,
  { sessions = 100, events = 100_000 } = {},
): Folder {
  const files = Array.from({ length: fileCount }, (_, index) => [
    pathOf(index),
    `export default ${index};\n`,
  ]);
  const repo = box.repo(`project-${fileCount}`, Object.fromEntries(files));
  for (let number = 1; number < sessions; number++)
    converse(new ClaudeSession(repo, { daysAgo: (25 * number) / sessions }), number, 3);
  repo.commit("Earlier work");
  repo.lorepin("init", "--no-install");
  addHistory(repo, events);
  converse(new ClaudeSession(repo), 0, 15)
    .shell(`git commit -m "Move the first module" ${pathOf(0)}`)
    .end();
  repo.lorepin("focus", "Move every module to the new API");
  repo.lorepin("branch-notes", REPORT);
  repo.lorepin("goodbye", "Go on with the second batch");
  for (const name of ["fix", "spike", "release"]) repo.git("branch", name);
  repo.write("NOTES.md", "From outside.\n");
  repo.git("add", "NOTES.md");
  repo.git("commit", "--message", "Add notes");
  repo.git("gc", "--quiet");
  return repo;
}

/** A transcript of ordinary turns, with one 5 MB image in every thousand, that ends in a half-written line. */
export function hugeTranscript(folder: Folder, bytes: number): string {
  const session = new ClaudeSession(folder);
  session.branch = "main";
  const image = { type: "image", source: { type: "base64", data: "A".repeat(5_000_000) } };
  session.user("Move every module to the new API.");
  for (let turn = 0; statSync(session.file).size < bytes; turn++) {
    session.user([
      { type: "text", text: `Now module ${turn}, and keep its exports.` },
      ...(turn % 1000 === 0 ? [image] : []),
    ]);
    session.tool("Read", { file_path: pathOf(turn) }, { content: sourceOf(turn).repeat(12) });
    session.tool(
      "Edit",
      { file_path: pathOf(turn), old_string: "old()", new_string: sourceOf(turn) },
      { content: "Updated" },
    );
    session.bash(
      "npm test",
      `${"ok - a test that passes\n".repeat(200)}not ok 201 - module ${turn}`,
      turn % 5 === 0 ? 1 : 0,
    );
    session.reply(REPORT);
  }
  session.user("That was the last of the modules.");
  appendFileSync(session.file, '{"type":"user","message":{"content":"Half a li');
  return session.file;
}
