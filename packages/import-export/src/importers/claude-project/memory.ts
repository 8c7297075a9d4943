// claude-project's memories in Markdown, and its notion of where the work stands.
import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Intake } from "../intake.ts";
import { itemsOf, sectionsOf } from "../reader.ts";

export interface State {
  at: number;
  branch: string | undefined;
  stage?: string;
  summary?: string;
  blockers?: string[];
  facts?: string[];
  questions?: string[];
  nextSteps?: string[];
}

interface Entry {
  at: number;
  title: string | undefined;
  body: string;
}

export function readState(
  intake: Intake,
  { at, branch, stage, summary, blockers, facts = [], questions = [], nextSteps = [] }: State,
): void {
  intake.profile({ stage, blockers });
  for (const text of facts) intake.note({ kind: "fact", text, isPinned: true, at });
  for (const line of questions) {
    const [, text = line, answer = null] = line.match(/^\[[ x]\] (.*?)(?: → [*_](.*)[*_])?$/s) ?? [];
    intake.note({ kind: "question", text, answer, at });
  }
  for (const text of nextSteps.filter((it) => it.trim())) intake.todo({ key: text, text, at });
  if (summary) intake.record({ key: summary, at, branch, summary, message: summary });
}

/** Bodies are not escaped, so only a heading with a time and an id below it starts an entry. */
function entriesOf(text: string): Entry[] {
  const starts = [...text.matchAll(/^## (\d{4}-\d\d-\d\dT\S+)(?: — (.*))?\s*\n[*_]`\w+` · .*\n/gm)];
  return starts.map(({ 0: head, 1: time = "", 2: title, index }, at) => ({
    at: Date.parse(time),
    title,
    body: text
      .slice(index + head.length, starts[at + 1]?.index)
      .replace(/\n---\s*$/, "")
      .trim(),
  }));
}

function readDecision(intake: Intake, { at, body }: Entry): void {
  const [, text = body, why = null, others] =
    body.match(
      /^\*\*Decision:\*\* (.*?)(?:\s+\*\*Rationale:\*\* ?(.*?))?(?:\s+\*\*Alternatives:\*\* ?(.*))?$/s,
    ) ?? [];
  intake.note({ kind: "decision", text, why: why || null, alternatives: others ? [others] : [], at });
}

function readEntry(
  intake: Intake,
  name: string,
  { at, title, body }: Entry,
  branch: string | undefined,
): void {
  const tagsAt = body.search(/[*_]Tags: [^\n]{0,2000}[*_]$/);
  const [words, tags] = tagsAt < 0 ? [body] : [body.slice(0, tagsAt).trimEnd(), body.slice(tagsAt + 7, -1)];
  const text = [title, words].filter(Boolean).join(": ");
  const kind = name === "discoveries" ? "discovery" : name === "milestones" ? "milestone" : "fact";
  if (name === "decisions") readDecision(intake, { at, title, body });
  else if (name === "SESSION_JOURNAL") intake.record({ key: `journal ${at}`, at, branch, summary: text });
  else intake.note({ kind, text, tags: tags?.split(",").flatMap((it) => it.trim() || []) ?? [], at });
}

/** What was written by hand, and the profile of the user, is a note for each section. */
function readProse(intake: Intake, text: string, at: number): void {
  const sections = [
    [
      "",
      text
        .split(/^## /m)[0]
        ?.replace(/^(?:# .*|[*_][^*\n]*[*_]|---)$/gm, "")
        .trim(),
    ],
    ...sectionsOf(text),
  ];
  for (const [heading, body] of sections)
    if (body) intake.note({ kind: "fact", text: heading ? `${heading}: ${body}` : body, at });
}

function readWakeup(intake: Intake, text: string, at: number, branch: string | undefined): void {
  const sections = sectionsOf(text);
  const take = (heading: string): string | undefined => {
    const body = sections.get(heading);
    sections.delete(heading);
    return body;
  };
  const [questions, facts] = [take("Open Questions / Pending Decisions"), take("Critical Facts")].map((it) =>
    itemsOf(it),
  );
  readState(intake, {
    at,
    branch,
    stage: take("Current Stage"),
    summary: take("Last Session Summary"),
    questions,
    facts,
  });
  for (const [heading, body] of sections)
    if (body) intake.note({ kind: "fact", text: `${heading}: ${body}`, at });
}

export function readMemory(intake: Intake, folder: string, branch: string | undefined): void {
  for (const file of intake.reader.files(folder, ".md")) {
    const [name, text] = [basename(file, ".md"), intake.reader.text(file)];
    if (!text) continue;
    const [at, entries] = [Math.round(statSync(file).mtimeMs), entriesOf(text)];
    if (name === "WAKEUP") readWakeup(intake, text, at, branch);
    else readProse(intake, text.split(/^## \d{4}-\d\d-\d\dT\S+.*\n+[*_]`/m)[0] ?? "", at);
    for (const entry of entries) readEntry(intake, name, { ...entry, at: entry.at || at }, branch);
  }
}
