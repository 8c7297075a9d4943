// Decides whether the branch's shared hand-off is told, and reads it.
import { statSync } from "node:fs";
import { join } from "node:path";
import { explain, isLorepinError, type Project, redact } from "@lorepin/core-store";
import { clip, oneLine, scrubber } from "@lorepin/core-store/internal";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { readSharedText } from "./file.ts";
import { type SharedHistory, sharedHistory } from "./history.ts";
import { editsSince, ownSharing } from "./own-copy.ts";
import { blocksUnder, HEADINGS, parseShared, type SharedDocument, type SharedPart } from "./parse.ts";

/** A hand-off that was committed to the branch. Its text is untrusted. */
export interface SharedHandoff {
  branch: string;
  file: string;
  /**
   * How much is told: "whole" in place of the reader's last work, "edits" to the user who shared it, and "pointer" to
   * one whose newer work has taken its place.
   */
  told: "whole" | "edits" | "pointer";
  /** The reader's newer work only continued it, and so has its goal. */
  isContinued: boolean;
  /** Its unticked todos, without those that the reader has in their own memory. */
  openTodos: string[];
  title: string;
  parts: SharedPart[];
  /** When it was shared, and when its file reached this checkout. */
  at: number;
  arrivedAt: number;
  /** The author that the file names. */
  namedAuthor: string | null;
  /** Null if git could not be asked. */
  history: SharedHistory | null;
}

/** The hand-off to tell, or why its file cannot be read. */
export interface SharedReading {
  shared?: SharedHandoff;
  problem?: string;
}

function readDocument({ store, location }: Project, file: string): SharedDocument {
  const { header, title, parts } = parseShared(readSharedText(location.root, file), file);
  const scrub = scrubber(store);
  const clean = (text: string): string => redact(scrub?.(text, "text") ?? text);
  return {
    header: { ...header, author: header.author && clip(oneLine(clean(header.author)), 60) },
    title: clean(title),
    parts: parts.map(({ heading, blocks }) => ({ heading: clean(heading), blocks: blocks.map(clean) })),
  };
}

/** Reads a file that is present. With `onCheckError`, an error from git goes there and the hand-off is left unchecked. */
export async function readShared(
  project: Project,
  { branch, file }: { branch: string; file: string },
  onCheckError?: (error: unknown) => undefined,
): Promise<SharedReading> {
  if (project.exclusions?.(file)) return {};
  let document: SharedDocument;
  try {
    document = readDocument(project, file);
  } catch (error) {
    if (!isLorepinError(error)) throw error;
    return { problem: explain(error) };
  }
  const { header, title } = document;
  const own = ownSharing(project, branch, document);
  const edits = own && editsSince(own, document);
  // A share that built on another version has carried over its todos.
  const foreign = edits && !own.data.previous ? { parts: edits } : document;
  const openTodos = blocksUnder(foreign, HEADINGS.todos).filter((it) => /^(?:-|\d+[.)]) (?!\[x\])/i.test(it));
  if ((edits?.length === 0 && openTodos.length === 0) || (!title && document.parts.length === 0)) return {};
  const history = (await sharedHistory(project, branch, file, header).catch(onCheckError)) ?? null;
  if (history?.isMerged) return {};

  // A date in the future must not keep the reader's own work from taking its place.
  const arrivedAt = Math.floor(statSync(join(project.location.root, file)).mtimeMs);
  const times = [Date.parse(header.shared ?? ""), history?.committed?.at];
  const at = times.find((it) => it !== undefined && it <= Date.now()) ?? arrivedAt;
  const newer = new HandoffStore(project.store).list({ branch, isWork: true, after: at, limit: 5 });
  const isContinued = !own && newer.length > 0 && newer.every(({ handoff }) => continuesEarlierWork(handoff));
  // Each conversation that began after the file arrived was told of it.
  const wasTold = own !== undefined || newer.some(({ handoff }) => handoff.startedAt >= arrivedAt);
  if (newer.length > 0 && wasTold && !isContinued && openTodos.length === 0) return {};
  const told = newer.length > 0 || edits?.length === 0 ? "pointer" : edits ? "edits" : "whole";
  const parts = edits ?? document.parts;
  const namedAuthor = header.author || null;
  return {
    shared: { branch, file, told, isContinued, openTodos, title, parts, at, arrivedAt, namedAuthor, history },
  };
}
