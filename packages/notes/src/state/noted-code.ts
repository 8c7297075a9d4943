// Finds the code that a stale note was written on, and compares it with the code of today.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Git, redact } from "@lorepin/core-store";
import { codeReader } from "@lorepin/summarizer/internal";
import type { Anchor } from "../note.ts";
import type { FileVersion, WorktreeCode } from "./code.ts";
import { blobsOf, commitsTouching, pathsBetween, since } from "./history.ts";

/** Some lines of a file. `start` counts from 1. */
export interface CodeExcerpt {
  text: string;
  start: number;
}

/** A line of a unified diff, with its sign. `number` is its line in today's file. */
export interface DiffLine {
  text: string;
  kind?: "added" | "removed" | "hunk";
  number?: number;
}

/**
 * A note keeps only a fingerprint, so git is searched for a version that has it. Code that was never committed as it was
 * noted is in none, and the commit that was checked out then stands in for it.
 */
export async function notedVersion(
  code: WorktreeCode,
  { base, path, symbol, print }: Anchor,
  pathNow: string,
): Promise<{ version: FileVersion; isExact: boolean } | undefined> {
  if ((await code.head()) === null) return undefined;
  const atBase = base ? [{ path, object: `${base}:${path}` }] : [];
  const paths = await pathsBetween(code, since(base), path, pathNow);
  const later = blobsOf((await commitsTouching(code, since(base), paths)).reverse());
  for (const blobs of [atBase, later])
    for (const version of await code.stored(blobs)) {
      const found = await code.fingerprintIn(version, symbol);
      if (version && [found?.print, found?.earlierPrint].includes(print)) return { version, isExact: true };
    }
  const [version] = await code.stored(atBase);
  return version && { version, isExact: false };
}

/** A symbol's lines, or the whole text, redacted. Returns null if the text has no such symbol. */
export async function excerptOf(
  path: string,
  text: string,
  symbol: string | null,
): Promise<CodeExcerpt | null> {
  const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/);
  const named = symbol
    ? (await codeReader.symbolSpans(path, text)).filter(({ name }) => name === symbol)
    : [{ start: 1, end: lines.length }];
  if (named.length === 0) return null;
  const [start, end] = [Math.min(...named.map((it) => it.start)), Math.max(...named.map((it) => it.end))];
  return { text: redact(`${lines.slice(start - 1, end).join("\n")}\n`), start };
}

const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed" };

/** Git compares only files, so the texts are written to a private folder for as long as that takes. */
async function unifiedDiff(git: Git, before: string, after: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "lorepin-diff-"));
  try {
    const [old, now] = [join(folder, "before"), join(folder, "after")];
    writeFileSync(old, before);
    writeFileSync(now, after);
    const options = ["--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--unified=3"];
    return await git(["diff", ...options, "--", old, now], { accept: [1] });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function diffLines(
  git: Git,
  before: CodeExcerpt,
  after: CodeExcerpt | null,
): Promise<DiffLine[]> {
  const output = await unifiedDiff(git, before.text, after?.text ?? "");
  const hunks = output.split(/^@@ -\S+ \+(?=\d)/m).slice(1);
  return hunks.flatMap((hunk, index) => {
    let number = Number.parseInt(hunk, 10) + (after?.start ?? 1) - 1;
    const lines = hunk
      .split("\n")
      .slice(1, -1)
      .map(
        (text): DiffLine => ({
          text,
          kind: KINDS[text.charAt(0)],
          number: text.startsWith("-") ? undefined : number++,
        }),
      );
    return index === 0 ? lines : [{ text: "…", kind: "hunk" }, ...lines];
  });
}
