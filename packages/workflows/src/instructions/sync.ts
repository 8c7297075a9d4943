import { filesWithBlock, openInstructionFile, removeBlock } from "@lorepin/claude-md";
import { defineOperation, type Project, usageError } from "@lorepin/core-store";
import * as z from "zod";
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

export const sync = defineOperation({
  name: "sync",
  summary: "Bring Lorepin's block in CLAUDE.md or AGENTS.md up to date",
  effect: "write",
  input: z.object({
    file: z.string().min(1).optional().describe("With --remove: only this file, by its path from the root"),
    remove: z.boolean().default(false).describe("Take the block out instead"),
  }),
  positional: ["file"],
  tool: {
    name: "sync",
    description: "Scan the stack again and rewrite Lorepin's block in CLAUDE.md or AGENTS.md.",
    withhold: ["file", "remove"],
  },
  async run(context, input): Promise<Synced[]> {
    if (input.file && !input.remove)
      throw usageError("sync", "A file is only for --remove; instructions.file sets the target.");
    const project = context.project();
    if (input.remove) return remove(project, input.file);
    await rescan(context, project);
    return [await syncInstructions(project, await instructionSettings(project))];
  },
  render: (synced) => synced.map(describeSync).join("\n") || "There is no block to remove.",
});
