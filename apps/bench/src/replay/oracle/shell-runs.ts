// The shell commands in a transcript, each with what it printed and its exit code.

import { stripVTControlCharacters } from "node:util";
import { blocksOf, type Line, subagentRecordIn, textOf } from "../records.ts";

export interface ShellRun {
  command: string;
  cwd: string;
  output: string;
  /** Of the whole command line. There is none if it was refused, was stopped or went on in the background. */
  exitCode?: number;
  /** When the result came, and the index of its line. */
  at: number;
  line: number;
  isSubagent: boolean;
}

type Call = Pick<ShellRun, "command" | "cwd">;

const UNFINISHED =
  /^Command running in background|^Command was manually backgrounded|Command timed out|\[Request interrupted/m;

function claudeExitCode(output: string, isError = false): number | undefined {
  if (UNFINISHED.test(output)) return undefined;
  const code = output.match(/^(?:Error: )?Exit code (\d+)/)?.[1];
  if (!isError) return 0;
  return code === undefined ? undefined : Number(code);
}

function claudeRuns(lines: Line[]): ShellRun[] {
  const calls = new Map<string | undefined, Call>();
  return lines.flatMap(({ record, at }, line) => {
    const nested = subagentRecordIn(record);
    return blocksOf((nested ?? record).message?.content).flatMap((block) => {
      if (block.name === "Bash" && block.input?.command)
        calls.set(block.id, { command: block.input.command, cwd: record.cwd ?? "" });
      const call = block.type === "tool_result" && calls.get(block.tool_use_id);
      if (!call) return [];
      calls.delete(block.tool_use_id);
      const output = stripVTControlCharacters(textOf(block.content));
      const isSubagent = Boolean(nested ?? record.isSidechain);
      return [{ ...call, output, exitCode: claudeExitCode(output, block.is_error), at, line, isSubagent }];
    });
  });
}

/** A publisher's redaction can break the JSON of a call's arguments, so each is read by itself. */
function argumentOf(json: string, name: string): string | undefined {
  const value = json.match(new RegExp(`"${name}": ?("(?:[^"\\\\]|\\\\.)*"|\\d+)`))?.[1];
  return value && String(JSON.parse(value));
}

/** A slow command first answers with a session's number, and gives the rest of its output to later calls. */
function codexRuns(lines: Line[], cwd: string): ShellRun[] {
  const calls = new Map<string | undefined, ShellRun>();
  const sessions = new Map<string | undefined, ShellRun>();
  const runs = new Set<ShellRun>();
  for (const [line, { record, at }] of lines.entries()) {
    const { name, call_id: id, arguments: json = "", output } = record.payload ?? {};
    const command = argumentOf(json, "cmd") ?? argumentOf(json, "command");
    if (command)
      calls.set(id, {
        command,
        cwd: argumentOf(json, "workdir") ?? cwd,
        output: "",
        at,
        line,
        isSubagent: false,
      });
    const session = name === "write_stdin" && sessions.get(argumentOf(json, "session_id"));
    if (session) calls.set(id, session);
    const run = output && calls.get(id);
    if (!run) continue;
    const [header = "", ...body] = stripVTControlCharacters(textOf(output)).split(/^Output:\n/m);
    const code = header.match(/(?:exited with code|Exit code:) (\d+)/)?.[1];
    const running = header.match(/running with session ID (\d+)/)?.[1];
    if (running) sessions.set(running, run);
    Object.assign(run, {
      at,
      line,
      output: run.output + body.join(""),
      exitCode: code ? Number(code) : run.exitCode,
    });
    runs.add(run);
  }
  return [...runs].sort((a, b) => a.line - b.line);
}

export const shellRunsOf = (lines: Line[], client: string | undefined, cwd: string): ShellRun[] =>
  client === "codex" ? codexRuns(lines, cwd) : claudeRuns(lines);
