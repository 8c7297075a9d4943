// Reads the files in which coding agents keep their own memories. Lorepin never writes to them.
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { CLIENTS } from "@lorepin/clients";
import { type Project, redact } from "@lorepin/core-store";
import {
  countTombstones,
  digest,
  fileStamp,
  ifExists,
  isForgotten,
  listWorktrees,
  readWorktreeFile,
  realPath,
} from "@lorepin/core-store/internal";
import { type IndexSegment, itemOf, type RecallItem } from "./item.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_FILES = 2000;
const FRONT_MATTER = /^---[ \t]*\n(.*?)\n---[ \t]*\n/s;

/** An index file holds many subjects, so each heading starts an item of its own. */
function itemsIn(folder: string, name: string): RecallItem[] {
  const file = readWorktreeFile(folder, name, MAX_BYTES);
  if (!("text" in file)) return [];
  const whole = redact(file.text).replace(/\r\n?/g, "\n");
  const [front = "", fields = ""] = whole.match(FRONT_MATTER) ?? [];
  const about = Array.from(fields.matchAll(/^(?:name|description): *(.*)/gm), ([, value]) => value).join(
    "\n",
  );
  const body = whole.slice(front.length).trim() || about;
  const parts = body.length > 1500 ? body.split(/\n(?=#{1,3} )/).map((it) => it.trimEnd()) : [body];
  const at = statSync(join(folder, name)).mtimeMs;
  return parts.filter(Boolean).map((text, index) =>
    itemOf({
      id: `f${digest(`${folder} ${name} ${index}`).slice(0, 7)}`,
      kind: "memory",
      label: basename(name),
      text,
      details: about,
      at,
    }),
  );
}

/** The tombstone key of a part of a memory file. The part's id cannot serve, since it changes with the file. */
export const memoryKey = (text: string): string => digest(text);

export function memorySegment({ store, location, env }: Project): IndexSegment {
  const roots = listWorktrees(location).map(({ root }) => root);
  const folders = CLIENTS.flatMap((client) => client.memoryFolders?.(env, roots) ?? []);
  const files = folders.map(realPath).flatMap((folder) =>
    (ifExists(() => readdirSync(folder, { recursive: true, encoding: "utf8" })) ?? [])
      .filter((name) => name.endsWith(".md"))
      .slice(0, MAX_FILES)
      .map((name) => ({ folder, name })),
  );
  const stamp = digest(
    files.map(({ folder, name }) => `${name} ${fileStamp(join(folder, name))}`).join("\n"),
  );
  return {
    name: "memory files",
    stamp: `${stamp} ${countTombstones(store, "memory")}`,
    read: () =>
      files
        .flatMap(({ folder, name }) => itemsIn(folder, name))
        .filter(({ text }) => !isForgotten(store, "memory", memoryKey(text))),
  };
}
