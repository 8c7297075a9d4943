import * as load from "./load.ts";
import type { Installation } from "./setup/connect.ts";

import type { Copy } from "./setup/starter.ts";

export { SCHEMAS } from "./schemas.ts";
export { type Copy, followUpgrade } from "./setup/starter.ts";

/** A command, or one with commands below it. Alone, that stands for the first of them. */
export type Entry = load.Load | { summary: string; commands: Record<string, load.Load> };

const narrated = load.from(() => import("./narrate/operations.ts"));
const semantic = load.from(() => import("./semantic/operations.ts"));
const spending = load.from(() => import("./dispatch/operations.ts"));
const exchange = load.from(() => import("./exchange/operations.ts"));
const config = load.from(() => import("@lorepin/core-store/operations/config"));

const each = <Name extends string>(
  names: readonly Name[],
  of: (name: Name) => load.Load,
): Record<string, load.Load> => Object.fromEntries(names.map((name) => [name, of(name)]));

/** The commands that any surface can offer. */
export function catalog(copy: Copy): Record<string, Entry> {
  const installation = async (): Promise<Installation> => {
    const { DEFAULT_TOOLS } = await import("./agent/default-tools.ts");
    return { copy, tools: DEFAULT_TOOLS.flatMap(({ tool }) => tool?.name ?? []) };
  };
  const connecting =
    (name: "install" | "uninstall"): load.Load =>
    async () =>
      (await import("./setup/install.ts")).installOperations(await installation())[name];
  return {
    init: async () => (await import("./setup/init-and-connect.ts")).initAndConnect(await installation()),
    status: narrated("narratedStatus"),
    brief: load.briefs("brief"),
    handoff: narrated("narratedHandoff"),
    goodbye: narrated("narratedGoodbye"),
    sessions: load.goodbyes("sessions"),
    focus: load.aims("focus"),
    "branch-notes": load.aims("branchNotes"),
    project: load.aims("profile"),
    todo: {
      summary: "List, add, claim and finish todos",
      commands: {
        ...each(["list", ...load.TODO_CHANGES], load.todos),
        scan: async () => (await import("@lorepin/git-tracker/scan-operation")).todoScan,
      },
    },
    remember: load.noteChange("remember"),
    notes: {
      summary: "List, edit, confirm and share the notes that `remember` adds and `forget` removes",
      commands: { ...each(["list", "show"], load.notes), ...each(load.NOTE_CHANGES, load.noteChange) },
    },
    recall: load.recall(false),
    forget: async () => (await import("./memory/forget.ts")).forget,
    cues: async () => (await import("@lorepin/session-memory/operations/cues")).cues,
    search: load.search("search"),
    outline: load.withNotes(async () => (await import("@lorepin/summarizer/operations/outline")).outline),
    read: load.read("personRead"),
    summarize: load.summarize("summarize"),
    index: async () => (await import("./code-index.ts")).index,
    semantic: {
      summary: "Blend meaning into recall and search, with a local model",
      commands: {
        status: semantic("semanticStatus"),
        enable: semantic("semanticEnable"),
        index: semantic("semanticIndex"),
        disable: semantic("semanticDisable"),
      },
    },
    dispatch: {
      summary: "Queue tasks for sandboxed agents, run them and review their changes",
      commands: {
        list: load.queue("list"),
        create: load.advised("userCreate"),
        run: async () => (await import("./dispatch/sharing.ts")).sharingRuns(await spending("run")(), copy),
        ...each(["show", "diff", "apply", "discard"], load.review),
        ...each(["cancel", "retry"], load.queue),
        remove: load.review("remove"),
        agents: load.queue("agents"),
        ...each(["take", "renew", "complete"], load.outside),
      },
    },
    protocol: {
      summary: "Keep reusable instructions for dispatched tasks",
      commands: {
        list: load.advised("protocolSearch"),
        ...each(["register", "get", "deprecate"], load.protocols),
        draft: spending("draft"),
      },
    },
    ablate: spending("ablate"),
    automation: {
      summary: "List and run automations, and see how they went",
      commands: each(["list", "run", "runs", "resume", "services", "fire"], load.automations),
    },
    usage: {
      summary: "Show tokens and costs, of your coding agents and of Lorepin",
      commands: each(
        ["show", "prices", "otel"],
        load.from(() => import("./usage.ts")),
      ),
    },
    telemetry: {
      summary: "Share counters of dispatched runs with a collector of your choice; off by default",
      commands: each(
        ["status", "preview", "enable", "disable", "sync"],
        load.from(() => import("./dispatch/sharing.ts")),
      ),
    },
    trust: async () => (await import("./trust.ts")).trust,
    activity: load.events("activity"),
    log: load.events("log"),
    git: {
      summary: "Commit, push, pull, checkout, merge, stash and tag",
      commands: each(["summary", ...load.GIT_CHANGES], load.git),
    },
    sync: load.sync,
    pause: load.pauses("pause"),
    resume: load.pauses("resume"),
    import: exchange("importData"),
    export: exchange("exportStore"),
    snapshot: {
      summary: "Copy the store into your data folder now, or list and erase such copies",
      commands: each(
        ["save", "list", "erase"],
        load.from(() => import("./exchange/snapshot-operations.ts")),
      ),
    },
    projects: load.projects,
    config: {
      summary: "Read and change settings",
      commands: { get: config("configGet"), set: config("configSet"), unset: config("configUnset") },
    },
    install: connecting("install"),
    uninstall: connecting("uninstall"),
    doctor: async () => (await import("./setup/doctor.ts")).doctorOperation(await installation()),
    statusline: async () => (await import("./status/statusline.ts")).statusline,
  };
}
