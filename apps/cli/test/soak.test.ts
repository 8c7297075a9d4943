// Hooks, the command line, MCP servers and the daemon on one project, killed at random.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, ClaudeSession, type Folder, HOOK, Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { automated, automation, onEvent, pass, runsOf } from "./automation-helpers.ts";
import { json } from "./helpers.ts";

const KILLS = 200;

/** What the lanes share. A text is acknowledged once its writer has said that it is stored. */
class Soak {
  readonly alive = new Set<ChildProcess>();
  readonly acknowledged = { todo: [], log: [], remember: [] };
  readonly said = [];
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

  start(...args: string[]) {
    const child = spawn(process.execPath, args, { cwd: this.repo.path, env: this.repo.env });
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
}

async function commandLine(soak: Soak) {
  const { kind, text } = soak.next();
  const words = { todo: ["todo", "add"], log: ["log", "soak"], remember: ["remember", "--no-detect"] }[kind];
  const { child, ended } = soak.start(CLI, ...words, text);
  child.stdout.resume();
  if ((await ended) === 0) soak.acknowledged[kind].push(text);
}

/** What a client has written counts as acknowledged, whatever becomes of the hook. */
async function conversation(soak: Soak) {
  const session = new ClaudeSession(soak.repo);
  session.branch = "main";
  for (const event of ["SessionStart", "Stop", "Stop", "SessionEnd"]) {
    const { text } = soak.next();
    session.user(text);
    soak.said.push(text);
    const { child, ended } = soak.start(HOOK, "claude-code");
    child.stdout.resume();
    child.stdin.end(session.payload(event));
    await ended;
  }
}

async function server(soak: Soak) {
  const { child, ended } = soak.start(CLI, "mcp");
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (method: string, params: object) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    const { value } = await answers.next();
    return value && JSON.parse(value).result;
  };
  let result = await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "soak", version: "1" },
  });
  while (result && !soak.isOver) {
    const { kind, text } = soak.next();
    const input = { todo: { action: "add", text }, log: { type: "soak", message: text }, remember: { text } }[
      kind
    ];
    result = await ask("tools/call", { name: kind, arguments: input });
    if (result?.isError) soak.faults.push(result.content[0].text);
    else if (result) soak.acknowledged[kind].push(text);
  }
  child.stdin.end();
  await ended;
}

async function daemon(soak: Soak) {
  const { child, ended } = soak.start(CLI, "daemon", "run");
  child.stdout.resume();
  while (soak.alive.has(child) && !soak.isOver) await sleep(50);
  child.kill("SIGKILL");
  await ended;
}

/** It goes by what is acknowledged and not by the clock, so that a slow machine gets as far as a fast one. */
async function killer(soak: Soak) {
  const draws = await fc.sample(fc.noBias(fc.nat(1000)), { seed: 11, numRuns: 10 * KILLS });
  const written = () => Object.values(soak.acknowledged).flat().length;
  while (!soak.isOver && soak.faults.length === 0) {
    await sleep(draws.pop() % 100);
    while (written() < soak.kills && soak.faults.length === 0) await sleep(10);
    [...soak.alive].at(draws.pop() % soak.alive.size)?.kill("SIGKILL");
  }
  if (soak.faults.length > 0) soak.kills = KILLS;
}

test("16 processes that are killed 200 times lose nothing that they acknowledged", async () => {
  using box = new Sandbox();
  const repo = automated(box, [automation("echo", onEvent("soak"))]);
  const soak = new Soak(repo);
  const lanes = [
    ...Array(6).fill(commandLine),
    ...Array(5).fill(conversation),
    ...Array(4).fill(server),
    daemon,
  ];
  const repeat = async (lane) => {
    while (!soak.isOver) await lane(soak);
  };
  await Promise.all([killer(soak), ...lanes.map(repeat)]);
  expect(soak.faults).toEqual([]);
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path, { timeout: 10_000 });
  const prompts = () =>
    db
      .prepare("SELECT data ->> 'text' AS text FROM entries WHERE kind = 'prompt'")
      .all()
      .map(({ text }) => text);
  // A hook exits with 0 whatever happens, so look at their work before a command makes up for it.
  expect(prompts().length).toBeGreaterThan(0);
  expect(db.prepare("SELECT 1 FROM events WHERE type = 'session_start'").all()).not.toEqual([]);
  const hookFaults = repo.at(".git/lorepin").snapshot()["hook-faults.log"]?.trim().split("\n") ?? [];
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
  // Each event has one run: done, or cut off and not repeated.
  const runs = runsOf(repo, "echo");
  expect(runs).toHaveLength(Math.min(1000, logged.length));
  expect(runs.filter(({ outcome }) => outcome !== "ok" && outcome !== "interrupted")).toEqual([]);
  expect(db.prepare("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
});
