// Writes another tool's data into a temporary store. Every id is made from the source, so a second import adds nothing.
import { hash } from "node:crypto";
import { EventLog, type NewEvent, type Project, redact, type Store } from "@lorepin/core-store";
import { insertRow } from "@lorepin/core-store/internal";
import type { Note } from "@lorepin/notes";
import { NoteStore, noteTextKey } from "@lorepin/notes/internal";
import { type Profile, readBranchTexts, type Todo, updateProfile } from "@lorepin/project-state";
import { branchKey, PRIORITIES } from "@lorepin/project-state/internal";
import type { SessionRecord } from "@lorepin/session-memory";
import { NO_NARRATION } from "@lorepin/session-memory/internal";
import { readSource, Summaries } from "@lorepin/summarizer";
import type { ImportCounts } from "../merge-staged.ts";
import { SourceReader } from "./reader.ts";

/** Imports the data of one other tool. */
export interface ToolImporter {
  hasData(project: Project): boolean;
  /** Stages what belongs in the store. It may return a step that imports the rest, after that has been merged. */
  read(
    staging: ImportStaging,
  ): Promise<((dryRun: boolean) => { counts: ImportCounts; advice: string[] }) | undefined>;
  /** Tells the user how to remove the tool. */
  removal: string;
}

type ImportedNote = Pick<Note, "kind" | "text"> &
  Partial<Pick<Note, "why" | "alternatives" | "answer" | "tags" | "isPinned">> & { at: number };

type ImportedTodo = Pick<Todo, "text"> &
  Partial<Pick<Todo, "status" | "priority" | "branch" | "tags" | "source">> & {
    key: string;
    at: number;
    changedAt?: number;
  };

interface ImportedRecord {
  key: string;
  at: number;
  summary: string;
  branch?: string | null;
  message?: string;
  unfinished?: string[];
  nextSteps?: string[];
}

const iso = (at: number): string => new Date(at).toISOString();

export class ImportStaging {
  readonly project: Project;
  readonly staged: Store;
  /** The branch that is checked out, for data that names none. */
  readonly branch: string | null;
  readonly reader = new SourceReader();
  readonly #tool: string;

  constructor(tool: string, project: Project, staged: Store, branch: string | null) {
    this.#tool = tool;
    this.project = project;
    this.staged = staged;
    this.branch = branch;
  }

  idOf(key: string, length = 8): string {
    return hash("sha256", `${this.#tool} ${key}`).slice(0, length);
  }

  /** Whether a row with that id is yet to be staged. */
  isNew(table: string, id: string): boolean {
    return !this.staged.get(`SELECT 1 FROM ${table} WHERE id = ?`, id);
  }

  /** Returns whether an earlier import had this item, and records in `notedIn` that this one has. */
  wasImportedBefore(key: string, notedIn = this.staged): boolean {
    const id = this.idOf(key, 32);
    const isKnown = this.project.store.get("SELECT 1 FROM imported WHERE id = ?", id) !== undefined;
    notedIn.run("INSERT OR IGNORE INTO imported VALUES (?)", id);
    return isKnown;
  }

  event(key: string, event: NewEvent): void {
    new EventLog(this.staged).append({ id: this.idOf(key, 20), ...event });
  }

  todo({ key, text, at, changedAt = at, ...todo }: ImportedTodo): void {
    const id = this.idOf(key);
    if (!this.isNew("todos", id)) return;
    insertRow(this.staged, "todos", {
      id,
      text: redact(text),
      status: todo.status ?? "todo",
      priority: PRIORITIES.indexOf(todo.priority ?? "medium"),
      branch: todo.branch ?? null,
      tags: JSON.stringify(todo.tags?.map(redact) ?? []),
      source: todo.source ?? "manual",
      created_at: at,
      updated_at: changedAt,
      finished_at: todo.status === "done" ? changedAt : null,
    });
  }

  /** Stages a note. If the project has a note with the same text, that note's id is used. */
  note({ at, ...words }: ImportedNote): void {
    if (!words.text.trim()) return;
    const known = new NoteStore(this.project.store, this.project.location.worktree).withText(words.text);
    const id = known?.id ?? this.idOf(noteTextKey(words.text));
    const isGone = this.wasImportedBefore(`note ${noteTextKey(words.text)}`) && !known;
    if (isGone || known?.file || !this.isNew("notes", id)) return;
    new NoteStore(this.staged, "").saveOwn({
      why: null,
      alternatives: [],
      answer: null,
      tags: [],
      isPinned: false,
      anchors: [],
      replaces: [],
      file: null,
      ...words,
      id,
      origin: { by: "agent" },
      createdAt: iso(at),
      updatedAt: iso(at),
    });
  }

  /** Stages a focus or branch notes. If the branch has other notes by now, the old ones become a note of the project. */
  branchText(branch: string | null, kind: "focus" | "notes", text: string, at: number): void {
    const own = readBranchTexts(this.project, branch)[kind]?.text;
    const hasRoom = text.length <= 100_000 && (!own || own.includes(redact(text)));
    const isKnown = this.wasImportedBefore(`${kind} ${branch} ${text}`);
    const row = { branch: branchKey(this.project, branch), kind, at, text: redact(text) };
    if (hasRoom) insertRow(this.staged, "branch_texts", row);
    else if (kind === "notes" && !isKnown)
      this.note({ kind: "fact", text: `Notes of the branch ${branch}: ${text}`, at });
  }

  profile(fields: Partial<Profile>): void {
    const given = Object.entries(fields).filter(([, value]) => (value as string[] | undefined)?.length);
    updateProfile({ ...this.project, store: this.staged }, Object.fromEntries(given));
  }

  record({ key, at, summary, branch = this.branch, message, ...lists }: ImportedRecord): void {
    const id = this.idOf(key);
    if (!this.isNew("records", id)) return;
    const record: SessionRecord = {
      ...NO_NARRATION,
      id,
      from: iso(at),
      at: iso(at),
      branch,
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
      unfinished: lists.unfinished?.map(redact) ?? [],
      nextSteps: lists.nextSteps?.map(redact) ?? [],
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

  /** Stages a file's summary, if `hashPrefix` is the start of the SHA-256 of the file as it is now. */
  summary(path: string, hashPrefix: string, text: string, points: string[] = []): void {
    const source = readSource(this.project.location.root, path);
    const isCurrent = typeof source !== "string" && source.hash.startsWith(hashPrefix);
    if (isCurrent && hashPrefix.length >= 16)
      new Summaries(this.staged).save(source, { author: this.#tool, text, points });
    else if (source === "absent") this.reader.skip(path, "it has a summary, and is not there");
    else this.reader.skip(path, "its summary is of another version of it");
  }
}

const asString = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export const asStrings = (data: Record<string, unknown> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(data).map(([name, value]) => [name, asString(value)]));
