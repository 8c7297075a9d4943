// Linux only: it reads the daemon's figures from /proc.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { openProject, type Project, requireLocation } from "@lorepin/core-store";
import { CLI, type Folder, Sandbox } from "@lorepin/testkit";
import { report } from "./report.ts";

const PROJECTS = 50;
const SETTLE_S = 20;
const IDLE_S = 120;
const ROUNDS = 5;
const EVENTS_EACH = 400;

const note = { type: "write_event", event_type: "noted" };

/** Each has an event and a schedule; every fifth also watches files and probes a service. */
function makeProject(box: Sandbox, index: number, url: string): Folder {
  const isBusy = index % 5 === 0;
  const triggers = [
    { type: "event", event_type: "deploy" },
    { type: "schedule", cron: "0 9 1 1 *", timezone: "Europe/Berlin" },
    ...(isBusy ? [{ type: "file_change", pattern: "src/**" }, { type: "service_down" }] : []),
  ];
  const automations = triggers.map((trigger) => ({ id: trigger.type, trigger, action: note }));
  const sources = Array.from({ length: 200 }, (_, n) => [
    `src/part-${n % 20}/file-${n}.ts`,
    `export const n = ${n};\n`,
  ]);
  const config = JSON.stringify({ automations, services: isBusy ? { api: { url } } : {} });
  const repo = box.repo(`project-${index}`, {
    ".lorepin/config.json": config,
    ...Object.fromEntries(sources),
  });
  for (const name of ["feature/a", "fix/b"]) repo.git("branch", name);
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("trust", "--yes");
  return repo;
}

function within<T>({ path, env }: Folder, work: (project: Project) => T): T {
  const project = openProject(requireLocation(path), { env });
  try {
    return work(project);
  } finally {
    project.store.close();
  }
}

/** Its own and its ended children's, in hundredths of a second. */
const cpuTicks = (pid: number): number =>
  (readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1] ?? "")
    .split(" ")
    .slice(11, 15)
    .reduce((sum, it) => sum + Number(it), 0);

const megabytes = (pid: number, field: string): number =>
  (Number(readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`${field}:\\s+(\\d+)`))?.[1]) * 1024) /
  1e6;

/** Ends when each event has had its one run. */
async function feed(repos: Folder[], round: number): Promise<void> {
  for (const repo of repos) {
    within(repo, ({ store, events }) =>
      store.transaction(() => {
        for (let n = 0; n < EVENTS_EACH; n++)
          events.append({ type: "deploy", message: `Release ${n}`, branch: "main", source: "log" });
      }),
    );
  }
  const sql = "SELECT count(*) AS count FROM events WHERE type = 'noted'";
  const noted = (repo: Folder): number =>
    within(repo, ({ store }) => store.get<{ count: number }>(sql)?.count ?? 0);
  while (repos.some((repo) => noted(repo) < round * EVENTS_EACH)) await setTimeout(1000);
  await setTimeout(SETTLE_S * 1000);
  if (repos.some((repo) => noted(repo) !== round * EVENTS_EACH)) throw new Error("An event was run twice.");
}

export async function daemon(): Promise<void> {
  using box = new Sandbox();
  await using service = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
  await once(service, "listening");
  console.error(`Making ${PROJECTS} projects.`);
  const url = `http://127.0.0.1:${(service.address() as AddressInfo).port}`;
  const repos = Array.from({ length: PROJECTS }, (_, index) => makeProject(box, index, url));
  const child = spawn(process.execPath, [CLI, "daemon", "run", "--quiet"], {
    cwd: box.path,
    env: box.env,
    stdio: "ignore",
  });
  const [pid = 0, ended] = [child.pid, once(child, "exit")];
  try {
    await setTimeout(SETTLE_S * 1000);
    const before = cpuTicks(pid);
    await setTimeout(IDLE_S * 1000);
    report({
      name: `Daemon idle over ${PROJECTS} projects, CPU`,
      value: (cpuTicks(pid) - before) / IDLE_S,
      unit: "%",
      atMost: 1,
    });
    report({
      name: "The same, resident memory",
      value: megabytes(pid, "VmRSS"),
      unit: " MB",
      digits: 0,
      atMost: 120,
    });
    const sizes: number[] = [];
    for (let round = 1; round <= ROUNDS; round++) {
      await feed(repos, round);
      sizes.push(megabytes(pid, "VmRSS"));
    }
    const [first = 0, last = 0] = [sizes[0], sizes.at(-1)];
    const detail = `${sizes.map((it) => it.toFixed(0)).join(", ")} MB; peak ${megabytes(pid, "VmHWM").toFixed(0)}`;
    report({
      name: "After 100,000 events, each with a run",
      value: last,
      unit: " MB",
      digits: 0,
      atMost: 120,
      detail,
    });
    report({ name: "That, over the memory after 20,000", value: last / first, unit: "x", atMost: 1.1 });
  } finally {
    child.kill();
    await ended;
  }
}
