// The index that a prompt is matched against: one item for each hand-off and each note. It has the form of recall's
// index, and a file of its own, since a hook could not wait for all messages and commits to be indexed.
import type { Project } from "@lorepin/core-store";
import { type CacheDefinition, withCache } from "@lorepin/core-store/internal";
import { type Handoff, HandoffStore } from "@lorepin/session-memory";
import { isFiller, lastWorkTime, mainReport, projectFiles } from "@lorepin/session-memory/internal";
import { RecallDatabase } from "../database.ts";
import { outdatedSegments, writeSegment } from "../index-writer.ts";
import { type IndexSegment, itemOf, type RecallItem } from "../item.ts";
import { RECALL_INDEX } from "../schema.ts";
import { noteSegment } from "../segments.ts";

const WORK_INDEX: CacheDefinition = {
  ...RECALL_INDEX,
  name: "recall-work",
  title: "The index of earlier work",
};
/** The rest of a longer text is mostly a pasted log. */
const MAX_TEXT = 8000;

const segmentName = (session: string): string => `session ${session}`;

function workItem(handoff: Handoff): RecallItem {
  const { sessionId: session, branch, requests, plan, commits } = handoff;
  const files = projectFiles(handoff).map(({ path }) => path);
  const texts = [
    ...requests.filter((it) => !isFiller(it)).map(({ text }) => text),
    plan ?? "",
    mainReport(handoff)?.text ?? "",
    ...commits.map(({ subject }) => subject),
    ...files,
  ];
  const text = texts.map((it) => it.slice(0, MAX_TEXT)).join("\n");
  return itemOf({
    id: `on ${branch}`,
    kind: "handoff",
    text,
    at: lastWorkTime(handoff),
    branch,
    session,
    files,
  });
}

/** Newest first, so that an index that is not finished has what matters most. */
function conversationSegments({ store }: Project): IndexSegment[] {
  const sql = "SELECT id, concat_ws(' ', revision, stale) AS stamp FROM sessions ORDER BY seen_at DESC";
  return store.all<{ id: string; stamp: string }>(sql).map(({ id, stamp }) => ({
    name: segmentName(id),
    stamp,
    read: () => new HandoffStore(store).ofSession(id).map(({ handoff }) => workItem(handoff)),
  }));
}

/** A note is about its file, and not about all that lies in the same folder. */
function notesByTopic(project: Project): IndexSegment {
  const { read, ...segment } = noteSegment(project);
  return {
    ...segment,
    read: () => read().map((it) => ({ ...it, details: it.details.replace(/(?<!\S)\S+\/(?=[^\s/])/g, "") })),
  };
}

export interface WorkIndexOptions {
  /** Indexing stops after this long, and the next call goes on with it. */
  indexMs: number;
  /** The asking conversation. It has grown at every prompt, and is never its own match, so it is not read again. */
  session?: string;
}

/** Brings the index up to date as far as time allows, then calls `work` with it and with whether any of it is still missing. */
export function withWorkIndex<T>(
  project: Project,
  { indexMs, session = "" }: WorkIndexOptions,
  work: (db: RecallDatabase, isBehind: boolean) => T | Promise<T>,
): Promise<T> {
  return withCache(project.location, WORK_INDEX, {
    async work(store) {
      const db = new RecallDatabase(store, () => undefined);
      const segments = [...conversationSegments(project), notesByTopic(project)];
      const outdated = outdatedSegments(db, segments).filter(({ name }) => name !== segmentName(session));
      const deadline = Date.now() + indexMs;
      let done = 0;
      for (const segment of outdated) {
        if (Date.now() > deadline) break;
        writeSegment(store, segment, await segment.read(new Set()));
        done++;
      }
      return work(db, done < outdated.length);
    },
  });
}
