// The read guard declines a Read of a large file. Swapping the result would make the client think the file was read. It
// also declines a Write over a file that the agent saw only in part, since some models would attempt one.

import type { Project, Store } from "@lorepin/core-store";
import {
  announceWorkload,
  clip,
  exclusionOfFile,
  isIgnored,
  oneLine,
  realPath,
  worktreePath,
} from "@lorepin/core-store/internal";
import { readSource, type SourceFile } from "./indexing/sources.ts";
import { countLines } from "./outline/outline.ts";
import { headerLine, outlineLines } from "./outline/render.ts";
import { outlineSource } from "./outline/source.ts";
import { isLarge, purposeLines } from "./reading/description.ts";
import { recordFileSeen, seenExtentOf } from "./seen.ts";
import { ServedOutlines } from "./served.ts";
import { Summaries } from "./summaries/store.ts";

const PARSE_TIMEOUT_MS = 1500;
const MAX_REASON_CHARS = 9000;
/** An outline with fewer symbols would not help the agent to choose lines. */
const MIN_SYMBOLS = 3;

/** A tool call that is about to read or overwrite a file. */
export interface FileAccess {
  action: "read" | "write";
  /** One conversation, or one subagent of it. */
  reader: string;
  file: string;
  /** For a Read with a range, which is always allowed: how many lines it reads from the start of the file. */
  lines?: number;
}

async function usefulOutline(store: Store, source: SourceFile): Promise<string | undefined> {
  using _ = announceWorkload("parsing", source.text.length);
  const outline = await outlineSource(source.path, source.text, PARSE_TIMEOUT_MS);
  const lines = [
    "Lorepin's read guard: this file is large, so here is its outline instead. " +
      "Read the lines you need with offset and limit, or repeat this Read to get it all.",
    headerLine(source.path, outline),
    ...purposeLines(outline.purpose, new Summaries(store).of(source.hash)),
    ...outlineLines(outline, source.text.length),
  ];
  const text = clip(lines.join("\n"), MAX_REASON_CHARS);
  return outline.symbols.length >= MIN_SYMBOLS && text.length < source.text.length / 2 ? text : undefined;
}

/** Returns the reason to decline, or `undefined` to allow the call. A Read that is repeated is always allowed. */
export async function guardFile(
  { location: { root }, store, git, exclusions }: Project,
  { action, reader, file, lines }: FileAccess,
): Promise<string | undefined> {
  const path = worktreePath(root, realPath(file));
  if (!path) return undefined;
  const known = seenExtentOf(store, reader, path);
  if (known === "whole" || (action === "write" && !known)) return undefined;
  // Never outline an excluded file. The client applies its own rules to the Read after this hook.
  if (action === "read" && exclusionOfFile(exclusions, file)) return undefined;
  const source = readSource(root, path);
  if (typeof source === "string" || !isLarge(source)) return undefined;
  if (action === "write")
    return `Lorepin: this would replace all of ${oneLine(path)}, which you have not read whole. Use Edit, or Read it whole first.`;
  if (lines !== undefined && lines < countLines(source.text)) return undefined;
  const isAllowed = known || lines !== undefined || (await isIgnored(git, path));
  const outline = isAllowed ? undefined : await usefulOutline(store, source);
  // Record the refusal before returning it. Otherwise the repeated Read would be declined too.
  store.transaction(() => {
    recordFileSeen(store, reader, path, outline ? "part" : "whole");
    const served = new ServedOutlines(store);
    if (outline)
      served.add(reader, { path, characters: outline.length, sourceCharacters: source.text.length });
    else served.recordWholeRead(reader, path);
  });
  return outline;
}
