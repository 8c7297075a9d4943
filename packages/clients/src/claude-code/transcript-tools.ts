// Claude Code's tool calls and their results.

import { asId, asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import { commandFacts, shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { editMarks } from "../transcripts/marks.ts";
import { answerFacts, closeCall, type OpenCall, openCall, type ReaderState } from "../transcripts/reader.ts";
import { editFact, redactAndClip, taskOf } from "../transcripts/redact.ts";
import { reportInResult } from "./reports.ts";

const EDIT_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];
const REJECTED =
  /^(?:The user doesn't want to|\[Request interrupted|Permission for this tool use was denied)/;
const REASON = /(?:the user said|reason for the rejection):([\s\S]*?)(?:\n\nNote: |$)/i;
const NEVER_RAN =
  /^(?:<tool_use_error>|Permission |Claude requested permissions|\w+:\w+ hook )|requires? approval/;

function editOf(input: JsonObject, cwd: string): Fact[] {
  const path = asText(input.file_path ?? input.notebook_path);
  const edits = Array.isArray(input.edits) ? asList(input.edits) : [input];
  const parts = edits.map((edit) =>
    editMarks(asText(edit.old_string), asText(edit.new_string ?? edit.content)),
  );
  const marks = parts.flatMap((part) => part.marks);
  const lineMarks = [...marks.slice(0, -6), ...parts.flatMap((part) => part.lineMarks ?? [])].join(" ");
  return editFact(cwd, path, { marks: marks.slice(-6), ...(lineMarks && { lineMarks }) });
}

/** Only the result of a Write says what the file held before, and so which of its lines are new. */
function withOriginal(fact: Fact, { originalFile, content }: JsonObject): Fact[] {
  if (fact.kind === "edit" && originalFile === null) return [{ ...fact, created: true }];
  if (fact.kind !== "edit" || typeof originalFile !== "string" || typeof content !== "string") return [fact];
  return editFact("", fact.path, editMarks(originalFile, content));
}

const planFacts = (plan: unknown): Fact[] =>
  asText(plan) ? [{ kind: "plan", text: redactAndClip(asText(plan)) }] : [];

function describeCall(tool: string, input: JsonObject, cwd: string): Omit<OpenCall, "id" | "tool"> {
  if (EDIT_TOOLS.includes(tool)) return { facts: editOf(input, cwd) };
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return shellCall(asText(input.command), cwd);
    case "TodoWrite":
      return {
        facts: [
          { kind: "tasks", tasks: asList(input.todos).map((todo) => taskOf(todo.content, todo.status)) },
        ],
      };
    case "TaskCreate":
    case "TaskUpdate":
      return {
        task: {
          id: asId(input.taskId),
          text: redactAndClip(asText(input.subject), 300),
          status: asText(input.status),
        },
      };
    case "TaskOutput":
    case "BashOutput":
    case "TaskStop":
    case "KillShell":
      return { polls: asText(input.task_id ?? input.bash_id ?? input.shell_id) };
    case "ExitPlanMode":
      return { facts: planFacts(input.plan) };
    default:
      return {};
  }
}

export function readToolUse(block: JsonObject, state: ReaderState): void {
  const tool = asText(block.name);
  openCall(state, { id: asText(block.id), tool, ...describeCall(tool, asObject(block.input), state.cwd) });
}

function taskFacts(
  { tool, task }: OpenCall,
  output: string,
  details: JsonObject,
  state: ReaderState,
): Fact[] {
  if (!task) return [];
  if (tool === "TaskCreate") {
    const id = asId(asObject(details.task).id) || (output.match(/#(\w+)/)?.[1] ?? "");
    state.tasks.push({ id, text: task.text, status: "pending", createdAt: state.recordAt });
  } else {
    // Finished tasks are dropped, so that the list stays short however long the session runs.
    state.tasks = state.tasks.flatMap((it) => {
      if (it.id !== task.id) return [it];
      if (task.status === "completed" || task.status === "deleted") return [];
      return [{ ...it, ...taskOf(task.text || it.text, task.status || it.status) }];
    });
  }
  return [{ kind: "tasks", tasks: state.tasks.map(({ text, status }) => ({ text, status })) }];
}

/** Early 2.0 releases report a rejection as an error that holds nothing but the user's sentence. */
const isBareRejection = (output: string, version: string): boolean =>
  version.startsWith("2.0.") &&
  /^\p{L}+,? [^\n]{8,1000}$/u.test(output) &&
  !/: |error|fail|fatal|not (?:found|exist)|no such|denied|timed out|^(?:exit code|command|file|request) /i.test(
    output,
  );

function errorFacts(call: OpenCall, output: string, version: string, state: ReaderState): Fact[] {
  const isRejected = REJECTED.test(output);
  if (isRejected || isBareRejection(output, version)) {
    const text = redactAndClip(isRejected ? (output.match(REASON)?.[1] ?? "") : output);
    state.interrupted = !text;
    // What the user says of a plan means little without its title.
    const plan = call.facts?.find((fact) => fact.kind === "plan");
    const question = plan?.text.split("\n", 1)[0]?.slice(0, 200);
    return text ? [{ kind: "prompt", via: "rejection", text, ...(question && { question }) }] : [];
  }
  const [prefix = "", code] = output.match(/^Exit code (\d+)\n?/) ?? [];
  if (call.command === undefined || (!code && NEVER_RAN.test(output))) return [];
  // Releases that print no exit code say only that there was one; in later ones its absence means no run.
  const assumed = /^(?:[01]\.|2\.0\.|$)/.test(version) ? 1 : undefined;
  return commandFacts(call, output.slice(prefix.length), code ? Number(code) : assumed, state);
}

/** The agent may fetch a background command's result, or stop it. No notification follows then. */
function polledFacts(call: OpenCall, tool: string, output: string, state: ReaderState): Fact[] {
  const code = output.match(/^<exit_code>(\d+)</m)?.[1];
  if (code !== undefined || !tool.endsWith("Output")) closeCall(state, call.id);
  return code === undefined
    ? []
    : commandFacts(call, output.replace(/^<\/?\w+>(?:.*<\/\w+>$)?/gm, ""), Number(code), state);
}

export function readToolResult(block: JsonObject, record: JsonObject, state: ReaderState): Fact[] {
  const call = closeCall(state, block.tool_use_id);
  if (!call) return [];
  const output = contentText(block.content);
  const details = asObject(record.toolUseResult);
  if (block.is_error === true) return errorFacts(call, output, asText(record.version), state);
  if (call.tool === "AskUserQuestion")
    return Object.entries(asObject(details.answers)).flatMap(([asked, answer]) => answerFacts(asked, answer));
  // Only the result has the plan if the agent wrote it to a file, or if the user edited it before approving.
  if (call.tool === "ExitPlanMode" && asText(details.plan)) return planFacts(details.plan);
  if (call.tool === "Write") return (call.facts ?? []).flatMap((fact) => withOriginal(fact, details));
  const polled = state.calls.find(({ process }) => call.polls && process === call.polls);
  if (polled) return polledFacts(polled, call.tool, output, state);
  if (call.command === undefined)
    return [
      ...(call.facts ?? []),
      ...taskFacts(call, output, details, state),
      ...reportInResult(call.tool, output, details),
    ];
  const process =
    asText(details.backgroundTaskId) || output.match(/^Command running in background with ID: (\w+)/)?.[1];
  if (process) openCall(state, { ...call, process });
  return process || details.interrupted === true ? [] : commandFacts(call, output, 0, state);
}

/** A background command ends with a notification that gives its exit code, and none of its output. */
export function readNotification(text: string, state: ReaderState): Fact[] {
  const process = text.match(/<task-id>(\w+)</)?.[1];
  const call = closeCall(state, state.calls.find((it) => process && it.process === process)?.id);
  const code = text.match(/exit code (\d+)/)?.[1];
  // The placeholder stops the missing output from being read as a silent success.
  return call && code ? commandFacts(call, "…", Number(code), state) : [];
}
