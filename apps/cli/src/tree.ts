// Every command: the catalog's, and those that only the command line has.
import type { Operation } from "@lorepin/core-store";
import { type Copy, catalog, type Entry } from "@lorepin/workflows/catalog";
import type { Tree } from "./program.ts";

/** In the order that help lists them. */
const SECTIONS = {
  "Set up": "init install uninstall doctor config sync completion",
  "Where the work stands":
    "status brief handoff focus branch-notes project todo goodbye sessions activity log git",
  "Notes and recall": "remember notes recall forget cues semantic",
  Code: "search outline read summarize index",
  "Agents and automations": "dispatch protocol ablate automation trust daemon",
  "Your data": "dashboard usage projects pause resume import export snapshot telemetry",
  "For clients to run": "mcp statusline",
};

export interface Surroundings extends Pick<Tree, "run"> {
  copy: Copy;
  daemon(): Record<"status" | "run" | "install" | "uninstall", Operation>;
  /** The folder was named with -C. */
  isPinned(): boolean;
}

export function commandTree({ copy, daemon, isPinned, run }: Surroundings): Tree {
  const commands = catalog(copy);
  const all: Record<string, Entry> = {
    ...commands,
    daemon: {
      summary: "Run, install and look at the process that fires automations",
      commands: Object.fromEntries(
        (["status", "run", "install", "uninstall"] as const).map((it) => [it, async () => daemon()[it]]),
      ),
    },
    dashboard: async () => (await import("./servers.ts")).dashboard(commands),
    mcp: async () => (await import("./servers.ts")).mcp(isPinned),
    completion: async () => (await import("./completion.ts")).completion(tree),
  };
  const sections = Object.fromEntries(
    Object.entries(SECTIONS).flatMap(([title, names]) => names.split(" ").map((name) => [name, title])),
  );
  const entries = Object.fromEntries(
    Object.keys({ ...sections, ...all }).map((name) => [name, all[name] as Entry]),
  );
  const tree: Tree = { entries, sections, usual: "status", run };
  return tree;
}
