// Codex's tool calls and their results. One action can be written up to three times: as a call with its output,
// as an event, and as a completed item.

import { resolveShellPath } from "../commands/shell.ts";
import { asId, asList, asObject, asText, contentText, type JsonObject, parseObject } from "../json.ts";
import { commandFacts, shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { editMarks, marksOfDiff } from "../transcripts/marks.ts";
import { changeFacts, patchFacts } from "../transcripts/patch.ts";
import {
  answerFacts,
  closeCall,
  type OpenCall,
  openCall,
  type ReaderState,
  reportFacts,
} from "../transcripts/reader.ts";
import { redactAndClip, taskOf } from "../transcripts/redact.ts";

export interface CodexState extends ReaderState {
  /** Results come as completed items, and the calls' own outputs only repeat them. */
  hasItems?: boolean;
  /** The model of the current turn. */
  model?: string;
  /** The current turn is in plan mode. */
  isPlanning?: boolean;
  /** The current turn is a copy that `/import` made of another client's conversation. */
  isImported?: boolean;
  /** A subagent's rollout begins with a copy of its parent's, all written before this time. */
  copiedBefore?: number;
  /** A hash of the conversation's goal. */
  goal?: number;
  /** When this rollout took over from an earlier one. */
  continuedAt?: number;
}

const STRING = String.raw`"(?:\\.|[^"\\]){0,20000}"`;
const SCRIPT_COMMAND = new RegExp(String.raw`\bcmd"?: ?(${STRING})`, "g");
const SCRIPT_STEP = new RegExp(String.raw`\bstep"?: ?(${STRING}),\s*"?status"?: ?"(\w+)"`, "g");
const FORKED = "You are the newly spawned agent.";

const literal = (source = ""): string => asText(parseObject(`{"text":${source}}`)?.text);

/** A command is a string, or a list such as ["bash", "-lc", "npm test"]. */
function commandOf(value: unknown): string {
  if (!Array.isArray(value)) return asText(value);
  const words = value.map(asText);
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? (words.at(-1) ?? "") : words.join(" ");
}

const folderOf = (value: unknown, state: CodexState): string => resolveShellPath(state.cwd, asText(value));

/** Newer models call tools from a script. Literal commands and plan steps can be read from it. */
function describeScript(script: string, dir: string): Partial<OpenCall> {
  const commands = [...script.matchAll(SCRIPT_COMMAND)].map((match) => literal(match[1]));
  const steps = script.includes("update_plan") ? [...script.matchAll(SCRIPT_STEP)] : [];
  const tasks = steps.map((match) => taskOf(literal(match[1]), match[2]));
  return {
    ...(commands.length > 0 && shellCall(commands.join("\n"), dir)),
    ...(script.includes("create_goal(") && { tool: "create_goal" }),
    facts: tasks.length > 0 ? [{ kind: "tasks", tasks }] : [],
  };
}

function describeCall(tool: string, payload: JsonObject, state: CodexState): Partial<OpenCall> {
  const args = parseObject(asText(payload.arguments) || "{}") ?? {};
  switch (tool) {
    case "exec_command":
    case "shell_command":
    case "shell":
      return shellCall(commandOf(args.cmd ?? args.command), folderOf(args.workdir, state));
    case "write_stdin":
      return { polls: asId(args.session_id) };
    case "apply_patch":
      return { facts: state.hasItems ? [] : patchFacts(asText(payload.input ?? args.input), state.cwd) };
    case "update_plan":
      return { facts: [{ kind: "tasks", tasks: asList(args.plan).map((it) => taskOf(it.step, it.status)) }] };
    case "request_user_input":
      return {
        questions: asList(args.questions).map(({ id, question }) => ({
          id: asText(id).slice(0, 100),
          text: redactAndClip(asText(question), 300),
        })),
      };
    case "exec":
      return describeScript(asText(payload.input), state.cwd);
    default:
      return {};
  }
}

export function readCall(payload: JsonObject, state: CodexState): Fact[] {
  const tool = asText(payload.name);
  openCall(state, { id: asText(payload.call_id), tool, ...describeCall(tool, payload, state) });
  return [];
}

/** Output is JSON with the exit code beside it, or text under a header that may give it. */
function parseOutput(raw: string): { text: string; exitCode?: number; process?: string } {
  const json = raw.startsWith('{"output"') ? parseObject(raw) : undefined;
  const code = asObject(json?.metadata).exit_code;
  if (json) return { text: asText(json.output), exitCode: typeof code === "number" ? code : undefined };
  const split = raw.search(/^Output:$/m);
  const header = split < 0 ? "" : raw.slice(0, split);
  const printed = header.match(/^(?:Process exited with code|Exit code:) (-?\d+)/m)?.[1];
  return {
    text: split < 0 ? raw : raw.slice(split + "Output:\n".length),
    exitCode: printed === undefined ? undefined : Number(printed),
    process: header.match(/^Process running with session ID (\d+)/m)?.[1],
  };
}

function readAnswers({ questions = [] }: OpenCall, output: string): Fact[] {
  const given = asObject(parseObject(output)?.answers);
  // Codex puts a label before what the user typed, to tell it from a chosen option.
  const typed = (answer: unknown): string => asText(answer).replace(/^user_note: /, "");
  return questions.flatMap(({ id, text }) =>
    answerFacts(text, [asObject(given[id]).answers].flat().map(typed)),
  );
}

const readReports = (output: string): Fact[] =>
  Object.values(asObject(parseObject(output)?.status)).flatMap((it) =>
    reportFacts(asText(asObject(it).completed)),
  );

export function readOutput(payload: JsonObject, state: CodexState): Fact[] {
  const raw = contentText(payload.output);
  const own = closeCall(state, payload.call_id);
  if (own?.tool === "spawn_agent" && raw.startsWith(FORKED))
    Object.assign(state, { speaker: "parent", copiedBefore: undefined });
  if (own?.questions) return readAnswers(own, raw);
  if (own?.tool === "wait_agent") return readReports(raw);
  const { text, exitCode, process } = parseOutput(raw);
  const polled = state.calls.find((it) => own?.polls !== undefined && it.process === own.polls);
  const call = polled && exitCode !== undefined ? closeCall(state, polled.id) : own;
  if (!call) return [];
  const facts = call.tool === "apply_patch" && !/^Success\b/m.test(text) ? [] : (call.facts ?? []);
  if (call.command === undefined || state.hasItems) return facts;
  if (process === undefined) return [...facts, ...commandFacts(call, text, exitCode, state)];
  openCall(state, { ...call, process });
  return facts;
}

/** An `exec_command_end` event or a `CommandExecution` item. */
export function readCommandEnd(end: JsonObject, state: CodexState): Fact[] {
  const id = asText(end.call_id ?? end.id);
  // A call that is no longer open was read from its output already; one inside a script was never opened.
  const isNew = closeCall(state, id) !== undefined || state.hasItems || id.startsWith("exec-");
  if (!isNew || end.status === "declined") return [];
  const exitCode = typeof end.exit_code === "number" ? end.exit_code : undefined;
  const call = shellCall(commandOf(end.command), folderOf(end.cwd, state));
  return commandFacts(call, asText(end.aggregated_output), exitCode, state);
}

/** A `patch_apply_end` event or a `FileChange` item. */
export function readPatchEnd(end: JsonObject, state: CodexState): Fact[] {
  if (end.changes === undefined) return [];
  closeCall(state, end.call_id ?? end.id);
  if (end.success === false || end.status === "failed" || end.status === "declined") return [];
  return Object.entries(asObject(end.changes)).flatMap(([path, value]) => {
    const { type, content, unified_diff, move_path } = asObject(value);
    const marks = type === "add" ? editMarks("", asText(content)) : marksOfDiff(asText(unified_diff));
    return changeFacts(state.cwd, path, type, asText(move_path), marks);
  });
}
