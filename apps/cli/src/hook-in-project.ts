// The half of the hook that is loaded only inside a project.
import { writeFileSync } from "node:fs";
import { type HookEvent, hookOutput } from "@lorepin/clients/hook-dialect";
import { type Location, Store } from "@lorepin/core-store";
import { recordFault, runHook, SCHEMAS } from "@lorepin/workflows/hooks";

// From the start of the process. Each leaves time for what comes after it.
const READ_TRANSCRIPTS_MS = 1300;
const GIT_MS = 2200;

export { recordFault };

/** With no pipe of the client's, which would wait for it. The model call has a time limit, so it always ends. */
function detach(args: string[]): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const env = { ...process.env, LOREPIN_BACKGROUND: "1" };
  const options = { env, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, [`${__dirname}/../bin/lorepin.cjs`, ...args], options).unref();
}

export async function handle(event: HookEvent, location: Location): Promise<void> {
  const startedAt = Date.now() - process.uptime() * 1000;
  const git = new AbortController();
  const timer = setTimeout(() => git.abort(), startedAt + GIT_MS - Date.now());
  const readUntil = startedAt + READ_TRANSCRIPTS_MS;
  const output = await runHook({
    event,
    location,
    env: process.env,
    readUntil,
    signal: git.signal,
    detach,
  });
  clearTimeout(timer);
  // Ends any git process that a failed step left running.
  git.abort();
  // Straight to the descriptor: a brief fits any pipe, and setting up `process.stdout` takes longer than writing it.
  if (output) writeFileSync(1, output);
}

/** Shows that this Node can load the hook and make its tables. */
export function answerProbe(event: HookEvent): void {
  Store.temporary().use(...SCHEMAS);
  writeFileSync(1, hookOutput(event, { context: "Ready." }));
}
