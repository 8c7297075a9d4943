// Another tool's data as rows of a store of its own. Every id is made from the source, so a second import adds nothing.
import { hash } from "node:crypto";
import { EventLog, type NewEvent, type Project, redact, type Store } from "@lorepin/core-store";
import { insertRow } from "@lorepin/core-store/internal";
import type { Note } from "@lorepin/notes";
import { NoteStore, textKey } from "@lorepin/notes/internal";
import { type Profile, readBranchTexts, type Todo, updateProfile } from "@lorepin/project-state";
import { branchKey, PRIORITIES } from "@lorepin/project-state/internal";
import type { SessionRecord } from "@lorepin/session-memory";
import { UNNARRATED } from "@lorepin/session-memory/internal";
import { readSource, Summaries } from "@lorepin/summarizer";
import type { Reader } from "./reader.ts";

type NewNote = Pick<Note, "kind" | "text"> &
  Partial<Pick<Note, "why" | "alternatives" | "answer" | "tags" | "isPinned">> & { at: number };

type NewTodo = Pick<Todo, "text"> &
  Partial<Pick<Todo, "status" | "priority" | "branch" | "tags" | "source">> & {
    key: string;
    at: number;
    changedAt?: number;
  };

interface NewRecord {
  key: string;
  at: number;
  summary: string;
  branch?: string;
  message?: string;
  unfinished?: string[];
  nextSteps?: string[];
}

const iso = (at: number): string => new Date(at).toISOString();

export class Intake {
  readonly project: Project;
  readonly staged: Store;
  readonly reader: Reader;
  readonly #tool: string;

  constructor(tool: string, project: Project, staged: Store, reader: Reader) {
    this.#tool = tool;
    this.project = project;
    this.staged = staged;
    this.reader = reader;
  }

  idOf(key: string, length = 8): string {
    return hash("sha256", `${this.#tool} ${key}`).slice(0, length);
  }

  /** Whether a row with that id is yet to be staged. */
  isNew(table: string, id: string): boolean {
    return !this.staged.get(`SELECT 1 FROM ${table} WHERE id = ?`, id);
  }

  /** Whether an earlier import has had it. From this one on, it has. */
  cameBefore(key: string, notedIn = this.staged): boolean {
    const id = this.idOf(key, 32);
    const isKnown = this.project.store.get("SELECT 1 FROM imported WHERE id = ?", id) !== undefined;
    notedIn.run("INSERT OR IGNORE INTO imported VALUES (?)", id);
    return isKnown;
  }

  event(key: string, event: NewEvent): void {
    new EventLog(this.staged).append({ id: this.idOf(key, 20), ...event });
  }

  todo({
    key,
    text,
    status = "todo",
    priority = "medium",
    branch = null,
    tags = [],
    source = "manual",
    at,
    changedAt = at,
  }: NewTodo): void {
    const id = this.idOf(key);
    if (!this.isNew("todos", id)) return;
    const times = {
      created_at: at,
      updated_at: changedAt,
      finished_at: status === "done" ? changedAt : null,
    };
    const words = { text: redact(text), tags: JSON.stringify(tags.map(redact)) };
    insertRow(this.staged, "todos", {
      id,
      status,
      priority: PRIORITIES.indexOf(priority),
      branch,
      source,
      ...words,
      ...times,
    });
  }

  /** Words that the project has as a note already count as that note. */
  note({ at, ...words }: NewNote): void {
    if (!words.text.trim()) return;
    const known = new NoteStore(this.project.store, this.project.location.worktree).withText(words.text);
    const id = known?.id ?? this.idOf(textKey(words.text));
    const isGone = this.cameBefore(`note ${textKey(words.text)}`) && !known;
    if (isGone || known?.file || !this.isNew("notes", id)) return;
    const blank = {
      why: null,
      alternatives: [],
      answer: null,
      tags: [],
      isPinned: false,
      anchors: [],
      replaces: [],
      file: null,
    };
    new NoteStore(this.staged, "").saveOwn({
      ...blank,
      ...words,
      id,
      origin: { by: "agent" },
      createdAt: iso(at),
      updatedAt: iso(at),
    });
  }

  /** Where the branch has other notes by now, these are kept as a note. */
  branchText(branch: string | null, kind: "focus" | "notes", text: string, at: number): void {
    const own = readBranchTexts(this.project, branch)[kind]?.text;
    const hasRoom = text.length <= 100_000 && (!own || own.includes(redact(text)));
    const isKnown = this.cameBefore(`${kind} ${branch} ${text}`);
    const row = { branch: branchKey(this.project, branch), kind, at, text: redact(text) };
    if (hasRoom) insertRow(this.staged, "branch_texts", row);
    else if (kind === "notes" && !isKnown)
      this.note({ kind: "fact", text: `Notes of the branch ${branch}: ${text}`, at });
  }

  profile(fields: Partial<Profile>): void {
    const given = Object.entries(fields).filter(
      ([, value]) => (value as string | string[] | undefined)?.length,
    );
    updateProfile({ ...this.project, store: this.staged }, Object.fromEntries(given));
  }

  record({ key, at, summary, branch, message, unfinished = [], nextSteps = [] }: NewRecord): void {
    const id = this.idOf(key);
    if (!this.isNew("records", id)) return;
    const record: SessionRecord = {
      ...UNNARRATED,
      id,
      from: iso(at),
      at: iso(at),
      branch: branch ?? null,
      worktree: "",
      head: null,
      message: message ? redact(message) : null,
      session: null,
      narrative: {
        model: this.#tool,
        summary: redact(summary),
        decisions: [],
        openQuestions: [],
        nextSteps: [],
      },
      happened: {
        conversations: [],
        commits: [],
        files: [],
        otherBranches: [],
        finishedTodos: [],
        logged: [],
      },
      unfinished: unfinished.map(redact),
      nextSteps: nextSteps.map(redact),
      sourceTodos: { added: [], resolved: [] },
      suggestedTodos: [],
    };
    insertRow(this.staged, "records", {
      id,
      at,
      branch: branch ?? "",
      worktree: "",
      message: record.message,
      session: "null",
      data: JSON.stringify(record),
    });
  }

  /** `start` is that of the SHA-256 of the file that it was written for. */
  summary(path: string, start: string | undefined, text: string, points: string[] = []): void {
    const source = readSource(this.project.location.root, path);
    if (typeof source !== "string" && start && start.length >= 16 && source.hash.startsWith(start))
      new Summaries(this.staged).save(source, { author: this.#tool, text, points });
    else
      this.reader.skip(
        path,
        source === "absent"
          ? "it has a summary, and is not there"
          : "its summary is of another version of it",
      );
  }
}

export const asStrings = (data: Record<string, unknown> = {}): Record<string, string> =>
  Object.fromEntries(
    Object.entries(data).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
