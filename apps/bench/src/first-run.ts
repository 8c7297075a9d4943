// Times the reading of conversations: all of a project's at its first run, and one more turn of a long one.

import { randomUUID } from "node:crypto";
import { appendFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { requireLocation, Store } from "@lorepin/core-store";
import { CLI, ClaudeSession, Folder, HOOK, Sandbox } from "@lorepin/testkit";
import { timeProcess } from "./everything/stopwatch.ts";
import { converse, pathOf } from "./fixtures.ts";
import { median } from "./measure.ts";
import { ReplayedMachine } from "./replay/machine.ts";
import { readProjects } from "./replay/projects.ts";
import { InferredReflog } from "./replay/reflog.ts";
import { report } from "./report.ts";

const ROUNDS = 11;
const [FEW_TURNS, MANY_TURNS] = [30, 3000];

type Times = { wall: number; cpu?: number };
type Run = () => Promise<Times>;

/** Reports the median of one run's time over the other's. They take turns, so that a slow moment falls on both. */
async function compareRuns(name: string, run: Run, baseline: Run, atMost?: number): Promise<void> {
  const pairs: [Times, Times][] = [];
  // The first round fills the caches.
  for (let round = 0; round <= ROUNDS; round++) pairs.push([await run(), await baseline()]);
  for (const [clock, label] of [
    ["wall", "wall"],
    ["cpu", "CPU"],
  ] as const) {
    const times = pairs.slice(1).map((pair) => pair.map((it) => it[clock] ?? 0));
    const [own, other] = [0, 1].map((side) => median(times.map((pair) => pair[side] ?? 0)).toFixed(0));
    const value = median(times.map(([a = 0, b = 0]) => a / b));
    report({ name: `${name}, ${label}`, value, unit: "x", atMost, detail: `${own} ms, beside ${other} ms` });
  }
}

/** With no client to connect, `init` starts nothing in the background, so all of its work is counted. */
async function initAndRecall(box: Sandbox, repo: Folder, cli: string): Promise<Times> {
  for (const folder of [join(repo.path, ".git/lorepin"), join(box.home.path, ".local")])
    rmSync(folder, { recursive: true, force: true });
  const lorepin = (...args: string[]) => timeProcess(repo, [process.execPath, cli, ...args]);
  const init = await lorepin("init", "--yes", "--no-instructions", "--no-install");
  const recall = await lorepin("recall", "test", "--kind", "message", "--json");
  if (JSON.parse(recall.output).length === 0) throw new Error(`${cli} recalled nothing.`);
  return { wall: init.wall + recall.wall, cpu: (init.cpu ?? 0) + (recall.cpu ?? 0) };
}

/** `against` is the `bin/lorepin.cjs` of the build to compare with. */
export async function firstRun(
  data: string,
  { only, against }: { only?: string; against?: string },
): Promise<void> {
  if (!against)
    return console.error("The first-run part was not run: --against must name another build's lorepin.cjs.");
  for (const project of readProjects(data, only)) {
    using box = new Sandbox();
    using machine = new ReplayedMachine(box, project, new InferredReflog(project));
    const repo = machine.moveToEnd();
    const runOf =
      (cli: string): Run =>
      () =>
        initAndRecall(box, repo, cli);
    await compareRuns(`init and recall, ${project.name}`, runOf(CLI), runOf(against));
  }
}

interface Conversation {
  id: string;
  file: string;
  addTurn(turn: number): void;
}

function claudeConversation(repo: Folder): Conversation {
  const session = new ClaudeSession(repo);
  return { id: session.id, file: session.file, addTurn: (turn) => converse(session, turn, 1) };
}

function codexConversation(repo: Folder): Conversation {
  const id = randomUUID();
  const file = new Folder(repo.env.HOME ?? "", {}).write(`.codex/sessions/rollout-${id}.jsonl`, "");
  const record = (type: string, payload: object): void =>
    appendFileSync(file, `${JSON.stringify({ timestamp: new Date(), type, payload })}\n`);
  const item = (type: string, rest: object): void =>
    record("event_msg", { type: "item_completed", item: { type, ...rest } });
  record("session_meta", { id, cwd: repo.path, source: "cli", history_mode: "paginated" });
  function addTurn(turn: number): void {
    const content = `export const value = compute(${turn});\n`;
    item("UserMessage", { content: [{ type: "text", text: `Move module ${turn} to the new API.` }] });
    item("FileChange", { changes: { [repo.write(pathOf(turn), content)]: { type: "add", content } } });
    item("CommandExecution", { command: ["npm", "test"], aggregated_output: "1 failed", exit_code: 1 });
    item("AgentMessage", {
      content: [{ type: "Text", text: `Moved module ${turn}. One test still fails.` }],
    });
  }
  return { id, file, addTurn };
}

/** A hook exits with 0 whatever happens, so the store must show that the real work was timed. */
function requireCaughtUp(repo: Folder, file: string): void {
  using store = Store.open(requireLocation(repo.path).storeFile);
  const sql = `SELECT 1 FROM transcripts JOIN sessions ON id = session_id
    WHERE path = ? AND cursor ->> 'offset' = ? AND NOT stale`;
  if (!store.get(sql, file, statSync(file).size)) throw new Error(`The hook did not read all of ${file}.`);
}

/** The Stop hook after one more turn of a long conversation, beside the same in a short one. */
export async function longConversation(): Promise<void> {
  for (const [client, start] of Object.entries({
    "claude-code": claudeConversation,
    codex: codexConversation,
  })) {
    using box = new Sandbox();
    const repo = box.repo();
    repo.lorepin("init", "--no-install");
    const begin = (turns: number): Run => {
      const { id, file, addTurn } = start(repo);
      const event = JSON.stringify({
        hook_event_name: "Stop",
        session_id: id,
        transcript_path: file,
        cwd: repo.path,
      });
      let turn = 0;
      while (turn < turns) addTurn(turn++);
      repo.lorepin("brief");
      return async () => {
        addTurn(turn++);
        const times = await timeProcess(repo, [process.execPath, HOOK, client], event);
        requireCaughtUp(repo, file);
        return times;
      };
    };
    await compareRuns(
      `Stop hook, ${client}, ${MANY_TURNS} turns`,
      begin(MANY_TURNS),
      () => begin(FEW_TURNS)(),
      1.2,
    );
  }
}
