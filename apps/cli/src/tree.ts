// Every command: the features' operations, and those that only the command line has.

import { defineFeature, type Feature, type Operation } from "@lorepin/core-store";
import type { DaemonOperations } from "@lorepin/daemon";
import { operationsOf, withCore } from "@lorepin/sdk/internal";
import type { CommandEntry, CommandTree } from "./program.ts";

/** The sections of the help, in order. Any other command is listed at the end. */
const SECTIONS = {
  "Set up": "init install uninstall doctor config sync completion",
  "Where the work stands":
    "status brief handoff open-work focus branch-notes project todo goodbye sessions activity log git",
  "Notes and recall": "remember notes rules recall related why conversations forget cues semantic",
  Code: "search refs outline read summarize index",
  "Agents and automations": "dispatch protocol ablate automation trust daemon",
  "Your data": "dashboard usage projects pause resume remote import export snapshot telemetry",
  "For clients to run": "mcp statusline",
};

/** A group lists its commands feature by feature. Each of these comes from a later feature, and follows the one named. */
const LISTED_AFTER: Record<string, string> = {
  "dispatch run": "dispatch create",
  "telemetry preview": "telemetry status",
};

export interface CommandTreeOptions extends Pick<CommandTree, "run"> {
  features: readonly Feature[];
  /** The daemon's commands come from a bundle of their own. */
  daemon(): DaemonOperations;
  /** Whether the folder was named with -C. */
  isPinned(): boolean;
}

/** "todo add" becomes the command "add" in the group "todo". */
function entriesOf(features: readonly Feature[]): Record<string, CommandEntry> {
  const summaries = new Map(features.flatMap(({ groups = {} }) => Object.entries(groups)));
  const all = operationsOf(features);
  const names = [...all.keys()];
  const placeOf = (name: string): number => names.indexOf(LISTED_AFTER[name] ?? name);
  const inOrder = [...all].sort(([a], [b]) => placeOf(a) - placeOf(b));
  const byFirstWord = Map.groupBy(inOrder, ([name]) => name.split(" ")[0] as string);
  const entries = [...byFirstWord].map(([word, operations]): [string, CommandEntry] => {
    const commands = Object.fromEntries(
      operations.map(([name, load]) => [name.slice(word.length + 1), () => load(features)]),
    );
    return [word, commands[""] ?? { summary: summaries.get(word) ?? "", commands }];
  });
  return Object.fromEntries(entries);
}

export function commandTree({ features, daemon, isPinned, run }: CommandTreeOptions): CommandTree {
  const own = defineFeature({
    name: "cli",
    operations: {
      "daemon status": async () => daemon().status,
      "daemon run": async () => daemon().run,
      "daemon install": async () => daemon().install,
      "daemon uninstall": async () => daemon().uninstall,
      dashboard: async () => (await import("./servers.ts")).dashboard,
      mcp: async () => (await import("./servers.ts")).mcp(isPinned),
      completion: async (): Promise<Operation> => (await import("./completion.ts")).completion(tree),
    },
    groups: { daemon: "Run, install and look at the process that fires automations" },
  });
  const all = entriesOf(withCore([...features, own]));
  const listed = Object.entries(SECTIONS).flatMap(([title, names]) =>
    names.split(" ").map((name) => [name, title]),
  );
  const sections: Record<string, string> = Object.fromEntries(listed);
  for (const name of Object.keys(all)) sections[name] ??= "More";
  const entries = Object.fromEntries(Object.keys(sections).map((name) => [name, all[name] as CommandEntry]));
  const tree: CommandTree = { entries, sections, defaultCommand: "status", run };
  return tree;
}
