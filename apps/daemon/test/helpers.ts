import { once } from "node:events";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";
import { data, initProject, run, text } from "@lorepin/feature-testkit";
import type { Folder, Sandbox } from "@lorepin/testkit";
import { daemonOperations } from "../src/operations.ts";
import { ProjectPool } from "../src/project-pool.ts";

/** These tests start no `lorepin` command. If the daemon tried to, it would fail. */
const program = { version: "1.0.0", node: "false", cli: "", hook: "", bundle: import.meta.filename };

export const operations = daemonOperations(program);

/** Runs `daemon run --once`. */
export const pass = (folder: Folder) => run(folder, operations.run, { once: true });

/** A daemon's projects without its loop. The test calls `tick`, which returns when the work that it led to is done. */
export function startPool({ env }: Folder) {
  const pool = new ProjectPool({ program, env, log: () => undefined, signal: new AbortController().signal });
  return {
    errors: () => pool.errors,
    async tick() {
      for (let begun = -1; begun !== pool.begun; ) {
        begun = pool.begun;
        await pool.tick(true);
        while (pool.jobs.length > 0) await Promise.all(pool.jobs);
      }
    },
    [Symbol.asyncDispose]: () => pool[Symbol.asyncDispose](),
  };
}

const CONFIG = ".lorepin/config.json";

export const onEvent = (event_type?: string | string[]) => ({ type: "event", event_type });
export const command = (text: string) => ({ type: "run_command", command: text });
export const automation = (
  id: string,
  trigger: object,
  action: object = { type: "write_event", event_type: `did_${id}` },
  more = {},
) => ({ id, trigger, action, ...more });

/** A project whose config is trusted. A list stands for a config with only those automations. */
export async function automated(box: Sandbox, config, path = "shop") {
  const whole = Array.isArray(config) ? { automations: config } : config;
  const repo = await initProject(
    box.repo(path, { [CONFIG]: typeof whole === "string" ? whole : JSON.stringify(whole, null, 2) }),
  );
  await data(repo, "trust", {}, { yes: true });
  return repo;
}

export const log = (repo: Folder, type: string, message: string, more = {}) =>
  data(repo, "log", { type, message, ...more });

/** Oldest first. */
export const runsOf = async (repo: Folder, id: string) =>
  (await data(repo, "automation runs", { id, limit: 1000 })).reverse();
export const outcomesOf = async (repo: Folder, id: string) =>
  (await runsOf(repo, id)).map(({ outcome }) => outcome);
export const causes = async (repo: Folder, id: string) =>
  (await runsOf(repo, id)).map(({ event }) => event.message);
export const statusOf = async (repo: Folder) => (await text(repo, "status")).replace(/\s+/g, " ");

/** A server on the loopback address. It sends the listed answers first, and then `usual`; "hang" is none at all. */
export async function listener(answers: (number | "hang")[] = []) {
  const own = { usual: 200, reply: "", answers, requests: [] };
  const server = createServer(async (request, response) => {
    const body = await bodyOf(request);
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
