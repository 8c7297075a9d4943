// Reads claude-project's Markdown memories, and its record of where the work stands.
import { statSync } from "node:fs";
import { basename } from "node:path";
import { itemsOf, sectionsOf, withoutRule } from "../reader.ts";
import type { ImportStaging } from "../staging.ts";

export interface WorkStatus {
  at: number;
  stage?: string;
  summary?: string;
  blockers?: string[];
  facts?: string[];
  questions?: string[];
  nextSteps?: string[];
}

interface MemoryEntry {
  at: number;
  title: string | undefined;
  body: string;
}

export function readState(
  staging: ImportStaging,
  { at, stage, summary, blockers, facts = [], questions = [], nextSteps = [] }: WorkStatus,
): void {
  staging.profile({ stage, blockers });
  for (const text of facts) staging.note({ kind: "fact", text, isPinned: true, at });
  for (const line of questions) {
    const [, text = line, answer = null] = line.match(/^\[[ x]\] (.*?)(?: → [*_](.*)[*_])?$/s) ?? [];
    staging.note({ kind: "question", text, answer, at });
  }
  for (const text of nextSteps.filter((it) => it.trim())) staging.todo({ key: text, text, at });
  if (summary) staging.record({ key: summary, at, summary, message: summary });
}

/** Bodies are not escaped, so only a heading with a time and an id below it starts an entry. */
function entriesOf(text: string): MemoryEntry[] {
  const starts = [...text.matchAll(/^## (\d{4}-\d\d-\d\dT\S+)(?: — (.*))?\s*\n[*_]`\w+` · .*\n/gm)];
  return starts.map(({ 0: head, 1: time = "", 2: title, index }, at) => ({
    at: Date.parse(time),
    title,
    body: withoutRule(text.slice(index + head.length, starts[at + 1]?.index)),
  }));
}

function readDecision(staging: ImportStaging, body: string, at: number): void {
  const [, text = body, why = null, others] =
    body.match(
      /^\*\*Decision:\*\* (.*?)(?:\s+\*\*Rationale:\*\* ?(.*?))?(?:\s+\*\*Alternatives:\*\* ?(.*))?$/s,
    ) ?? [];
  staging.note({ kind: "decision", text, why: why || null, alternatives: others ? [others] : [], at });
}

function readEntry(staging: ImportStaging, name: string, { at, title, body }: MemoryEntry): void {
  const tagsAt = body.search(/[*_]Tags: [^\n]{0,2000}[*_]$/);
  const [words, tags] = tagsAt < 0 ? [body] : [body.slice(0, tagsAt).trimEnd(), body.slice(tagsAt + 7, -1)];
  const text = [title, words].filter(Boolean).join(": ");
  const kind = name === "discoveries" ? "discovery" : name === "milestones" ? "milestone" : "fact";
  if (name === "decisions") readDecision(staging, body, at);
  else if (name === "SESSION_JOURNAL") staging.record({ key: `journal ${at}`, at, summary: text });
  else staging.note({ kind, text, tags: tags?.split(",").flatMap((it) => it.trim() || []) ?? [], at });
}

function noteSections(staging: ImportStaging, sections: Iterable<[string, string]>, at: number): void {
  for (const [heading, body] of sections)
    if (body) staging.note({ kind: "fact", text: heading ? `${heading}: ${body}` : body, at });
}

/** Reads text that was written by hand, or the user's profile. Each section becomes a note. */
function readProse(staging: ImportStaging, text: string, at: number): void {
  const [intro = ""] = text.split(/^## /m);
  const withoutTitle = intro.replace(/^(?:# .*|[*_][^*\n]*[*_]|---)$/gm, "").trim();
  noteSections(staging, [["", withoutTitle], ...sectionsOf(text)], at);
}

function readWakeup(staging: ImportStaging, text: string, at: number): void {
  const sections = sectionsOf(text);
  const take = (heading: string): string | undefined => {
    const body = sections.get(heading);
    sections.delete(heading);
    return body;
  };
  readState(staging, {
    at,
    stage: take("Current Stage"),
    summary: take("Last Session Summary"),
    questions: itemsOf(take("Open Questions / Pending Decisions")),
    facts: itemsOf(take("Critical Facts")),
  });
  noteSections(staging, sections, at);
}

export function readMemory(staging: ImportStaging, folder: string): void {
  for (const file of staging.reader.files(folder, ".md")) {
    const [name, text] = [basename(file, ".md"), staging.reader.text(file)];
    if (!text) continue;
    const [at, entries] = [Math.round(statSync(file).mtimeMs), entriesOf(text)];
    if (name === "WAKEUP") readWakeup(staging, text, at);
    else readProse(staging, text.split(/^## \d{4}-\d\d-\d\dT\S+.*\n+[*_]`/m)[0] ?? "", at);
    for (const entry of entries) readEntry(staging, name, { ...entry, at: entry.at || at });
  }
}
