// Makes anchors for a team file without fingerprints, from the code of the commit that gave the note its text.

import { LorepinError } from "@lorepin/core-store";
import { isIgnored, isSecretFile, oneLine, TEAM_FOLDER } from "@lorepin/core-store/internal";
import { type CodePlace, codeReader } from "@lorepin/summarizer/internal";
import { type Anchor, distinctAnchors, isFolder, placeName } from "../note.ts";
import {
  type FileVersion,
  FOLDER,
  type GitBlob,
  MISSING_FINGERPRINT,
  textOf,
  type WorktreeCode,
} from "../state/code.ts";
import { blobsOf, commitsTouching } from "../state/history.ts";
import { parseNoteFile, type WrittenAnchor, type WrittenNote, wordingOf } from "./format.ts";

const MAX_COMMITS = 2000;

/** What a note says, and about which places. A new tag or file name must not anchor it to newer code. */
const claimOf = (note: WrittenNote): string => `${wordingOf(note)} ${note.anchors?.map(placeName)}`;

async function makesClaim(code: WorktreeCode, blobs: GitBlob[], note: WrittenNote): Promise<boolean> {
  // Most versions are of other notes, and need not be parsed to tell.
  const words = note.text.match(/[\p{Ll}\p{Lo}]{2,}/gu)?.slice(0, 12) ?? [];
  for (const version of await code.stored(blobs)) {
    const text = version ? await textOf(version) : "";
    if (words.every((word) => text.includes(word)) && claimIn(text) === claimOf(note)) return true;
  }
  return false;
}

/** Returns `undefined` if the text is not a valid note. */
function claimIn(text: string): string | undefined {
  try {
    return claimOf(parseNoteFile(text));
  } catch (error) {
    if (error instanceof LorepinError) return undefined;
    throw error;
  }
}

/** Finds the commit that gave the note its text, if that is committed. One git call serves the whole folder. */
async function writtenIn(code: WorktreeCode, note: WrittenNote): Promise<string | undefined> {
  const commits = await commitsTouching(code, ["HEAD"], [TEAM_FOLDER], MAX_COMMITS);
  await code.stored(blobsOf(commits));
  for (const { sha, before, after } of commits) {
    const [was, is] = [await makesClaim(code, before, note), await makesClaim(code, after, note)];
    if (was !== is) return is ? sha : undefined;
  }
  return undefined;
}

async function anchorIn(
  code: WorktreeCode,
  version: FileVersion | undefined,
  place: CodePlace,
): Promise<Omit<Anchor, "base"> | undefined> {
  if (!version) return undefined;
  code.requireTime();
  const [symbol] = place.symbol
    ? await codeReader.matchingSymbolNames(version.path, await textOf(version), place.symbol)
    : [null];
  const fingerprint = symbol === undefined ? undefined : await code.fingerprintIn(version, symbol);
  return (
    fingerprint && {
      path: place.path,
      symbol: symbol ?? null,
      print: fingerprint.print,
      clue: fingerprint.clue,
    }
  );
}

/** An anchor holds a word of its file and may be shared, so an ignored or secret file is refused as "private". */
async function anchorAtCommit(
  code: WorktreeCode,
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

/** Finds the paths in a text. The code index is not available here, so only whole paths count. */
function pathsIn(text: string): CodePlace[] {
  const named = text
    .slice(0, 4000)
    .matchAll(/(?<![\w./:-])((?:\.?\w[\w.@+-]*\/)*\w[\w.@+-]*\.[A-Za-z]\w*)(?:#([\w$.]*\w))?/g);
  return Array.from(named, ([, path = "", symbol]) => ({ path, symbol: symbol ?? null })).slice(0, 8);
}

export async function anchorsOf(code: WorktreeCode, note: WrittenNote): Promise<Anchor[]> {
  const places: WrittenAnchor[] = note.anchors ?? pathsIn(note.text);
  const isAsSeen = ({ print }: WrittenAnchor): boolean => print !== undefined && !note.isReworded;
  const commit = places.every(isAsSeen) ? undefined : await writtenIn(code, note);
  const anchors: Anchor[] = [];
  for (const place of places) {
    const anchor = isAsSeen(place) ? undefined : await anchorAtCommit(code, place, commit);
    if (anchor && anchor !== "private") anchors.push(note.anchors ? anchor : { ...anchor, isDetected: true });
    else if (anchor && note.anchors) {
      const problem = `it is about ${oneLine(place.path)}, which is ignored or may hold secrets`;
      throw new LorepinError("BAD_FILE", problem, { hint: "Take that out of its about." });
    } else if (note.anchors) anchors.push({ print: MISSING_FINGERPRINT, clue: "", base: null, ...place });
  }
  return distinctAnchors(anchors);
}
