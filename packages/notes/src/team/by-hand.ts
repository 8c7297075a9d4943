// Anchors for a note whose file does not say what code it saw. They are pinned to the code of the commit that gave it its words.

import { LorepinError } from "@lorepin/core-store";
import { isIgnored, isSecretFile, oneLine, TEAM_FOLDER } from "@lorepin/core-store/internal";
import type { CodePlace } from "@lorepin/summarizer/internal";
import { codeReader } from "@lorepin/summarizer/internal";
import { type Anchor, isFolder, placeName } from "../note.ts";
import { type Code, FOLDER, NEVER_SEEN, textOf, type Version } from "../state/code.ts";
import { type Blob, stepsOver } from "../state/history.ts";
import { parseNoteFile, type WrittenAnchor, type WrittenNote, wordingOf } from "./format.ts";

const MAX_COMMITS = 2000;

/** A new tag or a new name for its file does not make a note one about newer code. */
const claimOf = (note: WrittenNote): string => `${wordingOf(note)} ${note.anchors?.map(placeName)}`;

async function makesClaim(code: Code, blobs: Blob[], note: WrittenNote): Promise<boolean> {
  // Most versions are of other notes, and need not be parsed to tell.
  const words = note.text.match(/[\p{Ll}\p{Lo}]{2,}/gu)?.slice(0, 12) ?? [];
  for (const version of await code.stored(blobs)) {
    const text = version ? await textOf(version) : "";
    if (words.every((word) => text.includes(word)) && claimIn(text) === claimOf(note)) return true;
  }
  return false;
}

/** `undefined` for a version that was no note. */
function claimIn(text: string): string | undefined {
  try {
    return claimOf(parseNoteFile(text));
  } catch (error) {
    if (error instanceof LorepinError) return undefined;
    throw error;
  }
}

/** `undefined` if that commit is yet to come. Git is asked once for the whole folder. */
async function writtenIn(code: Code, note: WrittenNote): Promise<string | undefined> {
  const steps = await stepsOver(code, ["HEAD"], [TEAM_FOLDER], MAX_COMMITS);
  await code.stored(steps.flatMap(({ before, after }) => [...before, ...after]));
  for (const { sha, before, after } of steps) {
    const [was, is] = [await makesClaim(code, before, note), await makesClaim(code, after, note)];
    if (was !== is) return is ? sha : undefined;
  }
  return undefined;
}

async function anchorIn(
  code: Code,
  version: Version | undefined,
  place: CodePlace,
): Promise<Omit<Anchor, "base"> | undefined> {
  if (!version) return undefined;
  code.requireTime();
  const [symbol] = place.symbol
    ? await codeReader.matchingSymbolNames(version.path, await textOf(version), place.symbol)
    : [null];
  const print = symbol === undefined ? undefined : await code.printIn(version, symbol);
  return print && { path: place.path, symbol: symbol ?? null, ...print };
}

/** An anchor holds a word of its file, and may be written back for the team. So what git would not show is "private". */
async function pin(
  code: Code,
  place: CodePlace,
  commit: string | undefined,
): Promise<Anchor | "private" | undefined> {
  const [base, { path }] = [commit ?? (await code.head()), place];
  if (isFolder(place) || code.hasFolder(path))
    return { path: path.replace(/\/?$/, "/"), symbol: null, ...FOLDER, base };
  const [then] = await code.stored(base ? [{ path, object: `${base}:${path}` }] : []);
  if (!then && code.file(path) && (isSecretFile(path) || (await isIgnored(code.git, path)))) return "private";
  const found =
    (commit && (await anchorIn(code, then, place))) || (await anchorIn(code, code.file(path), place));
  return found && { ...found, base };
}

/** Without a map of the code, only a whole path is a plain mention. */
function pathsIn(text: string): CodePlace[] {
  const named = text
    .slice(0, 4000)
    .matchAll(/(?<![\w./:-])((?:\.?\w[\w.@+-]*\/)*\w[\w.@+-]*\.[A-Za-z]\w*)(?:#([\w$.]*\w))?/g);
  return Array.from(named, ([, path = "", symbol]) => ({ path, symbol: symbol ?? null })).slice(0, 8);
}

export async function anchorsOf(code: Code, note: WrittenNote): Promise<Anchor[]> {
  const places: WrittenAnchor[] = note.anchors ?? pathsIn(note.text);
  const isAsSeen = ({ print }: WrittenAnchor): boolean => print !== undefined && !note.isReworded;
  const commit = places.every(isAsSeen) ? undefined : await writtenIn(code, note);
  const anchors: Anchor[] = [];
  for (const place of places) {
    const anchor = isAsSeen(place) ? undefined : await pin(code, place, commit);
    if (anchor && anchor !== "private") anchors.push(note.anchors ? anchor : { ...anchor, isDetected: true });
    else if (anchor && note.anchors)
      throw new LorepinError(
        "BAD_FILE",
        `it is about ${oneLine(place.path)}, which is ignored or may hold secrets`,
        {
          hint: "Take that out of its about.",
        },
      );
    else if (note.anchors) anchors.push({ print: NEVER_SEEN, clue: "", base: null, ...place });
  }
  return [...new Map(anchors.map((anchor) => [placeName(anchor), anchor])).values()];
}
