import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/index.ts";
import { conversation, entriesOf } from "./helpers.ts";

const text = (it: string) => ({ type: "text", text: it });
const DECLINED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

test("the user's words are found wherever they stand, and nobody else's are taken for them", () => {
  using box = new Sandbox();
  const { file } = conversation(box)
    .user([text("<ide_opened_file>cart.js is open</ide_opened_file>"), text("Fix the cart.")])
    .user("Expanded skill text", { isMeta: true })
    .user("This session is being continued", { isCompactSummary: true })
    .user("<command-name>/model</command-name>\n<command-args>opus</command-args>")
    .user("<local-command-stdout>Set model</local-command-stdout>")
    .user("<task-notification><task-id>b1</task-id></task-notification>")
    .user("From a teammate agent", { origin: { kind: "peer" } })
    .user("<command-name>/goal</command-name>\n<command-args>ship it</command-args>")
    .record({
      type: "attachment",
      attachment: { type: "queued_command", commandMode: "prompt", prompt: "Keep it small." },
    })
    .record({ type: "queue-operation", content: "Keep it small." })
    .tool("Read", {}, { content: "[Request interrupted by user] <command-name>/x</command-name>" })
    .tool(
      "Bash",
      { command: "rm -r dist" },
      { content: `${DECLINED} To tell you how to proceed, the user said:\nLeave dist.`, isError: true },
    )
    .tool("AskUserQuestion", {}, { content: "Answered", details: { answers: { "Which mode?": "Half up" } } })
    .user([text("[Request interrupted by user]")])
    .user("Use the other file.");
  expect(entriesOf(file).filter(({ kind }) => kind === "prompt")).toMatchObject([
    { via: "message", text: "Fix the cart." },
    { via: "message", text: "/goal ship it" },
    { via: "message", text: "Keep it small." },
    { via: "rejection", text: "Leave dist." },
    { via: "answer", text: "Half up", question: "Which mode?" },
    { via: "interruption", text: "Use the other file." },
  ]);
});

test("our own brief is not remembered, whether injected, fetched, pasted or echoed", () => {
  using box = new Sandbox();
  const brief = "<lorepin-brief>\nGoal: “An old goal”\n</lorepin-brief>";
  const { file } = conversation(box)
    .record({ type: "attachment", attachment: { type: "hook_additional_context", content: [brief] } })
    .user(`Is this right? ${brief}`)
    .tool("mcp__lorepin__context", {}, { content: brief })
    .bash("lorepin brief", brief)
    .reply(`I was told: ${brief}`);
  expect(JSON.stringify(entriesOf(file))).not.toContain("old goal");
  expect(entriesOf(file)[0]).toMatchObject({ text: "Is this right?" });
});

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

test("git in another language: a commit that made none is none, and a switch is followed", () => {
  using box = new Sandbox();
  const session = conversation(box)
    .user("Commit it on the other branch.")
    .bash('git commit -m "Round" || true', "nichts zu committen, Arbeitsverzeichnis unverändert")
    .bash("git checkout fix", "Zu Branch 'fix' gewechselt")
    .reply("Done.");
  const entries = entriesOf(session.file);
  expect([entries.filter(({ kind }) => kind === "commit"), entries.at(-1).branch]).toEqual([[], "fix"]);
});

test("a log line in brackets beside a commit is neither a commit nor a branch", () => {
  using box = new Sandbox();
  const output = "[main 1a2b3c4] Round\n[pid 41872] listening\n[Mon Jan  5 10:00:00 2026] ready";
  const entries = entriesOf(
    conversation(box).bash("git commit -am Round && npm test", output).reply("Done.").file,
  );
  const shas = entries.flatMap(({ sha }) => sha ?? []);
  expect([shas, entries.at(-1).branch]).toEqual([["1a2b3c4"], "main"]);
});
