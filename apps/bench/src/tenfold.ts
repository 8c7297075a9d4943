// The same work in a project of the usual size, and in one with ten times as much of everything.
import { openProject, requireLocation } from "@lorepin/core-store";
import { openNotebook } from "@lorepin/notes";
import { NoteEditor } from "@lorepin/notes/internal";
import type { PlaceFinder } from "@lorepin/summarizer/internal";
import { CLI, ClaudeSession, type Folder, HOOK, Sandbox } from "@lorepin/testkit";
import { busyProject, pathOf } from "./fixtures.ts";
import { compare, median, peakMemory } from "./measure.ts";
import { report } from "./report.ts";
import { startHookTrial } from "./speed.ts";

const USUAL = { files: 5000, sessions: 200, events: 100_000, notes: 2000 };

/** The most that time may grow by, for a job that needs a few rows and for one that has to go through all of something. */
const [FLAT, LINEAR] = [2, 12];

const WHOLE_FILES: PlaceFinder = { find: async (path) => ({ path, symbol: null }), namedIn: async () => [] };

async function projectOf(box: Sandbox, times: number): Promise<Folder> {
  const { files, sessions, events, notes } = USUAL;
  const repo = busyProject(box, files * times, { sessions: sessions * times, events: events * times });
  using project = openProject(requireLocation(repo.path), { env: repo.env });
  const editor = new NoteEditor(await openNotebook(project), WHOLE_FILES);
  for (let n = 0; n < notes * times; n++) {
    const text = `Module ${n} rounds half up, since the invoices have always done so.`;
    await editor.remember({ text, about: [pathOf(n)], isPinned: n < 5, origin: { by: "user" } });
  }
  return repo;
}

type Job = (repo: Folder, round: number) => { args: string[]; input?: string };

const command =
  (...words: string[]): Job =>
  (_repo, round) => ({ args: [CLI, ...words.map((it) => it.replace("#", String(round)))] });

const hook =
  (event: string, fields: (repo: Folder) => Record<string, unknown> = () => ({})): Job =>
  (repo) => ({
    args: [HOOK, "claude-code"],
    input: new ClaudeSession(repo).user("Which module is next?").payload(event, fields(repo)),
  });

const forget: Job = (repo, round) => ({
  args: [
    CLI,
    "forget",
    JSON.parse(repo.lorepin("remember", `A passing thought, number ${round}`, "--json")).id,
  ],
});

const JOBS: [name: string, atMost: number, job: Job][] = [
  ["Stop hook", FLAT, hook("Stop")],
  [
    "Tool hook",
    FLAT,
    hook("PostToolUse", (repo) => ({
      tool_name: "Read",
      tool_input: { file_path: repo.at(pathOf(7)).path },
    })),
  ],
  ["todo add", FLAT, command("todo", "add", "One more")],
  ["log", FLAT, command("log", "deploy", "Shipped")],
  ["activity", FLAT, command("activity")],
  [
    "remember",
    FLAT,
    command("remember", "Fees are rounded too, take #", "--about", pathOf(9), "--no-detect"),
  ],
  ["brief", LINEAR, command("brief")],
  ["status", LINEAR, command("status")],
  ["goodbye", LINEAR, command("goodbye", "Go on")],
  ["recall", LINEAR, command("recall", "invoices of module 1234")],
  ["search", LINEAR, command("search", "compute value12")],
  ["notes", LINEAR, command("notes", "--state", "stale")],
  ["export", LINEAR, command("export", "--out", "../export.jsonl")],
  ["forget", LINEAR, forget],
];

/** The first round builds what is kept, such as an index, and does not count. */
function measure(repo: Folder, job: Job): { seconds: number; megabytes: number } {
  const runs = [0, 1, 2, 3]
    .map((round) => {
      const { args, input } = job(repo, round);
      return peakMemory(repo, args, input);
    })
    .slice(1);
  return { seconds: median(runs.map((it) => it.seconds)), megabytes: median(runs.map((it) => it.megabytes)) };
}

export async function tenfold(): Promise<void> {
  using box = new Sandbox();
  console.error(
    "Making a project of 1,000,000 events, 2,000 conversations, 50,000 files and 20,000 notes, and one of a tenth.",
  );
  const [usual, large] = [await projectOf(box, 1), await projectOf(box, 10)];
  await compare(large, [["Start hook, at ten times the size", 3, startHookTrial(large)]]);
  for (const [name, atMost, job] of JOBS) {
    const [from, to] = [measure(usual, job), measure(large, job)];
    const detail = `${from.seconds.toFixed(2)} to ${to.seconds.toFixed(2)} s, ${from.megabytes.toFixed(0)} to ${to.megabytes.toFixed(0)} MB`;
    report({
      name: `${name}, against a tenth`,
      value: to.seconds / from.seconds,
      unit: "x",
      digits: 1,
      atMost,
      detail,
    });
  }
}
