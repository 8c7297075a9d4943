// Counts the records of types that no reader knows, which is how a client's change of format shows.

import { asObject, asText, type JsonObject } from "../json.ts";
import { CLIENTS } from "./list.ts";

const MAX_TYPES = 20;
const OTHER = "(other)";

let knownTypes: Set<string> | undefined;

/** Codex wraps an item in an event, and an event in a record. Gemini CLI's updates have a key in place of a type. */
function recordType(record: JsonObject): string {
  const type = asText(record.type);
  if (!type) return Object.keys(record).find((key) => key.startsWith("$") || key === "projectHash") ?? OTHER;
  if (type !== "event_msg" && type !== "response_item") return type;
  const payload = asObject(record.payload);
  const item = payload.type === "item_completed" && asText(asObject(payload.item).type);
  return item ? `item_completed/${item}` : `${type}/${asText(payload.type)}`;
}

/** Adds a record to the counts if its type is unknown. Only a plain name is kept, and so never what someone said. */
export function countIfUnknown(counts: [type: string, count: number][], record: JsonObject): void {
  knownTypes ??= new Set(CLIENTS.flatMap((it) => it.transcriptReader.knownTypes ?? []));
  const type = recordType(record);
  if (knownTypes.has(type) || knownTypes.has(`${type.split(".")[0]}.*`)) return;
  const hasRoom = counts.length < MAX_TYPES || counts.some(([it]) => it === type);
  const name = hasRoom && /^[\w$./-]{1,80}$/.test(type) ? type : OTHER;
  const counted = counts.find(([it]) => it === name);
  if (counted) counted[1]++;
  else counts.push([name, 1]);
}
