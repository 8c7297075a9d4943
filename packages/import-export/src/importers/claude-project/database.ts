// claude-project's research.db. Any of its tables may be missing.
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join, relative } from "node:path";
import { connectSqlite } from "@lorepin/core-store/internal";
import { Protocols } from "@lorepin/dispatch-engine";
import { TASK_TYPES } from "@lorepin/dispatch-engine/internal";
import { NOTE_KINDS } from "@lorepin/notes/internal";
import * as z from "zod";
import { optionalText, textList, timestamp } from "../reader.ts";
import type { ImportStaging } from "../staging.ts";
import { readState } from "./memory.ts";
import { type UsageRow, usageShape } from "./usage.ts";

const TABLES = [
  "memories",
  "session_state",
  "file_summaries",
  "pd_registry",
  "pd_usage_log",
  "dispatch_observations",
];

const jsonList = z.preprocess((text) => {
  try {
    return JSON.parse(String(text));
  } catch {
    return [text];
  }
}, textList);

const memoryShape = z.object({
  category: z.enum(NOTE_KINDS).catch("fact"),
  text: z.string(),
  tags: jsonList,
  created_at: timestamp,
});
const stateShape = z.object({
  stage: optionalText,
  blockers: jsonList,
  open_questions: jsonList,
  critical_facts: jsonList,
  last_session_summary: optionalText,
  updated_at: timestamp,
});
const summaryShape = z.object({
  path: z.string(),
  summary: z.string(),
  file_hash: z.string().trim().catch(""),
});
const useShape = z.object({ id: z.string(), pd_id: z.string(), ts: timestamp });
const protocolShape = z.object({
  id: z.string(),
  text: z.string().trim().min(1),
  task_type: z.enum(TASK_TYPES).nullable().catch(null),
  interaction_pair: optionalText,
  created_at: timestamp,
  deprecated: z.number().catch(0),
  superseded_by: optionalText,
});

/** Reads the tables from a copy of the file, since SQLite writes files beside a database even to read it. */
function rowsIn(file: string): Map<string, unknown[]> {
  const folder = mkdtempSync(join(tmpdir(), "lorepin-import-"));
  try {
    for (const suffix of ["", "-wal"])
      if (existsSync(file + suffix)) copyFileSync(file + suffix, join(folder, `db${suffix}`));
    using db = connectSqlite(join(folder, "db"));
    const present = TABLES.filter((name) =>
      db.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?").get(name),
    );
    return new Map(present.map((name) => [name, db.prepare(`SELECT * FROM ${name}`).all()]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function readProtocols(
  { staged }: ImportStaging,
  all: z.output<typeof protocolShape>[],
  uses: z.output<typeof useShape>[],
): void {
  const protocols = new Protocols(staged);
  // A protocol's id is made from its stored text, so the old ids are mapped to new ones.
  const ids = new Map<string, string>();
  for (const { id, text, task_type: type, interaction_pair } of all) {
    const pair = interaction_pair?.replace(/→main$/, "→default") || null;
    ids.set(id, protocols.register(text, { type, pair }).id);
  }
  for (const { id, created_at: at, deprecated, superseded_by = "" } of all) {
    const values = [at, deprecated ? at : null, ids.get(superseded_by) ?? null, ids.get(id) ?? null];
    const sql = "UPDATE protocols SET created_at = ?, deprecated_at = ?, superseded_by = ? WHERE id = ?";
    staged.run(sql, ...values);
  }
  for (const { id, pd_id, ts } of uses) {
    const protocol = ids.get(pd_id);
    if (protocol)
      staged.run(
        "INSERT OR IGNORE INTO protocol_uses VALUES (?, ?, ?)",
        protocol,
        `claude-project ${id}`,
        ts,
      );
  }
}

/** Stages the database's contents. The usage rows are returned, since they do not go into the project's store. */
export function readDatabase(staging: ImportStaging, file: string): UsageRow[] {
  const { reader, project } = staging;
  let tables = new Map<string, unknown[]>();
  try {
    if (existsSync(file)) tables = rowsIn(file);
  } catch (error) {
    reader.skip(file, (error as Error).message);
  }
  const rows = <Shape extends z.ZodType>(name: string, shape: Shape): z.output<Shape>[] =>
    reader.each(`${file}, table ${name}`, shape, tables.get(name));
  for (const { category: kind, text, tags, created_at: at } of rows("memories", memoryShape))
    staging.note({ kind, text, tags, at });
  for (const it of rows("session_state", stateShape))
    readState(staging, {
      ...it,
      at: it.updated_at,
      summary: it.last_session_summary,
      facts: it.critical_facts,
      questions: it.open_questions,
    });
  for (const { path, summary, file_hash } of rows("file_summaries", summaryShape))
    staging.summary(isAbsolute(path) ? relative(project.location.root, path) : path, file_hash, summary);
  readProtocols(staging, rows("pd_registry", protocolShape), rows("pd_usage_log", useShape));
  return rows("dispatch_observations", usageShape);
}
