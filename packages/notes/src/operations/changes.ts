import { defineOperation, redact, type Style } from "@lorepin/core-store";
import { isIgnored, oneLine } from "@lorepin/core-store/internal";
import { codeReader, holdsSecret } from "@lorepin/summarizer/internal";
import * as z from "zod";
import { type Anchor, isFolder } from "../note.ts";
import { type Notebook, notebookOf } from "../notebook.ts";
import type { CheckedAnchor } from "../state/checker.ts";
import { textOf } from "../state/code.ts";
import { type CodeExcerpt, type DiffLine, diffLines, excerptOf, notedVersion } from "../state/noted-code.ts";
import { describeAnchor } from "../wording.ts";
import { indented } from "./render.ts";

const MAX_CANDIDATES = 20;

/** What became of the code under one of a note's stale anchors. */
export interface AnchorChange extends CheckedAnchor {
  /** The code that the note was written on. Null if git does not have it, or the file may hold secrets. */
  before: CodeExcerpt | null;
  /** False if the noted code was never committed, so that `before` is the last commit's of that time. */
  isExact: boolean;
  after: CodeExcerpt | null;
  diff: DiffLine[];
  /** For a symbol that is gone: those that its file has gained, the nearest first. It may have been renamed to one. */
  candidates: string[];
}

async function gainedSymbols(path: string, old: string, now: string, line: number): Promise<string[]> {
  const known = new Set((await codeReader.symbolSpans(path, old)).map(({ name }) => name));
  const gained = (await codeReader.symbolSpans(path, now))
    .filter(({ name }) => !known.has(name))
    .sort((a, b) => Math.abs(a.start - line) - Math.abs(b.start - line));
  return [...new Set(gained.map(({ name }) => `${path}#${redact(name)}`))].slice(0, MAX_CANDIDATES);
}

async function changeOf(
  { code, project }: Notebook,
  anchor: Anchor | undefined,
  now: CheckedAnchor,
): Promise<AnchorChange> {
  const unknown = { ...now, before: null, isExact: false, after: null, diff: [], candidates: [] };
  const noted = anchor && !isFolder(anchor) && (await notedVersion(code, anchor, now.path));
  if (!noted) return unknown;
  const file = code.file(now.path);
  const [oldText, text] = [await textOf(noted.version), file ? await textOf(file) : ""];
  // A team file can name any path, and an old version may hold what has been taken out since.
  const isPrivate = holdsSecret(noted.version.path, oldText) || holdsSecret(now.path, text);
  if (isPrivate || project.exclusions?.(noted.version.path) || (await isIgnored(code.git, now.path)))
    return unknown;
  const before = await excerptOf(noted.version.path, oldText, now.symbol);
  if (!before) return unknown;
  const after = now.state === "gone" ? null : await excerptOf(now.path, text, now.symbol);
  const candidates = !after && file ? await gainedSymbols(now.path, oldText, text, before.start) : [];
  return {
    ...now,
    before,
    isExact: noted.isExact,
    after,
    diff: await diffLines(project.git, before, after),
    candidates,
  };
}

function renderChange(change: AnchorChange, { paint }: Style): string {
  const { before, isExact, diff, candidates } = change;
  const lines = diff.map(({ text, kind }) =>
    kind
      ? paint(({ added: "green", removed: "red", hunk: "dim" } as const)[kind], indented(text))
      : indented(text),
  );
  return [
    describeAnchor(change),
    ...(before ? [] : ["  The code that the note was written on cannot be shown."]),
    ...(before && !isExact
      ? ["  The noted code was never committed, so this starts from the commit before it."]
      : []),
    ...lines,
    ...(candidates.length > 0 ? [`  New in that file: ${oneLine(candidates.join(", "))}`] : []),
  ].join("\n");
}

export const noteChanges = defineOperation({
  name: "notes diff",
  summary: "Show how a stale note's code has changed since the note was written",
  effect: "read",
  worksWithoutInit: () => true,
  input: z.object({ id: z.string().trim().min(1).describe("The note's id, or enough of the start of it") }),
  positional: ["id"],
  async run(context, { id }): Promise<AnchorChange[]> {
    const notebook = await notebookOf(context);
    const note = notebook.notes.find(id);
    const [checked] = await notebook.check([note]);
    const changes: AnchorChange[] = [];
    for (const [index, now] of checked?.anchors.entries() ?? [])
      if (now.state !== "current") changes.push(await changeOf(notebook, note.anchors[index], now));
    return changes;
  },
  render: (changes, _input, style) =>
    changes.map((it) => renderChange(it, style)).join("\n") || "The note is current.",
});
