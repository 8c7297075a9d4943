import { execFile } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { daemonFile, runningDaemon } from "@lorepin/automations/internal";
import {
  type Context,
  defineOperation,
  type Env,
  locate,
  type Operation,
  refusal,
} from "@lorepin/core-store";
import { ago, clip, ifExists, isInitialized, oneLine, plural } from "@lorepin/core-store/internal";
import { knownProjects } from "@lorepin/project-state";
import { registerProject } from "@lorepin/project-state/internal";
import { writeFileSync } from "atomically";
import * as z from "zod";
import { openLog } from "./log.ts";
import type { Program } from "./program.ts";
import { isOlder, type Pass, serve, serveOnce } from "./serve.ts";
import { MANAGERS, MARK } from "./units.ts";

/** For a service manager, which starts a daemon again that has failed. */
const START_AGAIN = 75;

const usualManager = process.platform === "darwin" ? "launchd" : "systemd";
const unitInput = z.object({
  manager: z.enum(["systemd", "launchd"]).default(usualManager).describe("The service manager"),
  dryRun: z.boolean().default(false).describe("Only show what would be done"),
});

const [START_MS, STOP_MS] = [5000, 25_000];

async function until(isSo: () => boolean, ms: number): Promise<boolean> {
  for (const deadline = Date.now() + ms; !isSo() && Date.now() < deadline; ) await setTimeout(100);
  return isSo();
}

/** Gives why the first that failed did. */
async function runAll(commands: string[][], env: Env): Promise<string | undefined> {
  for (const words of commands) {
    const [program = "", ...args] = words[0] === "?" ? words.slice(1) : words;
    const fault = await promisify(execFile)(program, args, { env, timeout: 120_000 }).then(
      () => undefined,
      ({ code, stderr }) =>
        code === "ENOENT" ? `${program} is not installed` : clip(oneLine(stderr || `exit code ${code}`), 300),
    );
    if (fault && words[0] !== "?") return fault;
    // launchd refuses to start a service that it is still stopping.
    if (!fault && words[0] === "?") await until(() => !runningDaemon(env), STOP_MS);
  }
  return undefined;
}

/** Whether the unit file is there. One that someone else wrote is not ours to replace or remove. */
function isInstalled(file: string): boolean {
  const text = ifExists(() => readFileSync(file, "utf8"));
  if (text === undefined || text.includes(MARK)) return text !== undefined;
  throw refusal(`${file} was not written by Lorepin.`, "Move it away first.");
}

const install = (program: Program): Operation =>
  defineOperation({
    name: "daemon install",
    summary: "Have systemd or launchd start the daemon now and at each login",
    effect: "write",
    input: unitInput,
    async run({ env, warn }, { manager, dryRun }) {
      const own = MANAGERS[manager];
      const [file, text] = [own.file(env), own.text(program, env)];
      const wasInstalled = isInstalled(file);
      if (dryRun) return { file, text };
      const other = wasInstalled ? undefined : runningDaemon(env);
      if (other && !isOlder(other, program))
        throw refusal(`A daemon is running already, as process ${other.pid}.`, "Stop it, and install again.");
      writeFileSync(file, text);
      const fault = await runAll(own.start(file), env);
      if (!fault && !(await until(() => runningDaemon(env) !== undefined, START_MS)))
        warn(
          `It is not running yet. If \`lorepin daemon status\` does not find it soon, see ${manager}'s log.`,
        );
      if (!fault) return { file, text };
      if (!wasInstalled) rmSync(file);
      throw refusal(
        `${manager} could not start the daemon (${fault}).`,
        "Run `lorepin daemon run` yourself, or `lorepin daemon run --once` from cron.",
      );
    },
    render: ({ file, text }, { dryRun }) =>
      dryRun ? `It would write ${file}:\n\n${text.trimEnd()}` : `Installed ${file}.`,
  });

const uninstall = defineOperation({
  name: "daemon uninstall",
  summary: "Stop the daemon, and take it out of systemd or launchd",
  effect: "write",
  input: unitInput,
  async run({ env, warn }, { manager, dryRun }) {
    const file = MANAGERS[manager].file(env);
    const wasInstalled = isInstalled(file);
    if (!wasInstalled || dryRun) return { file, wasInstalled };
    const fault = await runAll(MANAGERS[manager].stop(), env);
    if (fault) warn(`${manager} could not stop it (${fault}).`);
    // The link that enables it, if systemd could not be asked to remove that.
    for (const path of [join(dirname(file), "default.target.wants", "lorepin.service"), file])
      rmSync(path, { force: true });
    return { file, wasInstalled };
  },
  render: ({ file, wasInstalled }, { dryRun }) =>
    wasInstalled ? `${dryRun ? "It would remove" : "Removed"} ${file}.` : "The daemon is not installed.",
});

const faultLines = (faults: Record<string, string>): string[] =>
  Object.entries(faults).map(([root, text]) => oneLine(`${root}: ${text}`));

const status = (program: Program): Operation =>
  defineOperation({
    name: "daemon status",
    summary: "Show whether the daemon is installed and running, and what it finds wrong",
    effect: "read",
    input: z.object({}),
    run({ env }) {
      const daemon = runningDaemon(env);
      return {
        running: daemon !== undefined,
        installed: existsSync(MANAGERS[usualManager].file(env)),
        pid: daemon?.pid ?? null,
        version: daemon?.version ?? null,
        startedAt: daemon ? new Date(daemon.startedAt).toISOString() : null,
        isOlder: daemon !== undefined && isOlder(daemon, program),
        projects: knownProjects(env).filter(({ missing }) => !missing).length,
        faults: daemon?.faults ?? {},
        log: daemonFile(env, "log"),
      };
    },
    render: ({ installed, pid, version, startedAt, isOlder, projects, faults, log }) =>
      [
        startedAt
          ? `Running as process ${pid}, version ${version}, started ${ago(startedAt)}, for ${plural(projects, "project")}.`
          : "Not running.",
        ...(isOlder ? ["It is older than this Lorepin; `lorepin daemon install` replaces it."] : []),
        installed
          ? `Installed in ${usualManager}.`
          : "Not installed; `lorepin daemon install` starts it at each login.",
        ...faultLines(faults),
        `Log: ${log}`,
      ].join("\n"),
  });

/** In the same process if it can, so that whoever started it need not know. */
function startAnew({ node, cli }: Program): void {
  process.exitCode = START_AGAIN;
  if (process.platform !== "win32" && existsSync(node))
    process.execve?.(node, [node, cli, ...process.argv.slice(2)]);
}

/** A fresh clone in CI, or a moved repository, may be in no list yet. */
function registerHere(context: Context): void {
  const location = locate(context.cwd);
  if (
    !location ||
    !isInitialized(location) ||
    knownProjects(context.env).some(({ root }) => root === location.root)
  )
    return;
  registerProject(context.project());
}

function passText({ projects, runs, faults }: Pass): string {
  const counts = Object.entries(runs).map(([outcome, count]) => `${count} ${outcome.replace("_", " ")}`);
  return [
    `Looked at ${plural(projects, "project")}. Runs: ${counts.join(", ") || "none"}.`,
    ...faultLines(faults),
  ].join("\n");
}

const run = (program: Program): Operation =>
  defineOperation({
    name: "daemon run",
    summary: "Run the daemon in the foreground, or once for cron or CI",
    effect: "write",
    worksPaused: true,
    input: z.object({
      once: z.boolean().default(false).describe("Do what is due, and end"),
      quiet: z.boolean().default(false).describe("Write to the log only, and not to stderr"),
    }),
    async run(context, { once, quiet }): Promise<Pass | { ended: string }> {
      const { env, ui } = context;
      registerHere(context);
      const log = openLog(env, quiet ? undefined : once ? ui.step : ui.aside);
      for (const { root } of knownProjects(env).filter(({ missing }) => missing && once))
        context.warn(`${oneLine(root)} is missing, and was passed over.`);
      if (once) return ui.stoppable((signal) => serveOnce({ program, env, log, signal }));
      const ended = await ui.stoppable((signal) => serve({ program, env, log, signal }));
      log(`It has ended: ${ended}.`);
      // To be told to stop is how a daemon ends, and no failure.
      process.exitCode = 0;
      if (ended === "upgraded") startAnew(program);
      return { ended };
    },
    render: (it) => ("ended" in it ? `The daemon was ${it.ended}.` : passText(it)),
    failed: (it) =>
      "runs" in it &&
      (Object.keys(it.runs).some((outcome) => outcome !== "ok") || Object.keys(it.faults).length > 0),
  });

/** The `daemon` commands, by their second word. */
export type DaemonOperations = Record<"status" | "run" | "install" | "uninstall", Operation>;

/** Makes the `daemon` commands for one copy of Lorepin. */
export const daemonOperations = (program: Program): DaemonOperations => ({
  status: status(program),
  run: run(program),
  install: install(program),
  uninstall,
});
