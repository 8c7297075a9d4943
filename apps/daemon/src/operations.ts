import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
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
import {
  ago,
  appendLog,
  clip,
  ifExists,
  isInitialized,
  oneLine,
  plural,
  programCall,
} from "@lorepin/core-store/internal";
import { knownProjects } from "@lorepin/project-state";
import { registerProject } from "@lorepin/project-state/internal";
import { writeFileSync } from "atomically";
import * as z from "zod";
import type { DaemonInstallation } from "./context.ts";
import { isOlder, type PassResult, serve, serveOnce } from "./serve.ts";
import { MANAGERS, managerOn, type ServiceManager, UNIT_MARKER } from "./units.ts";

/** A service manager restarts a daemon that exits with a failure. */
const RESTART_EXIT_CODE = 75;
const MAX_LOG_BYTES = 1024 * 1024;

const defaultManager = managerOn(process.platform);
const unitInput = z.object({
  manager: z.enum(["systemd", "launchd", "schtasks"]).default(defaultManager).describe("The service manager"),
  dryRun: z.boolean().default(false).describe("Only show what would be done"),
});

const [START_MS, STOP_MS] = [5000, 25_000];

async function until(condition: () => boolean, ms: number): Promise<boolean> {
  for (const deadline = Date.now() + ms; !condition() && Date.now() < deadline; ) await setTimeout(100);
  return condition();
}

/** Runs commands until one fails, and returns its error. */
async function runAll(commands: string[][], env: Env): Promise<string | undefined> {
  for (const [program = "", ...args] of commands) {
    const error = await promisify(execFile)(...programCall(program, args, env), {
      env,
      timeout: 120_000,
    }).then(
      () => undefined,
      ({ code, stderr }) =>
        code === "ENOENT" ? `${program} is not installed` : clip(oneLine(stderr || `exit code ${code}`), 300),
    );
    if (error) return error;
  }
  return undefined;
}

/** Whether the unit file is there. One that someone else wrote is not ours to replace or remove. */
function isInstalled(file: string, { encoding }: ServiceManager): boolean {
  const text = ifExists(() => readFileSync(file, encoding ?? "utf8"));
  if (text === undefined || text.includes(UNIT_MARKER)) return text !== undefined;
  throw refusal(`${file} was not written by Lorepin.`, "Move it away first.");
}

const install = (program: DaemonInstallation): Operation =>
  defineOperation({
    name: "daemon install",
    summary: "Start the daemon now and at each login",
    effect: "write",
    input: unitInput,
    async run({ env, warn }, { manager, dryRun }) {
      const own = MANAGERS[manager];
      const [file, text] = [own.file(env), own.text(program, env)];
      const wasInstalled = isInstalled(file, own);
      if (dryRun) return { file, text };
      const other = wasInstalled ? undefined : runningDaemon(env);
      if (other && !isOlder(other, program))
        throw refusal(`A daemon is running already, as process ${other.pid}.`, "Stop it, and install again.");
      writeFileSync(file, own.encoding ? Buffer.from(`\ufeff${text}`, own.encoding) : text);
      // A service that is still stopping cannot be started. The stop fails if there is nothing to stop.
      if (own.stopsFirst && !(await runAll(own.stop(env), env)))
        await until(() => !runningDaemon(env), STOP_MS);
      const error = await runAll(own.start(file, env), env);
      if (!error && !(await until(() => runningDaemon(env) !== undefined, START_MS)))
        warn(
          `It is not running yet. If \`lorepin daemon status\` does not find it soon, see ${own.name}'s log.`,
        );
      if (!error) return { file, text };
      if (!wasInstalled) {
        // A task that was created and could not be run would be left without its file.
        await runAll(own.remove?.(env) ?? [], env);
        rmSync(file);
      }
      throw refusal(
        `${own.name} could not start the daemon (${error}).`,
        "Run `lorepin daemon run` yourself, or `lorepin daemon run --once` from cron or another scheduler.",
      );
    },
    render: ({ file, text }, { dryRun }) =>
      dryRun ? `It would write ${file}:\n\n${text.trimEnd()}` : `Installed ${file}.`,
  });

const uninstall = defineOperation({
  name: "daemon uninstall",
  summary: "Stop the daemon, and no longer start it at login",
  effect: "write",
  input: unitInput,
  async run({ env, warn }, { manager, dryRun }) {
    const own = MANAGERS[manager];
    const file = own.file(env);
    const wasInstalled = isInstalled(file, own);
    if (!wasInstalled || dryRun) return { file, wasInstalled };
    const error = await runAll(own.stop(env), env);
    if (error) warn(`${own.name} could not stop it (${error}).`);
    const kept = await runAll(own.remove?.(env) ?? [], env);
    if (kept) warn(`${own.name} could not remove it (${kept}).`);
    // Also remove the link that enables the unit, in case systemd could not do so.
    for (const path of [join(dirname(file), "default.target.wants", "lorepin.service"), file])
      rmSync(path, { force: true });
    return { file, wasInstalled };
  },
  render: ({ file, wasInstalled }, { dryRun }) =>
    wasInstalled ? `${dryRun ? "It would remove" : "Removed"} ${file}.` : "The daemon is not installed.",
});

const errorLines = (faults: Record<string, string>): string[] =>
  Object.entries(faults).map(([root, text]) => oneLine(`${root}: ${text}`));

const status = (program: DaemonInstallation): Operation =>
  defineOperation({
    name: "daemon status",
    summary: "Show whether the daemon is installed and running, and its errors",
    effect: "read",
    input: z.object({}),
    run({ env }) {
      const daemon = runningDaemon(env);
      return {
        running: daemon !== undefined,
        installed: existsSync(MANAGERS[defaultManager].file(env)),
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
          ? `Installed in ${MANAGERS[defaultManager].name}.`
          : "Not installed; `lorepin daemon install` starts it at each login.",
        ...errorLines(faults),
        `Log: ${log}`,
      ].join("\n"),
  });

/** Restarts in the same process if possible, so that whoever started the daemon need not do anything. */
function restart({ node, cli }: DaemonInstallation): void {
  process.exitCode = RESTART_EXIT_CODE;
  // Older Nodes start it with an empty environment unless they are given one.
  if (process.platform !== "win32" && existsSync(node))
    process.execve?.(node, [node, cli, ...process.argv.slice(2)], process.env);
}

/** Registers the current project, since a fresh clone in CI or a moved repository may not be in the user's list yet. */
function registerHere(context: Context): void {
  const location = locate(context.cwd);
  if (!location || !isInitialized(location)) return;
  if (!knownProjects(context.env).some(({ root }) => root === location.root))
    registerProject(context.project());
}

function passText({ projects, runs, faults }: PassResult): string {
  const counts = Object.entries(runs).map(([outcome, count]) => `${count} ${outcome.replace("_", " ")}`);
  return [
    `Looked at ${plural(projects, "project")}. Runs: ${counts.join(", ") || "none"}.`,
    ...errorLines(faults),
  ].join("\n");
}

const run = (program: DaemonInstallation): Operation =>
  defineOperation({
    name: "daemon run",
    summary: "Run the daemon in the foreground, or once for cron or CI",
    effect: "write",
    worksPaused: true,
    input: z.object({
      once: z.boolean().default(false).describe("Do what is due, and end"),
      quiet: z.boolean().default(false).describe("Write to the log only, and not to stderr"),
    }),
    async run(context, { once, quiet }): Promise<PassResult | { ended: string }> {
      const { env, ui } = context;
      registerHere(context);
      const logFile = daemonFile(env, "log");
      mkdirSync(dirname(logFile), { recursive: true, mode: 0o700 });
      const log = (text: string): void => {
        const line = appendLog(logFile, text, MAX_LOG_BYTES);
        if (!quiet) (once ? ui.step : ui.aside)(line);
      };
      for (const { root } of knownProjects(env).filter(({ missing }) => missing && once))
        context.warn(`${oneLine(root)} is missing, and was skipped.`);
      if (once) return ui.stoppable((signal) => serveOnce({ program, env, log, signal }));
      const ended = await ui.stoppable((signal) => serve({ program, env, log, signal }));
      log(`It has ended: ${ended}.`);
      // Being stopped by a signal is a daemon's normal end.
      process.exitCode = 0;
      if (ended === "upgraded") restart(program);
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
export const daemonOperations = (program: DaemonInstallation): DaemonOperations => ({
  status: status(program),
  run: run(program),
  install: install(program),
  uninstall,
});
