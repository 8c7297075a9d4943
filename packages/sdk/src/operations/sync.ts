import { openInstructionFile, removeBlock } from "@lorepin/claude-md";
import {
  describeSync,
  filesWithBlock,
  type InstructionsSyncResult,
  loadInstructionsSettings,
  syncInstructions,
} from "@lorepin/claude-md/internal";
import { defineOperation, LorepinError, loadSettings, type Project, usageError } from "@lorepin/core-store";
import { oneLine, plural } from "@lorepin/core-store/internal";
import { rescanStack } from "@lorepin/git-tracker/internal";
import { obsidianSettings, syncVault, type VaultSync } from "@lorepin/notes/internal";
import * as z from "zod";

async function removeBlocks(project: Project, named: string | undefined): Promise<InstructionsSyncResult[]> {
  const { root } = project.location;
  const names = named ? [named] : filesWithBlock(root, (await loadInstructionsSettings(project)).file);
  const files = await Promise.all(names.map((name) => openInstructionFile(root, name, project.git)));
  return project.store
    .transaction(() =>
      files.map((file) => ({ file: file.name, change: removeBlock(root, file), copies: [], leftovers: [] })),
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
  summary: "Update Lorepin's block in CLAUDE.md or AGENTS.md, and your Obsidian vault if you use one",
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
      "Update Lorepin's block in CLAUDE.md or AGENTS.md, and the Obsidian vault. Call it after the project's languages, tools or commands have changed.",
    withhold: ["file", "remove", "obsidian"],
  },
  async run(context, input): Promise<(InstructionsSyncResult | VaultSync)[]> {
    if (input.file && !input.remove)
      throw usageError("sync", "A file is only for --remove; instructions.file sets the target.");
    if (input.remove && input.obsidian)
      throw usageError("sync", "--remove is only for the block; delete the vault's pages by hand.");
    const project = context.project();
    if (input.remove) return removeBlocks(project, input.file);
    const obsidian = await loadSettings(obsidianSettings, project.location, context.env);
    if (input.obsidian && !obsidian.vault)
      throw new LorepinError("NOT_FOUND", "No vault is named.", {
        hint: "Run `lorepin config set obsidian.vault <folder>`.",
      });
    const vault = obsidian.vault ? [await syncVault(context, obsidian)] : [];
    if (input.obsidian) return vault;
    await rescanStack(context, project);
    return [await syncInstructions(project, await loadInstructionsSettings(project)), ...vault];
  },
  render: (all) =>
    all.map((it) => (it.change === "copied" ? describeVault(it) : describeSync(it))).join("\n") ||
    "There is no block to remove.",
});
