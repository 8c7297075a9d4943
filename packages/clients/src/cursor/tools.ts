// Cursor's tools have one name for the model and another in the editor, and both have changed over time.

import { nativePath } from "@lorepin/core-store/internal";
import { asList, asObject, asText, type JsonObject } from "../json.ts";
import type { Step } from "../transcripts/steps.ts";

type Kind = "command" | "edit" | "delete" | "patch" | "tasks" | "plan";

const NAMES: Record<Kind, string[]> = {
  command: ["Shell", "run_terminal_cmd", "run_terminal_command_v2"],
  edit: ["Write", "StrReplace", "MultiEdit", "write", "search_replace", "edit_file", "edit_file_v2"],
  delete: ["Delete", "delete_file"],
  patch: ["ApplyPatch", "apply_patch"],
  tasks: ["TodoWrite", "todo_write"],
  plan: ["CreatePlan", "create_plan"],
};

/** The tools whose calls are read. */
export const TOOL_NAMES: string[] = Object.values(NAMES).flat();

const PATH_FIELDS = ["path", "file_path", "target_file", "relativeWorkspacePath"];

export const isCommandTool = (name: unknown): boolean => NAMES.command.includes(asText(name));

function editStep(path: string, edit: JsonObject): Step {
  const after = asText(edit.new_string ?? edit.contents ?? edit.code_edit);
  return { type: "edit", path, before: asText(edit.old_string), after };
}

/** What a call does if it succeeds. A patch is given as plain text. */
export function callSteps(name: unknown, given: unknown): Step[] {
  const input = asObject(given);
  const path = nativePath(asText(PATH_FIELDS.map((field) => input[field]).find(Boolean)));
  switch (Object.entries(NAMES).find(([, names]) => names.includes(asText(name)))?.[0]) {
    case "command": {
      const dir = nativePath(asText(input.working_directory ?? input.cwd));
      const isBackground = input.is_background || input.isBackground || input.block_until_ms === 0;
      return isBackground ? [] : [{ type: "command", command: asText(input.command), dir }];
    }
    case "edit":
      return (Array.isArray(input.edits) ? asList(input.edits) : [input]).map((it) => editStep(path, it));
    case "delete":
      return [{ type: "edit", path, deleted: true }];
    case "patch":
      return [{ type: "patch", text: asText(input.patch ?? input.input ?? given) }];
    case "tasks":
      return input.todos ? [{ type: "tasks", tasks: asList(input.todos), merge: input.merge === true }] : [];
    case "plan":
      return [{ type: "plan", text: asText(input.plan) }];
    default:
      return [];
  }
}
