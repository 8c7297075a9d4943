// Claude Code can have a running MCP server answer a hook, by calling a tool with fields of the hook's input.
import { asObject, asText, type JsonObject } from "../json.ts";

const COMMON = ["hook_event_name", "session_id", "agent_id", "cwd"];
const TEXT_INPUTS = ["command", "file_path", "notebook_path", "file"].map((it) => `tool_input.${it}`);
/** These are numbers or flags. */
const JSON_FIELDS = [
  ...["offset", "limit", "full"].map((it) => `tool_input.${it}`),
  ...["numLines", "totalLines"].map((it) => `tool_response.file.${it}`),
];

/** By event, the fields that the hook's parser reads. What a tool read or wrote is not among them, however large. */
const FIELDS: Record<string, string[]> = {
  UserPromptSubmit: ["prompt"],
  PostToolUse: ["tool_name", ...TEXT_INPUTS, ...JSON_FIELDS, "tool_response.stdout", "tool_response.stderr"],
  PostToolUseFailure: ["tool_name", "tool_input.command", "error"],
};
const KNOWN = new Set([...COMMON, ...Object.values(FIELDS).flat()]);

/** The `input` of a served hook's setting. The client replaces each placeholder with the field of that path. */
export const servedHookInput = (event: string): Record<string, string> =>
  Object.fromEntries([...COMMON, ...(FIELDS[event] ?? [])].map((path) => [path, `\${${path}}`]));

const fromText = (text: string): unknown =>
  /^(?:true|false|null|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text;

/** Returns the input that a command hook would have got. Every value arrives as a string, and a missing one as "". */
export function inputOfServedHook(toolArguments: unknown): string {
  const payload: JsonObject = {};
  for (const path of KNOWN) {
    const text = asText(asObject(toolArguments)[path]);
    if (text === "") continue;
    const names = path.split(".");
    let parent = payload;
    for (const name of names.slice(0, -1)) parent = parent[name] = asObject(parent[name]);
    parent[names.at(-1) as string] = JSON_FIELDS.includes(path) ? fromText(text) : text;
  }
  return JSON.stringify(payload);
}
