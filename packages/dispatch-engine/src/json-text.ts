// Works on JSON as text. A task's data is never parsed and written again, since that would round its long numbers.
import { redact } from "@lorepin/core-store";
import { type Node, type ParseError, parseTree } from "jsonc-parser";

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const NUMBER = String.raw`[-\d][-+.\deE]*`;

/** Redacts each string before it is encoded, since an escaped line end would hide the start of a secret. */
export const redactedJson = (value: unknown): string =>
  JSON.stringify(value, (_key, it) => (typeof it === "string" ? redact(it) : it));

function isJson(text: string): boolean {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  return errors.length === 0;
}

/** Redacts JSON and keeps its layout. Each value is checked alone, then with its key, then with the whole text. */
export function redactedData(json: string): string {
  const alone = json.replace(new RegExp(STRING, "g"), (quoted) => {
    const text = JSON.parse(quoted);
    return redact(text) === text ? quoted : redactedJson(text);
  });
  const named = alone.replace(
    new RegExp(`(${STRING})(?:(\\s*:\\s*)(${STRING}|${NUMBER}))?`, "g"),
    (pair, name, colon, value) =>
      value && !value.includes("[redacted]") && redact(pair) !== pair ? `${name}${colon}"[redacted]"` : pair,
  );
  const whole = redact(named);
  return isJson(whole) ? whole : named;
}

/** Returns the JSON's strings and numbers, normalised and sorted, for comparison. */
const valuesIn = (json: string): string =>
  (json.match(new RegExp(`${STRING}|${NUMBER}`, "g")) ?? [])
    .map((it) => (it.startsWith('"') ? JSON.stringify(JSON.parse(it)) : it.replace(/\.0+$/, "")))
    .sort()
    .join();

/** Returns `undefined` if parsing would round a number, or drop a duplicate key. */
export function parseLosslessly(json: string): unknown {
  const parsed = JSON.parse(json);
  return valuesIn(json) === valuesIn(JSON.stringify(parsed)) ? parsed : undefined;
}

/** Returns plain JSON, without comments or layout, and with each number as it was written. */
export function asJson(node: Node, text: string): string {
  const parts = (node.children ?? []).map((child) => asJson(child, text));
  if (node.type === "object") return `{${parts.join(",")}}`;
  if (node.type === "array") return `[${parts.join(",")}]`;
  return node.type === "property" ? parts.join(":") : text.slice(node.offset, node.offset + node.length);
}
