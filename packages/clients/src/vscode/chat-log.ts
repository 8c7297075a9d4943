// VS Code saves a chat as its whole state and then each change to it. Now and then it starts the file again.

import { readFileSync, statSync } from "node:fs";
import { asObject, type JsonObject, parseObject } from "../json.ts";
import { MAX_DOCUMENT_BYTES } from "../transcripts/format.ts";

const [WHOLE, SET, APPEND, DELETE] = [0, 1, 2, 3];

/** Returns false if the change does not fit the state. */
function applyChange(state: JsonObject, { kind, k, v, i }: JsonObject): boolean {
  const path: string[] = Array.isArray(k) ? k.map(String) : [];
  const key = path.pop();
  let parent: unknown = state;
  for (const name of path) parent = Object.hasOwn(Object(parent), name) && (parent as JsonObject)[name];
  if (key === undefined || key === "__proto__" || !parent || typeof parent !== "object") return false;
  const old = (parent as JsonObject)[key];
  const kept =
    kind === APPEND && Array.isArray(old) ? old.slice(0, typeof i === "number" ? i : undefined) : [];
  if (kind !== SET && kind !== APPEND && kind !== DELETE) return false;
  return Reflect.set(parent, key, kind === APPEND ? kept.concat(v ?? []) : v);
}

/**
 * Returns the chat's state, which is `undefined` if the log has none, and how many lines could not be applied. The first
 * line may hold the whole chat, so the file is read as a document.
 */
export function replayLog(file: string): { state?: JsonObject; skipped: number } {
  const lines = statSync(file).size <= MAX_DOCUMENT_BYTES ? readFileSync(file, "utf8").split("\n") : [];
  let [state, skipped]: [JsonObject | undefined, number] = [undefined, 0];
  for (const [index, line] of lines.entries()) {
    const change = parseObject(line.trim());
    // The last line may be half written.
    if (!change && (index === lines.length - 1 || line.trim() === "")) continue;
    if (change?.kind === WHOLE) state = asObject(change.v);
    else if (!(state && change && applyChange(state, change))) skipped++;
  }
  return { state, skipped };
}
