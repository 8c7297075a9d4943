// The hook after a tool, in a project with 5,000 notes.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { openProject, requireLocation } from "@lorepin/core-store";
import { openNotebook } from "@lorepin/notes";
import { NoteEditor } from "@lorepin/notes/internal";
import { ClaudeSession, type Folder, HOOK, Sandbox, startHookServer } from "@lorepin/testkit";
import { compare, processTrial, type Trial } from "../measure.ts";
import { exactly } from "./staleness.ts";

const FILES = 1000;
const NOTES_PER_FILE = 5;
/** The target for a hook that the MCP server answers, timed over stdio from the call to its answer. */
const SERVED_AT_MOST = 0.12;

const pathOf = (file: number): string => `src/part${file % 20}/module${file}.ts`;

/** The usual one has 300 lines, of 9 KB. */
function moduleText(file: number, rate = 99, rules = 23): string {
  const body =
    `  if (order.lines.length > 0) {\n    cents = Math.round((cents * ${rate}) / 100) + order.fee;\n  }\n`.repeat(
      3,
    );
  const step = (n: number): string =>
    `/** Applies rule ${n}. */\nexport function rule${file}n${n}(order: Order, cents: number): number {\n${body}  return cents;\n}\n`;
  return Array.from({ length: rules }, (_, n) => step(n)).join("");
}

async function notedProject(box: Sandbox): Promise<Folder> {
  const files = Array.from({ length: FILES + 2 }, (_, file) => [pathOf(file), moduleText(file)]);
  const repo = box.repo("noted", Object.fromEntries(files));
  repo.lorepin("init", "--no-install", "--no-instructions");
  const project = openProject(requireLocation(repo.path), { env: repo.env });
  const editor = new NoteEditor(await openNotebook(project), exactly);
  for (let file = 0; file < FILES; file++) {
    for (let n = 0; n < NOTES_PER_FILE; n++) {
      const text = `Rule ${n} of module ${file} rounds half up, since the invoices have always done so.`;
      await editor.remember({ text, about: [`${pathOf(file)}#rule${file}n${n}`], origin: { by: "user" } });
    }
  }
  project.store.close();
  return repo;
}

export async function cueSpeed(): Promise<void> {
  using box = new Sandbox();
  const repo = await notedProject(box);
  const session = new ClaudeSession(repo);
  session.start();
  const hook = (expected: string, fields: object): number => {
    const payload = session.payload("PostToolUse", { tool_response: {}, ...fields });
    const isRight = (output: string): boolean => (expected ? output.includes(expected) : output === "");
    return processTrial(repo, [HOOK, "claude-code"], payload, isRight)() as number;
  };
  const use = (tool: string, file: number): object => ({
    tool_name: tool,
    tool_input: { file_path: join(repo.path, pathOf(file)) },
  });
  hook("rounds half up", use("Read", 1));
  let [rate, committed] = [100, 500];
  const changed = (file: number): number => hook("STALE", { ...use("Read", file), session_id: randomUUID() });
  const edited: Trial = () => {
    repo.write(pathOf(3), moduleText(3, ++rate));
    return changed(3);
  };
  const editedLong: Trial = () => {
    repo.write(pathOf(4), moduleText(4, ++rate, 115));
    return changed(4);
  };
  repo.lorepin("remember", "All of it is generated.", "--about", pathOf(FILES + 1));
  const editedWhole: Trial = () => {
    repo.write(pathOf(FILES + 1), moduleText(FILES + 1, ++rate));
    return changed(FILES + 1);
  };
  const command = {
    tool_name: "Bash",
    tool_input: { command: "git status | head" },
    tool_response: { stdout: "clean" },
  };
  await using server = await startHookServer(repo);
  const served = async (expected: string, fields: object): Promise<number> => {
    const payload = session.payload("PostToolUse", { tool_response: {}, ...fields });
    const start = performance.now();
    const output = await server.hook(payload);
    const elapsed = performance.now() - start;
    if (expected ? !output.includes(expected) : output !== "")
      throw new Error(`Unexpected served cue: ${output}`);
    return elapsed;
  };
  await compare(repo, [
    ["Served tool hook, a file without notes", SERVED_AT_MOST, () => served("", use("Read", FILES))],
    ["Served tool hook, notes told already", SERVED_AT_MOST, () => served("", use("Read", 1))],
    ["Served tool hook, an edit", SERVED_AT_MOST, () => served("", use("Edit", FILES))],
    ["Served tool hook, a shell command", SERVED_AT_MOST, () => served("", command)],
    [
      "Served tool hook, telling notes",
      SERVED_AT_MOST,
      () => served("rounds half up", { ...use("Read", 2), session_id: randomUUID() }),
    ],
  ]);
  await compare(repo, [
    ["Tool hook, a file without notes", 1.6, () => hook("", use("Read", FILES))],
    ["Tool hook, notes told already", 1.6, () => hook("", use("Read", 1))],
    ["Tool hook, an edit", 1.6, () => hook("", use("Edit", FILES))],
    ["Tool hook, a shell command", 1.6, () => hook("", command)],
    [
      "Tool hook, telling notes",
      1.6,
      () => hook("rounds half up", { ...use("Read", 2), session_id: randomUUID() }),
    ],
    ["Tool hook, parsing a changed file", 3, edited],
    ["The same, with a note on all of it", 3, editedWhole],
    ["The same, in a file five times as long", undefined, editedLong],
  ]);
  for (let file = committed; file < committed + 50; file++) repo.write(pathOf(file), moduleText(file, 98));
  repo.commit("Lower the rate");
  await compare(repo, [["Tool hook, finding the commit too", 3, () => changed(committed++)]]);
}
