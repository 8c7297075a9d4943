// The read guard. It declines a Read and never swaps its result, which would tell the client that the file was read.
// Some models may overwrite a file all the same, so a Write over a file that Lorepin served only in part is declined too.

import { clip, oneLine, type Project, realPath, type Store, worktreePath } from "@lorepin/core-store";
import { exclusionOfFile } from "@lorepin/core-store/exclusions";
import { isIgnored } from "@lorepin/core-store/files";
import { readSource, type Source } from "./indexing/sources.ts";
import { withoutOptimisers } from "./optimisers.ts";
import { countLines } from "./outline/outline.ts";
import { contentLines, headerLine } from "./outline/render.ts";
import { outlineSource } from "./outline/source.ts";
import { isLarge, purposeLines } from "./reading/description.ts";
import { noteSight, sightOf } from "./seen.ts";
import { ServedOutlines } from "./served.ts";
import { Summaries } from "./summaries/store.ts";

const PARSE_MS = 1500;
const MAX_REASON = 9000;
/** With fewer there is nothing to choose from. */
const MIN_SYMBOLS = 3;

/** A whole file is about to be read or replaced. */
export interface FileUse {
  action: "read" | "write";
  /** One conversation, or one subagent of it. */
  reader: string;
  file: string;
  /** Of a ranged Read, which always passes: how many lines it takes, from the first. */
  lines?: number;
}

async function usefulOutline(store: Store, source: Source): Promise<string | undefined> {
  using _ = withoutOptimisers(source.text.length);
  const outline = await outlineSource(source.path, source.text, PARSE_MS);
  const lines = [
    "Lorepin's read guard: this file is large, so here is its outline instead. " +
      "Read the lines you need with offset and limit, or repeat this Read to get it all.",
    headerLine(source.path, outline),
    ...purposeLines(outline.purpose, new Summaries(store).of(source.hash)),
    ...contentLines(outline, source.text.length),
  ];
  const text = clip(lines.join("\n"), MAX_REASON);
  return outline.symbols.length >= MIN_SYMBOLS && text.length < source.text.length / 2 ? text : undefined;
}

/** Gives the reason to decline, or `undefined` to let it pass. After a refusal, the next whole Read always passes. */
export async function guardFile(
  { location: { root }, store, git, exclusions }: Project,
  { action, reader, file, lines }: FileUse,
): Promise<string | undefined> {
  const path = worktreePath(root, realPath(file));
  if (!path) return undefined;
  const known = sightOf(store, reader, path);
  if (known === "whole" || (action === "write" && !known)) return undefined;
  // This hook runs before the client applies its own rules, which then decide alone.
  if (action === "read" && exclusionOfFile(exclusions, file)) return undefined;
  const source = readSource(root, path);
  if (typeof source === "string" || !isLarge(source)) return undefined;
  if (action === "write")
    return `Lorepin: this would replace all of ${oneLine(path)}, which you have not read whole. Use Edit, or Read it whole first.`;
  if (lines !== undefined && lines < countLines(source.text)) return undefined;
  const passes = known || lines !== undefined || (await isIgnored(git, path));
  const outline = passes ? undefined : await usefulOutline(store, source);
  // Only once this is saved may a Read be declined, or the second would be too.
  store.transaction(() => {
    noteSight(store, reader, path, outline ? "part" : "whole");
    const served = new ServedOutlines(store);
    if (outline)
      served.add(reader, { path, characters: outline.length, sourceCharacters: source.text.length });
    else served.noteWholeRead(reader, path);
  });
  return outline;
}
