// Reads what the store holds as items for the index.

import type { TranscriptEntry } from "@lorepin/clients";
import type { Project, Store } from "@lorepin/core-store";
import { isInEffect, NoteStore, noteWordsOf, placeName } from "@lorepin/notes/internal";
import { TodoList } from "@lorepin/project-state";
import { type Handoff, RecordStore, type SessionRecord } from "@lorepin/session-memory";
import { eachEntryWhere, goalAndReport, handoffId, projectFiles } from "@lorepin/session-memory/internal";
import { type IndexSegment, itemOf, type RecallItem } from "./item.ts";

const MAX_FILES = 50;

const lines = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join("\n");

/** `values` are aggregates that change whenever the rows do. */
const stampOf = (store: Store, values: string, from: string): string =>
  store.get<{ stamp: string }>(`SELECT concat_ws(' ', count(*), ${values}) AS stamp FROM ${from}`)?.stamp ??
  "";

function authorOf(entry: TranscriptEntry): string {
  if (entry.kind !== "prompt") return entry.bySubagent ? "subagent" : "agent";
  if (entry.bySubagent || entry.via === "parent") return "agent";
  return entry.via === "script" ? "script" : "user";
}

/** A message is about the files that were edited in its turn. */
function messagesOf(store: Store, session: string): RecallItem[] {
  const items: RecallItem[] = [];
  let files: string[] = [];
  eachEntryWhere(store, session, "kind IN ('prompt', 'reply', 'plan', 'edit')", (entry, id) => {
    // A notice stands for a prompt that was rewound.
    if (entry.kind === "prompt" || entry.kind === "notice") files = [];
    if (entry.kind === "edit") {
      if (files.length < MAX_FILES && !files.includes(entry.path)) files.push(entry.path);
    } else if ("text" in entry && entry.text) {
      const { text, branch, at } = entry;
      const [label, details] = [authorOf(entry), (entry.kind === "prompt" && entry.question) || ""];
      items.push({ id: `m${id}`, kind: "message", label, text, details, at, branch, session, files });
    }
  });
  return items;
}

/** A conversation's messages are indexed separately. Its hand-off adds the outcome. */
function handoffItem(handoff: Handoff): RecallItem {
  const { goal, report } = goalAndReport(handoff, 400);
  const { sessionId: session, branch, commits, failures, openTasks } = handoff;
  const files = projectFiles(handoff).map(({ path }) => path);
  const subjects = commits.map(({ subject }) => subject);
  const failing = failures.map(({ command, excerpt }) => `${command} (${excerpt})`);
  const open = openTasks.map(({ text }) => text);
  const listed = (label: string, items: string[]): string =>
    items.length > 0 ? `${label}: ${items.join("; ")}` : "";
  return itemOf({
    id: handoffId(session, branch),
    kind: "handoff",
    text: lines(
      goal && `Asked: ${goal}`,
      report && `Reported: ${report}`,
      listed("Edited", files),
      listed("Committed", subjects),
      listed("Failing", failing),
      listed("Open", open),
    ),
    at: handoff.endedAt,
    branch,
    session,
    files,
  });
}

function recordItem(record: SessionRecord): RecallItem {
  const { id, at, branch, message, narrative, happened, unfinished, nextSteps, session } = record;
  const told = narrative
    ? [narrative.summary, ...narrative.decisions, ...narrative.openQuestions, ...narrative.nextSteps]
    : [];
  const done = [
    ...happened.conversations.map(({ goal }) => goal),
    ...happened.commits.map(({ subject }) => subject),
  ];
  const text = lines(...new Set([message, ...told, ...unfinished, ...nextSteps, ...done]));
  return itemOf({
    id,
    kind: "record",
    text,
    at: Date.parse(at),
    branch,
    session: session?.id ?? null,
    files: happened.files,
  });
}

export function noteSegment({ store, location }: Project): IndexSegment & { read(): RecallItem[] } {
  const notes = new NoteStore(store, location.worktree);
  const read = (): RecallItem[] =>
    notes
      .all()
      .filter(isInEffect)
      .reverse()
      .map((note) =>
        itemOf({
          id: note.id,
          kind: "note",
          label: note.kind,
          text: note.text,
          details: lines(
            ...noteWordsOf(note).slice(1),
            note.tags.join(" "),
            note.anchors.map(placeName).join(" "),
          ),
          at: Date.parse(note.createdAt),
          branch: note.origin.branch ?? null,
          files: note.anchors.map(({ path }) => path),
        }),
      );
  return { name: "notes", stamp: notes.stamp(), read };
}

function todoSegment(store: Store): IndexSegment {
  const read = (): RecallItem[] =>
    new TodoList(store).list().map(({ id, text, status, tags, branch, createdAt }) =>
      itemOf({
        id,
        kind: "todo",
        label: status,
        text,
        details: tags.join(" "),
        at: Date.parse(createdAt),
        branch,
      }),
    );
  return { name: "todos", stamp: stampOf(store, "total(updated_at % 1000000007)", "todos"), read };
}

/** Lists the store's segments. For conversations it reads only the revisions, since most have not changed. */
export function storeSegments(project: Project): IndexSegment[] {
  const { store, events } = project;
  const sessions = store.all<{ id: string; revision: number }>(
    "SELECT id, revision FROM sessions ORDER BY seen_at DESC",
  );
  const revisions = stampOf(store, "total(revision), total(stale)", "sessions");
  const handoffs = (): RecallItem[] =>
    store
      .all<{ data: string }>("SELECT data FROM handoffs WHERE is_work ORDER BY moment")
      .map(({ data }) => handoffItem(JSON.parse(data)));
  const logged = (): RecallItem[] =>
    [
      ...events.list({ source: "log", limit: -1 }),
      ...events.list({ types: ["old_focus", "old_notes"], limit: -1 }),
    ]
      .reverse()
      .map(({ id, type, message, at, branch }) =>
        itemOf({
          id: id.slice(0, 10),
          kind: "event",
          label: type,
          text: message,
          at: Date.parse(at),
          branch,
        }),
      );
  return [
    noteSegment(project),
    todoSegment(store),
    { name: "handoffs", stamp: revisions, read: handoffs },
    {
      name: "records",
      stamp: stampOf(store, "total(at % 1000000007), total(octet_length(data))", "records"),
      read: () => new RecordStore(store).list({ limit: -1 }).reverse().map(recordItem),
    },
    {
      name: "events",
      stamp: stampOf(
        store,
        "total(octet_length(message)), total(at % 1000000007)",
        "events WHERE source = 'log' OR type IN ('old_focus', 'old_notes')",
      ),
      read: logged,
    },
    ...sessions.map(({ id, revision }) => ({
      name: `session ${id}`,
      stamp: String(revision),
      isConversation: true,
      read: () => messagesOf(store, id),
    })),
  ];
}
