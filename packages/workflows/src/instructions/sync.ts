import { filesWithBlock, openInstructionFile, removeBlock } from "@lorepin/claude-md";
import {
  defineOperation,
  LorepinError,
  loadConfig,
  oneLine,
  type Project,
  plural,
  usageError,
} from "@lorepin/core-store";
import * as z from "zod";
import type { VaultSync } from "../obsidian/sync.ts";
import { rescan } from "../setup/scan.ts";
import { instructionSettings, type Synced, syncInstructions } from "./keep.ts";

export const describeLeftover = (file: string): string =>
  `${file} has a block too, which is no longer kept up; \`lorepin sync --remove ${file}\` takes it out.`;

export function describeSync({ file, change, leftovers }: Synced): string {
  const outcomes = {
    created: `Created ${file} with Lorepin's block.`,
    added: `Added Lorepin's block to ${file}.`,
    updated: `Updated Lorepin's block in ${file}.`,
    removed: `Removed Lorepin's block from ${file}.`,
    unchanged: `Lorepin's block in ${file} is up to date.`,
  };
  return [outcomes[change], ...leftovers.map(describeLeftover)].join("\n");
}

async function remove(project: Project, named: string | undefined): Promise<Synced[]> {
  const { root } = project.location;
  const names = named ? [named] : filesWithBlock(root, (await instructionSettings(project)).file);
  const files = await Promise.all(names.map((name) => openInstructionFile(root, name, project.git)));
  return project.store
    .transaction(() =>
      files.map((file) => ({ file: file.name, change: removeBlock(root, file), leftovers: [] })),
    )
    .filter(({ change }) => change === "removed");
}

function describeVault({ file, written, removed, kept }: VaultSync): string {
  const done = [
    written > 0 && `wrote ${plural(written, "page")}`,
    removed > 0 && `removed ${plural(removed, "page")}`,
  ];
  return [
    `Obsidian, in ${file}: ${done.filter(Boolean).join(" and ") || "up to date"}.`,
    ...kept.map((page) => `You have changed ${oneLine(page)}, so it was left as it is.`),
  ].join("\n");
}

export const sync = defineOperation({
  name: "sync",
  summary:
    "Bring Lorepin's block in CLAUDE.md or AGENTS.md up to date, and your Obsidian vault if you have named one",
  effect: "write",
  input: z.object({
    file: z.string().min(1).optional().describe("With --remove: only this file, by its path from the root"),
    remove: z.boolean().default(false).describe("Take the block out instead"),
    obsidian: z.boolean().default(false).describe("Only copy notes and session records to the vault"),
  }),
  positional: ["file"],
  tool: {
    name: "sync",
    description:
      "Scan the stack again, rewrite Lorepin's block in CLAUDE.md or AGENTS.md, and update the Obsidian vault.",
    withhold: ["file", "remove", "obsidian"],
  },
  async run(context, input): Promise<(Synced | VaultSync)[]> {
    if (input.file && !input.remove)
      throw usageError("sync", "A file is only for --remove; instructions.file sets the target.");
    if (input.remove && input.obsidian)
      throw usageError("sync", "--remove is only for the block; delete the vault's pages by hand.");
    const project = context.project();
    if (input.remove) return remove(project, input.file);
    const { obsidian } = await loadConfig(project.location, context.env);
    if (input.obsidian && !obsidian.vault)
      throw new LorepinError("NOT_FOUND", "No vault is named.", {
        hint: "Run `lorepin config set obsidian.vault <folder>`.",
      });
    const vault = obsidian.vault
      ? [await (await import("../obsidian/sync.ts")).syncVault(context, obsidian)]
      : [];
    if (input.obsidian) return vault;
    await rescan(context, project);
    return [await syncInstructions(project, await instructionSettings(project)), ...vault];
  },
  render: (all) =>
    all.map((it) => (it.change === "copied" ? describeVault(it) : describeSync(it))).join("\n") ||
    "There is no block to remove.",
});
