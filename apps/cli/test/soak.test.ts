// Hooks, the command line, MCP servers, the daemon and syncs with a second machine on one project, killed at random.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { network } from "@lorepin/feature-testkit";
import { CLI, ClaudeSession, type Folder, HOOK, Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { automation, onEvent, pass, runsOf } from "./automation-helpers.ts";
import { json, remember } from "./helpers.ts";

const KILLS = 200;
const NOTE = "The total is rounded half up";

/** What the lanes share. A text is acknowledged once its writer has said that it is stored. */
class Soak {
  readonly alive = new Set<ChildProcess>();
  readonly acknowledged = { todo: [], log: [], remember: [] };
  readonly said = [];
  /** The rules that a served hook said it had picked up, and how often one told the note. */
  readonly served = { rules: [], notes: 0 };
  /** The todos that this machine had acknowledged before a sync that succeeded, and the other machine's. */
  readonly synced = { count: 0, sent: [], fromLaptop: [] };
  readonly faults = [];
  readonly repo: Folder;
  kills = 0;
  #count = 0;

  constructor(repo: Folder) {
    this.repo = repo;
  }

  get isOver() {
    return this.kills >= KILLS;
  }

  next() {
    const n = this.#count++;
    return { kind: ["todo", "log", "remember"][n % 3], text: `Entry number ${n}` };
  }

  start(args: string[], { path: cwd, env } = this.repo) {
    const child = spawn(process.execPath, args, { cwd, env });
    let stderr = "";
    child.stderr.on("data", (more) => {
      stderr += more;
    });
    // A killed process breaks its pipe.
    child.stdin.on("error", () => undefined);
    this.alive.add(child);
    const ended = once(child, "close").then(([status, signal]) => {
      this.alive.delete(child);
      if (signal === "SIGKILL") this.kills++;
      else if (status !== 0) this.faults.push(`${args.slice(1).join(" ")}: ${stderr}`);
      return status;
    });
    return { child, ended };
  }

  /** Returns whether the command succeeded. */
  async command(words: string[], folder = this.repo) {
    const { child, ended } = this.start([CLI, ...words], folder);
    child.stdout.resume();
    return (await ended) === 0;
  }
}

async function commandLine(soak: Soak) {
  const { kind, text } = soak.next();
  const words = { todo: ["todo", "add"], log: ["log", "soak"], remember: ["remember", "--no-detect"] }[kind];
  if (await soak.command([...words, text])) soak.acknowledged[kind].push(text);
}

async function sync(soak: Soak) {
  const before = [...soak.acknowledged.todo];
  if (await soak.command(["remote", "sync"]))
    Object.assign(soak.synced, { count: soak.synced.count + 1, sent: before });
}

const otherMachine = (laptop: Folder) => async (soak: Soak) => {
  const { text } = soak.next();
  if (await soak.command(["todo", "add", text], laptop)) soak.synced.fromLaptop.push(text);
  await soak.command(["remote", "sync"], laptop);
};

/** What a client has written counts as acknowledged, whatever becomes of the hook. */
async function conversation(soak: Soak) {
  const session = new ClaudeSession(soak.repo);
  session.branch = "main";
  for (const event of ["SessionStart", "Stop", "Stop", "SessionEnd"]) {
    const { text } = soak.next();
    session.user(text);
    soak.said.push(text);
    const { child, ended } = soak.start([HOOK, "claude-code"]);
    child.stdout.resume();
    child.stdin.end(session.payload(event));
    await ended;
  }
}

async function toolCall(soak: Soak, call) {
  const { kind, text } = soak.next();
  const inputs = { todo: { action: "add", text }, log: { type: "soak", message: text }, remember: { text } };
  if ((await call(kind, inputs[kind])) !== undefined) soak.acknowledged[kind].push(text);
}

async function servedHooks(soak: Soak, call) {
  const file = `${soak.next().text.replaceAll(" ", "-")}.js`;
  const common = { session_id: file, cwd: soak.repo.path };
  const prompt = `From now on, never edit ${file}.`;
  if ((await call("hook", { ...common, hook_event_name: "UserPromptSubmit", prompt }))?.includes(file))
    soak.served.rules.push(prompt);
  const read = { tool_name: "Read", "tool_input.file_path": soak.repo.at("src/cart.js").path };
  if ((await call("hook", { ...common, hook_event_name: "PostToolUse", ...read }))?.includes(NOTE))
    soak.served.notes++;
}

const server = (work: typeof toolCall) => async (soak: Soak) => {
  const { child, ended } = soak.start([CLI, "mcp"]);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  let isGone = false;
  const ask = async (method: string, params: object) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    const { value, done } = await answers.next();
    isGone = done;
    return value && JSON.parse(value).result;
  };
  /** Returns the answer's text, or nothing if the server was killed. */
  const call = async (name: string, input: object) => {
    const result = await ask("tools/call", { name, arguments: input });
    const text = result?.content.map((it) => it.text).join("");
    if (result?.isError) soak.faults.push(text);
    return text;
  };
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "claude-code", version: "1" },
  });
  while (!isGone && !soak.isOver) await work(soak, call);
  child.stdin.end();
  await ended;
};

async function daemon(soak: Soak) {
  const { child, ended } = soak.start([CLI, "daemon", "run"]);
  child.stdout.resume();
  while (soak.alive.has(child) && !soak.isOver) await sleep(50);
  child.kill("SIGKILL");
  await ended;
}

/** It goes by what is acknowledged and not by the clock, so that a slow machine gets as far as a fast one. */
async function killer(soak: Soak) {
  const draws = await fc.sample(fc.noBias(fc.nat(1000)), { seed: 11, numRuns: 10 * KILLS });
  const { acknowledged, served, synced } = soak;
  const isBehind = () =>
    Object.values(acknowledged).flat().length < soak.kills ||
    Math.min(served.rules.length, served.notes, synced.count, synced.fromLaptop.length) <
      soak.kills / 70 - 0.5;
  while (!soak.isOver && soak.faults.length === 0) {
    await sleep(draws.pop() % 100);
    while (isBehind() && soak.faults.length === 0) await sleep(10);
    [...soak.alive].at(draws.pop() % soak.alive.size)?.kill("SIGKILL");
  }
  if (soak.faults.length > 0) soak.kills = KILLS;
}

test("16 processes that are killed 200 times lose nothing that they acknowledged", async () => {
  using box = new Sandbox();
  const config = JSON.stringify({ automations: [automation("echo", onEvent("soak"))] });
  const { desk: repo, machine } = await network(box, { ".lorepin/config.json": config });
  const laptop = await machine("laptop");
  repo.lorepin("trust", "--yes");
  remember(repo, NOTE, "--about", "src/cart.js");
  const soak = new Soak(repo);
  const lanes = [
    ...Array(4).fill(commandLine),
    ...Array(4).fill(conversation),
    ...Array(3).fill(server(toolCall)),
    ...Array(2).fill(server(servedHooks)),
    sync,
    otherMachine(laptop),
    daemon,
  ];
  const repeat = async (lane) => {
    while (!soak.isOver) await lane(soak);
  };
  await Promise.all([killer(soak), ...lanes.map(repeat)]);
  expect(soak.faults).toEqual([]);
  // This reads the store's files too. It comes first, since closing one would drop SQLite's locks on it.
  const hookFaults = repo.at(".git/lorepin").snapshot()["hook-faults.log"]?.trim().split("\n") ?? [];
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path, { timeout: 10_000 });
  const prompts = () =>
    db
      .prepare("SELECT data ->> 'text' AS text FROM entries WHERE kind = 'prompt'")
      .all()
      .map(({ text }) => text);
  // A hook exits with 0 whatever happens, so look at their work before a command makes up for it.
  expect(prompts().length).toBeGreaterThan(0);
  expect(db.prepare("SELECT 1 FROM events WHERE type = 'session_start'").all()).not.toEqual([]);
  expect(
    hookFaults.filter((it) => !/is holding the store|took too long|input was not JSON/.test(it)),
  ).toEqual([]);
  expect((await pass(repo)).status).toBe(0);
  repo.lorepin("brief");

  const logged = json(repo, "activity", "--type", "soak", "--limit", "100000");
  const stored = {
    todo: json(repo, "todo").map(({ text }) => text),
    log: logged.map(({ message }) => message),
    remember: json(repo, "notes").map(({ text }) => text),
    said: prompts(),
  };
  for (const [kind, texts] of Object.entries({ ...soak.acknowledged, said: soak.said })) {
    expect(texts.length, kind).toBeGreaterThan(20);
    expect([...new Set(texts).difference(new Set(stored[kind]))], kind).toEqual([]);
    expect(new Set(stored[kind]).size, kind).toBe(stored[kind].length);
  }
  const missing = (texts: string[], folder: Folder, list: string) => [
    ...new Set(texts).difference(new Set(json(folder, list).map(({ text }) => text))),
  ];
  const { served, synced } = soak;
  expect(synced.sent).not.toEqual([]);
  expect(missing(served.rules, repo, "rules")).toEqual([]);
  // The laptop syncs first, so it gets only what this machine sent while it was being killed.
  laptop.lorepin("remote", "sync");
  expect(missing(synced.sent, laptop, "todo")).toEqual([]);
  repo.lorepin("remote", "sync");
  expect(missing(synced.fromLaptop, repo, "todo")).toEqual([]);
  // Each event has one run: done, or cut off and not repeated.
  const runs = runsOf(repo, "echo");
  expect(runs).toHaveLength(Math.min(1000, logged.length));
  expect(runs.filter(({ outcome }) => outcome !== "ok" && outcome !== "interrupted")).toEqual([]);
  expect(db.prepare("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
});
