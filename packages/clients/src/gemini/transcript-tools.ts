// Gemini CLI's tool calls, each of which is written together with its result.

import { hashText } from "@lorepin/core-store/internal";
import { resolveShellPath } from "../commands/shell.ts";
import { asList, asObject, asText, type JsonObject, parseObject } from "../json.ts";
import { commandFacts, shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { editMarks } from "../transcripts/marks.ts";
import { answerFacts, approvePlan, type ReaderState, reportFacts } from "../transcripts/reader.ts";
import { editFact, redactAndClip, taskOf } from "../transcripts/redact.ts";
import { withoutSpans } from "../transcripts/spans.ts";

export interface GeminiToolState extends ReaderState {
  /** A hash of the name of the file that holds the proposed plan. */
  planFile?: number;
}

/** A plan's file is in a folder of that name, or is named without a folder. */
const PLAN_FILE = /(?:^|(?:^|[\\/])plans[\\/])[^\\/]+\.md$/;
const PLAN_FEEDBACK = /^Plan rejected\. User feedback: ([\s\S]*)\n\nThe plan is stored at: /;
const REPORT_HEADING = /^Subagent '.*' finished\.\nTermination Reason: .*\nResult:\n/;

const nameHash = (path: unknown): number => hashText(asText(path).split(/[\\/]/).at(-1) ?? "");

function outputOf({ result }: JsonObject): string {
  const { output } = asObject(asObject(asList(result)[0]?.functionResponse).response);
  return withoutSpans(asText(output), "hook_context")
    .replace(/^<\/?untrusted_context>$/gm, "")
    .trim();
}

function readCommand(call: JsonObject, state: ReaderState): Fact[] {
  const { command, dir_path, is_background } = asObject(call.args);
  const said = outputOf(call)
    .replace(/^\s*Output too large\..*/, "")
    .trim();
  if (is_background === true || !said.startsWith("Output: ")) return [];
  const [trailer = ""] =
    said.slice(-2000).match(/(?:\n(?:Exit Code|Signal|Error|Background PIDs|Process Group PGID): .*)*$/) ??
    [];
  const exitCode = trailer.includes("Signal: ")
    ? undefined
    : Number(trailer.match(/Exit Code: (\d+)/)?.[1] ?? 0);
  const printed = said.slice("Output: ".length, said.length - trailer.length).replace(/^\(empty\)$/, "");
  const ran = shellCall(asText(command), resolveShellPath(state.cwd, asText(dir_path)));
  return commandFacts(ran, printed, exitCode, state);
}

function readEdit({ args, resultDisplay }: JsonObject, { cwd }: ReaderState): Fact[] {
  const { file_path, old_string, new_string, content } = asObject(args);
  const { originalContent, isNewFile } = asObject(resultDisplay);
  const marks = editMarks(asText(old_string ?? originalContent), asText(new_string ?? content));
  return editFact(cwd, asText(file_path), { ...marks, created: isNewFile === true || undefined });
}

/** The agent writes its plan to a Markdown file, and then asks for approval with only the file's name. */
function followPlanFile({ args }: JsonObject, state: GeminiToolState): void {
  const { file_path, old_string, new_string, content } = asObject(args);
  if (!PLAN_FILE.test(asText(file_path))) return;
  if (typeof content === "string")
    Object.assign(state, { planFile: nameHash(file_path), plan: redactAndClip(content) });
  else if (state.plan && state.planFile === nameHash(file_path))
    state.plan = redactAndClip(state.plan.replace(asText(old_string), () => asText(new_string)));
}

function readPlanDecision(call: JsonObject, state: GeminiToolState): Fact[] {
  const output = outputOf(call);
  const { plan_filename, plan_path } = asObject(call.args);
  const isFollowed = state.planFile === nameHash(plan_filename ?? plan_path);
  if (output.startsWith("Plan approved")) return isFollowed ? approvePlan(state) : [];
  const text = redactAndClip(output.match(PLAN_FEEDBACK)?.[1] ?? "");
  return text ? [{ kind: "prompt", via: "rejection", text }] : [];
}

function readAnswers(call: JsonObject): Fact[] {
  const answers = asObject(parseObject(outputOf(call))?.answers);
  return asList(asObject(call.args).questions).flatMap(({ question }, index) =>
    answerFacts(asText(question), answers[index]),
  );
}

/** The facts from a call that succeeded. */
export function readToolCall(call: JsonObject, state: GeminiToolState): Fact[] {
  switch (call.name) {
    case "run_shell_command":
      return readCommand(call, state);
    case "replace":
    case "write_file":
      followPlanFile(call, state);
      return readEdit(call, state);
    case "write_todos": {
      const todos = asList(asObject(call.args).todos).filter(({ status }) => status !== "cancelled");
      return [{ kind: "tasks", tasks: todos.map(({ description, status }) => taskOf(description, status)) }];
    }
    case "ask_user":
      return readAnswers(call);
    case "exit_plan_mode":
      return readPlanDecision(call, state);
    default: {
      // Each subagent has been a tool of its own name.
      const output = outputOf(call);
      return REPORT_HEADING.test(output) ? reportFacts(output.replace(REPORT_HEADING, "")) : [];
    }
  }
}
