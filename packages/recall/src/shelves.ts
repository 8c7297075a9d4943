// What the store holds, as items to find.

import type { Project, Store } from "@lorepin/core-store";
import { digest } from "@lorepin/core-store/internal";
import { isInEffect, NoteStore, placeName, wordsIn } from "@lorepin/notes/internal";
import { TodoList } from "@lorepin/project-state";
import { type Handoff, RecordStore, type SessionRecord } from "@lorepin/session-memory";
import { eachEntryWhere, gistOf, projectFiles } from "@lorepin/session-memory/internal";
import { type Item, itemOf, type Shelf } from "./item.ts";

const MAX_FILES = 50;

const lines = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join("\n");

/** `values` are aggregates that change whenever the rows do. */
const stampOf = (store: Store, values: string, from: string): string =>
  store.get<{ stamp: string }>(`SELECT concat_ws(' ', count(*), ${values}) AS stamp FROM ${from}`)?.stamp ??
  "";

/** A message is about the files that were edited in its turn. */
function messagesOf(store: Store, session: string): Item[] {
  const items: Item[] = [];
  let files: string[] = [];
  eachEntryWhere(store, session, "kind IN ('prompt', 'reply', 'plan', 'edit')", (entry, id) => {
    if (entry.kind === "prompt") files = [];
    if (entry.kind === "edit") {
      if (files.length < MAX_FILES && !files.includes(entry.path)) files.push(entry.path);
    } else if ("text" in entry && entry.text) {
      const { text, branch, at } = entry;
      const [label, details = ""] =
        entry.kind === "prompt" && entry.via !== "parent" ? ["user", entry.question] : ["agent"];
      items.push({ id: `m${id}`, kind: "message", label, text, details, at, branch, session, files });
    }
  });
  return items;
}

/** Talk alone is found as messages. A hand-off adds what came of it. */
function handoffItem(handoff: Handoff): Item {
  const { goal, report } = gistOf(handoff, 400);
  const { sessionId: session, branch, commits, failures, openTasks } = handoff;
  const files = projectFiles(handoff).map(({ path }) => path);
  const listed = (label: string, items: string[]): string =>
    items.length > 0 ? `${label}: ${items.join("; ")}` : "";
  return itemOf({
    id: `h${digest(`${session} ${branch}`).slice(0, 7)}`,
    kind: "handoff",
    text: lines(
      goal && `Asked: ${goal}`,
      report && `Reported: ${report}`,
      listed("Edited", files),
      listed(
        "Committed",
        commits.map(({ subject }) => subject),
      ),
      listed(
        "Failing",
        failures.map(({ command, excerpt }) => `${command} (${excerpt})`),
      ),
      listed(
        "Open",
        openTasks.map(({ text }) => text),
      ),
    ),
    at: handoff.endedAt,
    branch,
    session,
    files,
  });
}

function recordItem({
  id,
  at,
  branch,
  message,
  narrative,
  happened,
  unfinished,
  nextSteps,
  session,
}: SessionRecord): Item {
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

export function noteShelf({ store, location }: Project): Shelf & { read(): Item[] } {
  const notes = new NoteStore(store, location.worktree);
  const read = (): Item[] =>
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
            ...wordsIn(note).slice(1),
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

function todoShelf(store: Store): Shelf {
  const read = (): Item[] =>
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

/** Of the conversations only their revisions are read here: most have not changed. */
export function storeShelves(project: Project): Shelf[] {
  const { store, events } = project;
  const sessions = store.all<{ id: string; revision: number }>(
    "SELECT id, revision FROM sessions ORDER BY seen_at DESC",
  );
  const revisions = stampOf(store, "total(revision), total(stale)", "sessions");
  const handoffs = (): Item[] =>
    store
      .all<{ data: string }>("SELECT data FROM handoffs WHERE is_work ORDER BY moment")
      .map(({ data }) => handoffItem(JSON.parse(data)));
  const logged = (): Item[] =>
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
    noteShelf(project),
    todoShelf(store),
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
