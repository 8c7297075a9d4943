// Every command: the features' operations, and those that only the command line has.

import { defineFeature, type Feature, type Operation } from "@lorepin/core-store";
import type { DaemonOperations } from "@lorepin/daemon";
import { operationsOf, withCore } from "@lorepin/sdk/internal";
import type { CommandEntry, CommandTree } from "./program.ts";

/** The sections of the first help, which has the commands that a person uses daily. */
const EVERYDAY = {
  "Start here": "init status brief",
  "What comes next": "focus todo open-work goodbye",
  "What to keep in mind": "remember notes rules",
  "What happened before": "recall why",
};

/** The sections of `help --all`, in order. Any other command is listed at the end. */
const SECTIONS = {
  "Start here": EVERYDAY["Start here"],
  "What comes next, in your words": "focus todo goodbye branch-notes project",
  "What comes next, as Lorepin finds it": "open-work handoff",
  "What to keep in mind": EVERYDAY["What to keep in mind"],
  "What happened before": "recall why conversations related sessions activity log cues",
  Code: "search refs outline read summarize index git",
  "Set up": "install uninstall doctor config sync semantic completion",
  "Your data": "dashboard usage projects forget pause resume remote import export snapshot telemetry",
  "Agents and automations": "dispatch protocol ablate automation trust daemon",
  "For coding agents to run": "mcp statusline",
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
  isFolderFixed(): boolean;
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

/** Gives each command the title that it is listed under. */
const sectionsOf = (titles: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(titles).flatMap(([title, names]) => names.split(" ").map((name) => [name, title])),
  );

const inOrderOf = (sections: Record<string, string>, all: CommandTree["entries"]): CommandTree["entries"] =>
  Object.fromEntries(Object.keys(sections).map((name) => [name, all[name] as CommandEntry]));

export function commandTree({ features, daemon, isFolderFixed, run }: CommandTreeOptions): CommandTree {
  const own = defineFeature({
    name: "cli",
    operations: {
      "daemon status": async () => daemon().status,
      "daemon run": async () => daemon().run,
      "daemon install": async () => daemon().install,
      "daemon uninstall": async () => daemon().uninstall,
      dashboard: async () => (await import("./servers.ts")).dashboard,
      mcp: async () => (await import("./servers.ts")).mcp(isFolderFixed),
      completion: async (): Promise<Operation> => (await import("./completion.ts")).completion(tree),
    },
    groups: { daemon: "Manage the background process that runs automations" },
  });
  const all = entriesOf(withCore([...features, own]));
  const sections = sectionsOf(SECTIONS);
  for (const name of Object.keys(all)) sections[name] ??= "More";
  const tree: CommandTree = { entries: inOrderOf(sections, all), sections, defaultCommand: "status", run };
  return tree;
}

/** The part of the tree that the first help shows. */
export function everydayTree(tree: CommandTree): CommandTree {
  const sections = sectionsOf(EVERYDAY);
  return { ...tree, entries: inOrderOf(sections, tree.entries), sections };
}
