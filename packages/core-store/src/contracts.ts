// The types that features are written against. They refer to each other, and so share a file.

import type * as z from "zod";
import type { Section } from "./brief/fit.ts";
import type { SettingsGroup } from "./config/settings.ts";
import type { ErrorCode } from "./errors.ts";
import type { EventLog } from "./events/events.ts";
import type { ExchangeTable } from "./exchange/table.ts";
import type { Exclusions } from "./exclusions.ts";
import type { Env } from "./files/user-folders.ts";
import type { Git } from "./git/git.ts";
import type { Location } from "./git/locate.ts";
import type { Installation } from "./installation.ts";
import type { Schema } from "./store/schema-types.ts";
import type { Store } from "./store/store.ts";
import type { Scrub } from "./tombstones.ts";
import type { Style, Ui } from "./ui/ui.ts";

/** Loads a part of a feature when it is first needed. It is given all features that are in use. */
export type Load<Part> = (features: readonly Feature[]) => Promise<Part>;

/** A feature's operations, by name. */
export type Operations = Record<string, Load<Operation>>;

/**
 * All that one feature adds to Lorepin. Hooks load every record, so a record holds only its schemas and settings, and
 * loads the rest on demand.
 */
export interface Feature<Own extends Operations = Operations, Name extends string = string> {
  /** The name is part of the type, or TypeScript would merge a list's features into the one with the fewest operations. */
  name: Name;
  /** The features that it builds on. They are used with it, and their parts come before its own. */
  needs?: readonly Feature[];
  schemas?: Schema[];
  settings?: SettingsGroup[];
  operations: Own;
  /** A line of help for each group of its commands, such as "todo". The first command of a group is its default. */
  groups?: Record<string, string>;
  /** Its MCP tools, by toolset. A server always offers those of "default". */
  tools?: Record<string, Load<Operation>[]>;
  /** Brings the store up to date, before an operation that asks for that. */
  catchUp?: Partial<Record<CatchUp, Load<(context: Context) => Promise<unknown>>>>;
  /** Runs after an operation that declares `changes` has written. */
  afterChange?: Load<(context: Context, change: StateChange) => Promise<void>>;
  /** Its sections of the brief. Hooks load this, from the file `brief.ts`. */
  brief?: Load<(project: Project, scope: BriefScope) => Section[] | Promise<Section[]>>;
  /** Its tables that are exported and merged. A parent comes before its children. */
  tables?: Load<ExchangeTable[]>;
  /** Deletes its rows that have been forgotten. Hooks load this, from the file `erase.ts`. */
  erase?: Load<Eraser>;
  /** Its part in the `forget` command. */
  forget?: Load<Forgetter>;
  /** What `doctor` checks, by the name that it shows. */
  checks?: Record<string, Load<DoctorCheck>>;
  /** What it adds to other packages' extension points. */
  extensions?: { point: string; load: Load<unknown> }[];
}

/** "conversations" includes "git". */
export type CatchUp = "git" | "conversations";

/** What has changed: "work" is the todos and the focus, and "profile" the project's name, description and stage. */
export type StateChange = "work" | "profile";

/** What a surface, such as the command line or the MCP server, supplies to an operation. */
export interface Host {
  cwd: string;
  env: Env;
  /** The features in use, each after the ones that it needs, as `withNeeds` returns them. */
  features?: readonly Feature[];
  ui?: Ui;
  style?: Style;
  /** Set when an agent asks: the files of the checkout at `cwd` that it may not be shown. */
  exclusions?: Exclusions;
  /** Whether a model made the call through a tool. Its answers are then limited in size and time. */
  isToolCall?: boolean;
  /** Where the `lorepin` command is, for operations that start it or connect a client to it. */
  installation?: Installation;
}

/** What an operation runs in. */
export interface Context extends Host {
  features: readonly Feature[];
  ui: Ui;
  style: Style;
  /** The project at `cwd`. It is opened at the first call, and closed when the operation ends. */
  project(options?: { temporary?: boolean }): Project;
  /** Reports a problem that does not undo the result. With `isFailure`, the result still counts as failed. */
  warn(text: string, options?: { isFailure: boolean }): void;
  /** Registers the caller's text that came neither in the input nor by a pipe, so that they are told if it is redacted. */
  received?(text: string): void;
  /** Says why a write had nothing to do. That sentence replaces the rendered text, and the data stays as it is. */
  nothingToDo?(reason: string): void;
  /** Names the operation and the input that take this change back. The caller gets them as `undo`. */
  offerUndo?(name: string, input: object): void;
}

/** An open project, seen from one of its checkouts. Declare it with `using`, or close its store when done. */
export interface Project extends Disposable {
  location: Location;
  env: Env;
  features: readonly Feature[];
  store: Store;
  events: EventLog;
  git: Git;
  /** Set when the project is opened for an agent: the files that it may not be shown. */
  exclusions?: Exclusions;
  branch(): Promise<string | null>;
}

/** How an operation is offered to agents. The description says when to call it. */
export interface Tool {
  name: string;
  description: string;
  alwaysLoad?: boolean;
  /** Fields of the input that agents do not get. */
  withhold?: readonly string[];
  /** It can replace or delete, and not only add. */
  isDestructive?: boolean;
  /** It can reach other machines. */
  isOpenWorld?: boolean;
}

/** One use-case, defined once. The command line and MCP build their commands, schemas and help from it. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  /** A command, or a group and a command, such as "todo add". */
  name: string;
  /** One line of help, for people. */
  summary: string;
  /** Whether it changes anything of the user's. Catching up with git and transcripts counts as reading. */
  effect: "read" | "write";
  /** Whether a writing operation only reads with this input, as in a dry run. */
  onlyReads?(input: z.output<Input>): boolean;
  /** It may write during a pause, when other writes are refused. */
  worksPaused?: true;
  /** Its input is a secret that it keeps as it is, so the caller is not told of a redaction. */
  takesSecret?: true;
  /** Whether it may run where `lorepin init` has not, in a store that is then thrown away. */
  worksWithoutInit?(input: z.output<Input>): boolean;
  /** What the store is brought up to date with before it runs. */
  catchUp?: CatchUp | { when(input: z.output<Input>): boolean; with: CatchUp };
  /** What it changes that other features keep a copy of, such as the block in CLAUDE.md. */
  changes?: StateChange;
  input: Input;
  /**
   * The fields that a command line takes as arguments, in order; the rest are options. A last one that ends in
   * "..." takes all the words that are left, so that it needs no quotes.
   */
  positional?: readonly string[];
  /** One-letter options, by field. */
  letters?: Readonly<Record<string, string>>;
  /** Present if agents may call it. */
  tool?: Tool;
  /** Returns plain data, which `--json` prints as it is. */
  run(context: Context, input: z.output<Input>): Output | Promise<Output>;
  /** Short text, for people and models alike. */
  render(
    output: Output,
    input: z.output<Input>,
    style: Style,
    caller: Pick<Host, "isToolCall" | "installation">,
  ): string;
  /** Whether the result counts as a failure. Returning the code of an error that was caught also means yes. */
  failed?(output: Output, input: z.output<Input>): boolean | ErrorCode;
}

/** How long a hook may spend on work that it can do without. */
export interface TimeLimit {
  /** Parsing ends at this time, and is not begun if it is unlikely to be over by then. */
  deadline: number;
  /** Returns a signal that ends git. It is only called when git is first started. */
  signal?(): AbortSignal;
}

/** What a brief is being made for. */
export interface BriefScope {
  branch: string | null;
  isFull: boolean;
  /** The reader is a dispatched agent, which has no use for the queue or the automations. */
  isForDispatch: boolean;
  /** The id of the client whose agent reads it, if that is known. */
  client?: string;
  /** Set for a resumed conversation, which is told only what has changed after this time. */
  changedAfter?: number;
  /** When the last conversation on the branch ended. */
  workedAt?: number;
  timeLimit?: TimeLimit;
  /** Receives each error that does not prevent the brief. */
  onError?(error: unknown): undefined;
}

/** What one erasure has deleted so far. Each feature adds to it. */
export interface Erasure {
  /** Words to take out wherever they are quoted. */
  texts: string[];
  eventMessages: string[];
  /** The conversations that are gone, or have lost entries. */
  sessions: string[];
}

/** A feature's part in erasing. All features drop before any scrubs, in one transaction. */
export interface Eraser {
  /** Deletes its rows that have a tombstone. */
  drop?(store: Store, erasure: Erasure): void;
  /** Takes forgotten words out of its other rows. It may return how many steps of conversations had them. */
  scrub?(store: Store, scrub: Scrub, erasure: Erasure): number | undefined;
  /** Deletes the files that it has derived from the store, where there is no time to update them. */
  removeCaches?(location: Location): void;
}

/** Something that has an id, and can be forgotten. */
export interface ForgetTarget {
  kind: string;
  /** The whole id. */
  id: string;
  /** What the user knows it by. */
  text: string;
  /** What messages call it, if not its kind. */
  noun?: string;
  /** Its text could occur elsewhere by chance, so it is not erased where it is quoted. */
  keepsQuotations?: boolean;
  /** Adds its tombstones. It may return the names of files, which are then erased like its words. */
  addTombstones(store: Store): string[] | undefined;
  /** Runs at the end of the erasure's transaction. */
  removeFiles?(): void;
  /** More fields for the result. */
  details?: object;
  /** What the question before erasing calls it, in place of its noun and text. */
  description?: string;
  /** What else was erased with it. The answer prints this after the id. */
  along?: string;
  /** Sentences for the answer, such as where a copy remains. */
  remarks?: string[];
}

/** A feature's part in the `forget` command. */
export interface Forgetter {
  /** Finds the feature's items whose id starts with `prefix`. */
  find?(context: Context, prefix: string): ForgetTarget[] | Promise<ForgetTarget[]>;
  /** Returns a sentence for each of the feature's files that has a target's words, and that forgetting leaves alone. */
  copiesLeft?(context: Context, target: ForgetTarget): string[];
  /** Removes erased content from the files that the feature has derived from the store. */
  purge?(context: Context): Promise<void>;
}

/** What `doctor` has found. */
export interface DoctorFinding {
  status: "ok" | "warn" | "fail";
  message: string;
  /** What the message counts, one to a line. */
  items?: string[];
  /** How to fix the problem. */
  hint?: string;
}

/** One of `doctor`'s checks. It returns `undefined` if it has nothing to check. */
export type DoctorCheck = (
  context: Context,
) => DoctorFinding | undefined | Promise<DoctorFinding | undefined>;
