import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { DatabaseSync } from "node:sqlite";
import { text } from "node:stream/consumers";
import { CLI, type Folder, type Sandbox } from "@lorepin/testkit";
import { expect } from "vitest";
import { json } from "./helpers.ts";

export const CONFIG = ".lorepin/config.json";

export const onEvent = (event_type?: string | string[]) => ({ type: "event", event_type });
export const command = (text: string) => ({ type: "run_command", command: text });
export const automation = (
  id: string,
  trigger: object,
  action: object = { type: "write_event", event_type: `did_${id}` },
  more = {},
) => ({ id, trigger, action, ...more });

/** A project whose config is trusted. A list stands for a config with only those automations. */
export function automated(box: Sandbox, config, { path = "shop", files = {} } = {}) {
  const whole =
    typeof config === "string"
      ? config
      : JSON.stringify(Array.isArray(config) ? { automations: config } : config, null, 2);
  const repo = box.repo(path, { [CONFIG]: whole, ...files });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("trust", "--yes");
  return repo;
}

export const eventually = (look: () => unknown) => expect.poll(look, { timeout: 60_000, interval: 200 });

/** A real daemon, once it has said that it runs. */
export async function startDaemon(folder: Folder, cli = CLI) {
  const child = spawn(process.execPath, [cli, "daemon", "run"], { cwd: folder.path, env: folder.env });
  const ended = once(child, "exit");
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (more) => {
    said += more;
  });
  await eventually(() => said).toContain("Started");
  return {
    child,
    ended,
    said: () => said,
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
    },
  };
}

/** Oldest first. */
export const runsOf = (repo: Folder, id: string) =>
  json(repo, "automation", "runs", id, "--limit", "1000").reverse();
export const outcomesOf = (repo: Folder, id: string) => runsOf(repo, id).map(({ outcome }) => outcome);
export const pass = (folder: Folder) => folder.start("daemon", "run", "--once");
export const linesOf = (folder: Folder, file: string) =>
  existsSync(folder.at(file).path) ? folder.read(file).trimEnd().split("\n") : [];
export const statusOf = (repo: Folder) => repo.lorepin("status").replace(/\s+/g, " ");

/** As if it had last been looked at that long ago, before the machine slept. */
export function sleepFor(repo: Folder, days: number) {
  using db = new DatabaseSync(repo.at(".git/lorepin/store.db").path, { timeout: 10_000 });
  db.prepare("UPDATE automations SET looked_at = ?").run(Date.now() - days * 86_400_000);
}

/** A server on the loopback address. It gives the listed answers first, and then `usual`; "hang" is none at all. */
export async function listener(answers: (number | "hang")[] = []) {
  const own = { usual: 200, reply: "", answers, requests: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    own.requests.push({
      path: request.url,
      headers: request.headers,
      text: body,
      body: body && JSON.parse(body),
    });
    const status = answers.shift() ?? own.usual;
    if (status !== "hang") response.writeHead(status).end(own.reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return Object.assign(own, {
    port,
    url: `http://127.0.0.1:${port}`,
    reopen: () => once(server.listen(port, "127.0.0.1"), "listening"),
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      if (server.listening) await server[Symbol.asyncDispose]();
    },
  });
}
