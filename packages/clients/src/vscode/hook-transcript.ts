// The transcript that Copilot Chat writes for hooks. It says whether a tool ran, but not what came of it.

import { nativePath } from "@lorepin/core-store/internal";
import { asList, asObject, asText, asTime, type JsonObject } from "../json.ts";
import type { Step } from "../transcripts/steps.ts";

const SUBAGENT_TOOL = /subagent$/i;
/** What VS Code itself sends in the user's name: a terminal's news, and a click on a button. */
const NOT_TYPED = /^\[Terminal \S+ notification:|^(?:@\w+ )?(?:Try Again$|Continue: ")/;
const WITHOUT_STEPS = ["session.start", "assistant.turn_start", "assistant.turn_end"];

function replacement({ filePath, oldString, newString, content, code }: JsonObject): Step & { type: "edit" } {
  const path = nativePath(asText(filePath));
  return { type: "edit", path, before: asText(oldString), after: asText(newString ?? content ?? code) };
}

function callSteps({ toolName, arguments: given }: JsonObject): Step[] {
  const input = asObject(given);
  switch (toolName) {
    case "run_in_terminal":
      return input.isBackground || input.mode === "async"
        ? []
        : [{ type: "command", command: asText(input.command) }];
    case "create_file":
      return [{ ...replacement(input), created: true }];
    case "replace_string_in_file":
    case "insert_edit_into_file":
      return [replacement(input)];
    case "multi_replace_string_in_file":
      return asList(input.replacements).map(replacement);
    case "apply_patch":
      return [{ type: "patch", text: asText(input.input) }];
    default:
      return [];
  }
}

/** A subagent's messages are in the same file, and only the call that started it tells them apart. */
export function hookTranscriptSteps(events: JsonObject[]): Step[] {
  const calls = new Map<unknown, JsonObject>();
  const subagents = (): JsonObject[] =>
    [...calls.values()].filter((it) => SUBAGENT_TOOL.test(asText(it.toolName)));
  const stepsOf = (type: string, data: JsonObject): Step[] => {
    const text = asText(data.content);
    switch (type) {
      case "user.message": {
        const given = subagents().flatMap((it) => Object.values(asObject(it.arguments)).map(asText));
        if (given.some((it) => it !== "" && text.endsWith(it))) return [];
        calls.clear();
        return [NOT_TYPED.test(text) ? { type: "notice" } : { type: "prompt", text }];
      }
      case "assistant.message":
        return subagents().length > 0 ? [] : [{ type: "reply", text }];
      case "tool.execution_start":
        calls.set(data.toolCallId, data);
        return [];
      case "tool.execution_complete": {
        const call = calls.get(data.toolCallId);
        calls.delete(data.toolCallId);
        return call && data.success === true ? callSteps(call) : [];
      }
      default:
        return WITHOUT_STEPS.includes(type) ? [] : [{ type: "unknown", name: type }];
    }
  };
  return events.flatMap(({ type, data, timestamp }) =>
    stepsOf(asText(type), asObject(data)).map((step) => ({ ...step, at: asTime(timestamp) })),
  );
}
