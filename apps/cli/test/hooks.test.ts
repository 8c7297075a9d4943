import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chmodSync, readFileSync, statSync, truncateSync } from "node:fs";
import { delimiter } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { text } from "node:stream/consumers";
import {
  CLI,
  ClaudeSession,
  type Folder,
  GOAL,
  HOOK,
  Sandbox,
  SECRETS,
  startScriptedModel,
} from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, project, work } from "./helpers.ts";

const EVENTS = ["SessionStart", "Stop", "PreCompact", "SessionEnd"];
const STORE = ".git/lorepin/store.db";

/** Runs the hook with a pipe that `feed` may leave open. The client's own time limit ends a hook that hangs. */
async function runHook(folder: Folder, feed: (stdin: NodeJS.WritableStream) => void) {
  const hook = spawn(process.execPath, [HOOK, "claude-code"], {
    cwd: folder.path,
    env: folder.env,
    timeout: 5000,
  });
  feed(hook.stdin);
  const [stdout, [status]] = await Promise.all([text(hook.stdout), once(hook, "exit")]);
  hook.stdin.destroy();
  return { status, stdout };
}

test("outside a project the hooks say nothing and write nothing", () => {
  using box = new Sandbox();
  const sessions = [box.repo(), box.folder("plain")].map((folder) => new ClaudeSession(folder).user(GOAL));
  const before = box.snapshot();
  for (const session of sessions) {
    for (const event of EVENTS)
      expect(session.hook(event)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  }
  expect(box.run(process.execPath, [HOOK], { input: "garbage" })).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
  expect(box.snapshot()).toEqual(before);
});

test("only a start has output, so no hook can block or cause a turn; and git status shows nothing of ours", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo);
  for (const event of ["Stop", "PreCompact", "SessionEnd", "SomethingNew"]) {
    expect(session.hook(event)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  }
  expect(repo.git("status", "--porcelain", "--ignored")).toBe(" M src/cart.js");
  expect(json(repo, "activity", "--limit", "2")).toMatchObject([
    { type: "session_end", message: `Claude Code ended: ${GOAL}` },
    { type: "session_start", branch: "main" },
  ]);
});

test.each(["", "garbage", "[]", "null", '{"session_id":7}', "\u0000\ufffd"])(
  "input %j exits 0, and doctor shows the fault",
  (input) => {
    using box = new Sandbox();
    const repo = project(box);
    expect(repo.run(process.execPath, [HOOK], { input })).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "",
    });
    expect(repo.lorepin("doctor")).toMatch(/warn +hooks +1 error.*the hook's input/);
  },
);

test("a pipe that is never closed does not hold the hook", async () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  expect(await runHook(repo, () => {})).toEqual({ status: 0, stdout: "" });
  const payload = new ClaudeSession(repo).payload("SessionStart");
  expect(await runHook(repo, (stdin) => stdin.write(payload))).toEqual({
    status: 0,
    stdout: expect.stringContaining(GOAL),
  });
});

test("with the store locked the brief still comes, marked as behind, and nothing is lost", async () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo).end();
  const holder = new DatabaseSync(repo.at(STORE).path);
  holder.exec("BEGIN IMMEDIATE");
  session.user("Never use floats.");
  expect(await runHook(repo, (stdin) => stdin.end(session.payload("Stop")))).toEqual({
    status: 0,
    stdout: "",
  });
  const { status, stdout } = await runHook(repo, (stdin) =>
    stdin.end(new ClaudeSession(repo).payload("SessionStart")),
  );
  holder.close();
  expect(status).toBe(0);
  expect(stdout).toMatch(/had not caught up.*Round the cart/);
  expect(repo.lorepin("doctor")).toMatch(/ok +store.*Another process is holding/s);
  expect(briefIn(repo)).toContain("Never use floats.");
});

test("a git that hangs is ended at the deadline, and the brief still comes", async () => {
  using box = new Sandbox();
  const repo = project(box);
  work(repo).end();
  repo.commit("Something to catch up");
  const { PATH } = box.env;
  chmodSync(box.write("slow/git", `#!/bin/sh\necho $$ >> ${box.path}/pids\nexec sleep 60\n`), 0o755);
  box.env.PATH = [box.at("slow").path, PATH].join(delimiter);
  const { status, stdout } = await runHook(repo, (stdin) =>
    stdin.end(new ClaudeSession(repo).payload("SessionStart")),
  );
  box.env.PATH = PATH;
  expect(status).toBe(0);
  expect(stdout).toMatch(/could not be checked against git.*Round the cart/);
  for (const pid of box.read("pids").trim().split("\n")) {
    await expect.poll(() => box.run("ps", ["-o", "stat=", "-p", pid]).stdout.replace(/Z.*/s, "")).toBe("");
  }
  expect(repo.lorepin("doctor")).toMatch(/warn +hooks/);
});

test("a store from a newer Lorepin is left as it is, and doctor says to upgrade", () => {
  using box = new Sandbox();
  const repo = project(box);
  const db = new DatabaseSync(repo.at(STORE).path);
  db.exec("UPDATE migrations SET version = 99");
  db.close();
  const bytes = readFileSync(repo.at(STORE).path);
  expect(new ClaudeSession(repo).hook("SessionStart")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("newer Lorepin"),
  });
  expect(repo.cli("doctor", "--yes")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Upgrade Lorepin"),
  });
  expect(readFileSync(repo.at(STORE).path).equals(bytes)).toBe(true);
});

test("with a store that may not be read, every hook exits 0", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo);
  chmodSync(repo.at(STORE).path, 0);
  // Root reads any file, unless it gives that up.
  const asUser =
    process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : ["env"];
  const [program, ...args] = [...asUser, process.execPath, HOOK, "claude-code"];
  const runs = EVENTS.map((event) => repo.run(program, args, { input: session.payload(event) }));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(runs[0].stdout).toContain("cannot be used");
});

test("a transcript of several times the heap is read, its torn last line once it is whole", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = new ClaudeSession(repo).user(GOAL);
  session.branch = "main";
  for (let n = 0; n < 200; n++) session.tool("Read", {}, { content: "x".repeat(1_000_000) });
  const whole = statSync(session.file).size;
  const last = readFileSync(session.user("Never use floats.").file).subarray(whole);
  truncateSync(session.file, whole + 50);
  const brief = () => repo.run(process.execPath, ["--max-old-space-size=64", CLI, "brief"]).stdout;
  expect(brief().match(/Round the cart|floats/g)).toEqual(["Round the cart"]);
  appendFileSync(session.file, last.subarray(50));
  expect(brief().match(/Round the cart|floats/g)).toEqual(["floats", "Round the cart"]);
});

test("a damaged store is left as it is, the user is told, and doctor's way back works", () => {
  using box = new Sandbox();
  const repo = project(box);
  const session = work(repo).end();
  box.run("rm", ["-r", "home/.local/share/lorepin/snapshots"]);
  repo.write(STORE, "damaged ".repeat(1000));
  for (const event of EVENTS) expect(session.hook(event).status).toBe(0);
  expect(JSON.parse(session.hook("SessionStart").stdout)).toEqual({
    systemMessage: expect.stringContaining("store.db is damaged"),
  });
  for (const command of ["brief", "activity", "init"]) {
    expect(repo.cli(command)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("store.db is damaged"),
    });
  }
  expect(repo.cli("doctor")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/fail +store.*\n.*With none, move its folder/),
  });
  expect(repo.read(STORE)).toBe("damaged ".repeat(1000));

  repo.run("mv", [".git/lorepin", "../kept"]);
  repo.lorepin("init");
  expect(briefIn(repo)).toContain(GOAL);
});

test("hooks that fire together take a conversation in once, and a key in the environment causes no request", async () => {
  using box = new Sandbox();
  await using model = await startScriptedModel([]);
  Object.assign(box.env, { ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  const repo = project(box);
  const session = work(repo).user("Never use floats.");
  for (let round = 0; round < 10; round++) {
    const results = await Promise.all(
      EVENTS.map((event) => runHook(repo, (stdin) => stdin.end(session.payload(event)))),
    );
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  }
  expect(json(repo, "handoff").requests).toHaveLength(2);
  expect(model.requests).toEqual([]);
});

test("a secret in a prompt, command, output, reply, task, file, commit or log is in no byte that Lorepin wrote", () => {
  using box = new Sandbox();
  const repo = project(box);
  // An open connection keeps the write-ahead log from being cleared away.
  const reader = new DatabaseSync(repo.at(STORE).path);
  reader.exec("SELECT * FROM events");
  const session = work(repo);
  for (const { text } of Object.values(SECRETS)) {
    session
      .user(`Use ${text}`)
      .bash(text)
      .bash("npm test", `Error: ${text}`, 1)
      .write(".env", text)
      .write("settings.py", text)
      .reply(text);
    session
      .tool("TodoWrite", { todos: [{ content: text }] }, { content: "" })
      .tool("Bash", { command: text });
    // The cursor holds the calls that are open, and the latest list of tasks.
    repo.lorepin("handoff");
    repo.git("commit", "--allow-empty", "--message", `Add ${text}`);
    repo.lorepin("log", "note", `Kept ${text}`);
  }
  repo.lorepin(
    "remember",
    Object.values(SECRETS)
      .map(({ text }) => text)
      .join("\n"),
    "--no-detect",
  );
  repo.run(process.execPath, [HOOK], { input: SECRETS["a JWT"].text });
  session.write(`${SECRETS["a GitHub token"].text}.txt`, "");
  const [sha, uuid] = [repo.git("rev-parse", "HEAD"), session.id];
  session.user(`See ${sha} and ${uuid}`).end();
  const files = repo.at(".git/lorepin").snapshot();
  expect(Object.keys(files)).toEqual(expect.arrayContaining(["store.db-wal", "hook-faults.log"]));
  const everything =
    Object.values(files).join() +
    readFileSync(json(repo, "export", "--out", "../all.jsonl").file, "utf8") +
    repo.lorepin("brief", "--full") +
    repo.lorepin("activity", "--limit", "999");
  reader.close();
  expect(Object.keys(SECRETS).filter((name) => everything.includes(SECRETS[name].value))).toEqual([]);
  expect(briefIn(repo)).toContain(`See ${sha} and ${uuid}`);
});
