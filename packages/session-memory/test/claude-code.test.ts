import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { conversation } from "./helpers.ts";

const _text = (it: string) => ({ type: "text", text: it });
const DECLINED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

test("only edits that succeeded count, by tool or by shell, and an open call is not done", async () => {
  using box = new Sandbox();
  const { file } = conversation(box)
    .write("a.js", "1")
    .tool(
      "Edit",
      { file_path: "failed.js" },
      { content: "<tool_use_error>Not found</tool_use_error>", isError: true },
    )
    .tool("Write", { file_path: "declined.js" }, { content: DECLINED, isError: true })
    .tool("NotebookEdit", { notebook_path: "b.ipynb" }, { content: "Updated" })
    .bash(
      "cat > c.js <<'EOF'\nnpm test && echo x > not-a-file\nEOF\nsed -i 's/a/b/' d.js && echo x > /tmp/scratch && ls > list.txt",
    )
    .bash("(cd src && ls); echo x > e.js; echo 1 > out.tmp; rm -r out.tmp dist; mv e.js f.js")
    .tool("Write", { file_path: "open.js" });
  const { files, unfinished } = await handoffFromTranscript(file);
  expect(files.map(({ path }) => path)).toEqual(["a.js", "b.ipynb", "c.js", "d.js", "f.js"]);
  expect(unfinished).toEqual([expect.stringMatching(/^Write .*open\.js$/)]);
});

test("commits come from git's own line or from a quiet command, and an amend replaces its commit", async () => {
  using box = new Sandbox();
  const { file } = conversation(box)
    .bash("git commit -m Typo", "[main (root-commit) 1111111] Typo")
    .bash("git commit --amend -m First", "[main 2222222] First")
    .bash(`git add . && git commit -q -m "$(cat <<'EOF'\nSay "hi"\n\nBody\nEOF\n)" && git status`)
    .bash("git commit -qF - <<EOF\nThird\n\nBody\nEOF")
    .bash("git commit -m Refused", "husky - pre-commit failed", 1)
    .bash("git commit -qm Refused 2>&1 | tail -3", "husky - pre-commit script failed")
    .bash("git commit -qm Fourth && git push", "! [rejected] main -> main", 1)
    .bash("git commit -m Typo && git commit --amend -m Fifth", "[main 4444444] Typo\n[main 5555555] Fifth")
    .bash("cd /other && git commit -m Sixth", "[main 6666666] Sixth")
    .bash("cat old.log", "[main 3333333] Only quoted")
    .bash("gh pr create --fill", "https://github.com/dev/shop/pull/7");
  const { commits, pullRequests } = await handoffFromTranscript(file);
  expect(commits).toEqual([
    { sha: "2222222", subject: "First" },
    { subject: 'Say "hi"' },
    { subject: "Third" },
    { subject: "Fourth" },
    { sha: "5555555", subject: "Fifth" },
    { sha: "6666666", subject: "Sixth", repository: "/other" },
  ]);
  expect(pullRequests).toEqual(["https://github.com/dev/shop/pull/7"]);
});

test("both kinds of task tools give the open tasks", async () => {
  using box = new Sandbox();
  const create = (id: string, subject: string) =>
    ["TaskCreate", { subject }, { content: "", details: { task: { id } } }] as const;
  const update = (taskId: string, status: string) =>
    ["TaskUpdate", { taskId, status }, { content: "" }] as const;
  const session = conversation(box);
  const calls = [
    create("7", "A"),
    create("8", "B"),
    create("9", "C"),
    update("7", "completed"),
    update("8", "in_progress"),
    update("9", "deleted"),
  ];
  for (const call of calls) session.tool(...call);
  expect((await handoffFromTranscript(session.file)).openTasks).toEqual([
    { text: "B", status: "in_progress" },
  ]);
  const todos = [
    { content: "D", status: "completed" },
    { content: "E", status: "pending" },
  ];
  session.tool("TodoWrite", { todos }, { content: "" });
  expect((await handoffFromTranscript(session.file)).openTasks).toEqual([{ text: "E", status: "pending" }]);
});

test("a background check has an outcome only once its notification comes", async () => {
  using box = new Sandbox();
  const session = conversation(box).bash("npm test", "1 failed", 1);
  session.tool("Bash", { command: "npm test" }, { content: "Running", details: { backgroundTaskId: "b1" } });
  expect(await handoffFromTranscript(session.file)).toMatchObject({
    failures: [{}],
    unfinished: ["npm test"],
  });
  session
    .user("Meanwhile.")
    .user(
      "<task-notification><task-id>b1</task-id><summary>completed (exit code 0)</summary></task-notification>",
    );
  expect((await handoffFromTranscript(session.file)).failures).toEqual([]);
});

test("a subagent's deeds count and its talk does not", async () => {
  using box = new Sandbox();
  const session = conversation(box).user("Tidy the shop.");
  const helper = conversation(box).user("You are to tidy the cart.").write("cart.js", "1").reply("Tidied.");
  const folder = box.at(session.file.slice(box.path.length).replace(".jsonl", "/subagents"));
  folder.write(
    "agent-a1.jsonl",
    box.read(helper.file.slice(box.path.length)).replaceAll('"type":"', '"isSidechain":true,"type":"'),
  );
  expect(await handoffFromTranscript(session.file)).toMatchObject({
    requests: [{ text: "Tidy the shop." }],
    files: [{ path: "cart.js" }],
    reports: [],
  });
});

test("Windows paths are kept from the project's root", async () => {
  using box = new Sandbox();
  const cwd = "C:\\Users\\dev\\shop";
  const use = { type: "tool_use", id: "1", name: "Edit", input: { file_path: `${cwd}\\src\\cart.js` } };
  const { file } = conversation(box)
    .record({ type: "assistant", message: { content: [use] }, cwd })
    .user([{ type: "tool_result", tool_use_id: "1", content: "Updated" }], { cwd });
  expect((await handoffFromTranscript(file)).files).toMatchObject([{ path: "src/cart.js" }]);
});

test("a background command's result counts when the agent fetches it, and one that it stops is not left open", async () => {
  using box = new Sandbox();
  const started = (id: string) => ({ content: `Command running in background with ID: ${id}` });
  const output =
    "<status>completed</status>\n\n<exit_code>0</exit_code>\n\n<output>\n[main 1a2b3c4] Round\n</output>";
  const session = conversation(box)
    .tool("Bash", { command: "git commit -am Round" }, started("b1"))
    .tool("Bash", { command: "npm test" }, started("b2"))
    .tool("TaskOutput", { task_id: "b1" }, { content: "<status>running</status>" })
    .tool("TaskOutput", { task_id: "b1" }, { content: output })
    .tool("TaskStop", { task_id: "b2" }, { content: "Stopped" });
  expect(await handoffFromTranscript(session.file)).toMatchObject({
    commits: [{ sha: "1a2b3c4" }],
    unfinished: [],
  });
});

test.each([
  [
    "cd src && python3 - <<'END'\np = 'a.py'\ntext = open(p).read()\nopen(p, 'w').write(text)\nEND",
    "",
    ["src/a.py"],
  ],
  [`python -c "from pathlib import Path; Path('b.py').write_text('x')"`, "", ["b.py"]],
  ["mv todo/a.md done/ && git rm --cached b.md", "", ["done/a.md"]],
  [`node -e "fs.writeFileSync('c.json', '{}')"`, "", ["c.json"]],
  [`python -c "print(open('a.py').read()); open(f'{name}.py', 'w')"`, "", []],
  [`python -c "open('a.py', 'w')" 2>&1 | tail`, "Traceback (most recent call last):", []],
])("%j edits the files that it plainly writes", async (command, output, paths) => {
  using box = new Sandbox();
  const { files } = await handoffFromTranscript(conversation(box).bash(command, output).file);
  expect(files.map(({ path }) => path)).toEqual(paths);
});
