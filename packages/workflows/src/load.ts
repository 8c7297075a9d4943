// Operations are loaded when they are needed: building the inputs of all of them takes longer than running most.
import type { Operation } from "@lorepin/core-store";

export type Load = () => Promise<Operation>;

/** Gives, for each name that a module exports, a way to load that operation. */
export const from =
  <Module>(load: () => Promise<Module>) =>
  (name: { [Name in keyof Module]: Module[Name] extends Operation ? Name : never }[keyof Module]): Load =>
  async () =>
    (await load())[name] as Operation;

export const aims = from(() => import("./state/aims.ts"));
export const briefs = from(() => import("./brief/operations.ts"));
export const events = from(() => import("./state/events.ts"));
export const goodbyes = from(() => import("./goodbye/operations.ts"));
export const pauses = from(() => import("./pause.ts"));
export const todos = from(() => import("./state/todos.ts"));
export const git = from(() => import("./git.ts"));
export const init = from(() => import("./setup/init.ts"))("init");
export const projects = from(() => import("@lorepin/core-store/operations/projects"))("projects");
export const status = from(() => import("./status/operation.ts"))("status");
export const sync = from(() => import("./instructions/sync.ts"))("sync");

export const TODO_CHANGES = ["add", "update", "claim", "done", "promote", "dismiss", "remove"] as const;
export const GIT_CHANGES = ["commit", "push", "pull", "checkout", "merge", "stash", "version"] as const;

export const search = from(() => import("./semantic/search.ts"));
export const read = from(() => import("@lorepin/summarizer/operations/read"));
export const summarize = from(() => import("@lorepin/summarizer/operations/summarize"));

export const NOTE_CHANGES = [
  "edit",
  "confirm",
  "answer",
  "supersede",
  "pin",
  "unpin",
  "share",
  "unshare",
] as const;

export const noteChange =
  (name: (typeof NOTE_CHANGES)[number] | "remember", isAgent = false): Load =>
  async () => {
    const { writingOperations } = await import("@lorepin/session-memory/operations/remember");
    return writingOperations((await import("./memory/wiring.ts")).noteWiring(isAgent))[name];
  };

export const notes =
  (name: "list" | "show"): Load =>
  async () => {
    const { readingOperations } = await import("@lorepin/session-memory/operations/notes");
    return readingOperations((await import("./memory/wiring.ts")).noteWiring(false))[name];
  };

export const recall =
  (isAgent: boolean): Load =>
  async () =>
    (await import("./memory/recall.ts")).recallFor(isAgent);

export const queue = from(() => import("@lorepin/dispatch-engine/operations/queue"));
export const review = from(() => import("@lorepin/dispatch-engine/operations/review"));
export const outside = from(() => import("@lorepin/dispatch-engine/operations/outside"));
export const protocols = from(() => import("@lorepin/dispatch-engine/operations/protocols"));

export const advised = from(() => import("./dispatch/advice.ts"));

export const automations = from(() => import("./automations/operations.ts"));

export const withNotes =
  (load: Load): Load =>
  async () =>
    (await import("./memory/beside-code.ts")).withNotes(await load());
