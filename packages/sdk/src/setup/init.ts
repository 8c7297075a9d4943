import {
  describeSync,
  type InstructionsSyncResult,
  loadInstructionsSettings,
  syncInstructions,
} from "@lorepin/claude-md/internal";
import { defineOperation, explain, type Project, Store } from "@lorepin/core-store";
import { catchUp, currentPause, describePause, isInitialized, plural } from "@lorepin/core-store/internal";
import { countSourceTodos, rescanStack } from "@lorepin/git-tracker/internal";
import { readProfile, updateProfile } from "@lorepin/project-state";
import { profileLines, profileOperation, tryRegisterProject } from "@lorepin/project-state/internal";
import { SessionRegistry } from "@lorepin/session-memory";
import { formerCheckouts } from "@lorepin/session-memory/internal";
import * as z from "zod";
import { commitEverything, ensureRepository } from "./repository.ts";

const input = profileOperation.input.pick({ name: true, description: true, stage: true }).extend({
  force: z.boolean().default(false).describe("Scan the project again; your own settings and notes stay"),
  instructions: z.boolean().default(true).describe("Add Lorepin's block to CLAUDE.md or AGENTS.md"),
  commit: z
    .boolean()
    .default(false)
    .describe(
      "If a repository is created, commit the folder's files to it, except secrets and installed packages",
    ),
});

/** An error in the instruction file is reported at the end, and does not keep the project from being set up. */
async function writeInstructions(project: Project): Promise<[InstructionsSyncResult | null, string | null]> {
  try {
    return [await syncInstructions(project, await loadInstructionsSettings(project)), null];
  } catch (error) {
    return [null, explain(error)];
  }
}

export const init = defineOperation({
  name: "init",
  summary: "Set Lorepin up here, and read your past conversations",
  effect: "write",
  input,
  tool: {
    name: "init",
    description: "Set Lorepin up in this folder. Call it only when the user asks.",
    withhold: ["commit"],
  },
  async run(context, options) {
    const { location, isNew } = await ensureRepository(context.cwd, context.env);
    const wasInitialized = isInitialized(location);
    Store.create(location.storeFile);
    const project = context.project();
    const { name, description, stage } = options;
    updateProfile(project, { name, description, stage });
    const isScanned = options.force || readProfile(project).stack === null;
    if (isScanned) await rescanStack(context, project);
    const sourceTodos = isScanned ? await countSourceTodos(context, project) : null;
    const [instructions, instructionsFailure] = options.instructions
      ? await writeInstructions(project)
      : [null, null];
    const profile = readProfile(project);
    if (isNew && options.commit) await commitEverything(project.git);
    const registry = new SessionRegistry(project.store);
    // Worktrees may have been added since, so transcripts that were skipped may now belong to this project.
    registry.forgetForeign();
    // Catching up may take over a pause from another clone, which must not stop the rest.
    await catchUp({ ...context, project: () => project }, "conversations");
    tryRegisterProject(project);
    const { root, storeFile } = location;
    return {
      root,
      storeFile,
      createdRepository: isNew,
      wasInitialized,
      ...registry.totals(),
      instructions,
      instructionsFailure,
      profile,
      sourceTodos,
      pause: currentPause(project.store) ?? null,
      isReusedFolder: (await formerCheckouts(project)).some(({ folder }) => folder === root),
    };
  },
  render(result, { commit }) {
    const { root, sourceTodos, instructions, unreadableLines } = result;
    const found = [...profileLines(result.profile), ["Source TODOs", String(sourceTodos)] as const];
    return [
      result.createdRepository &&
        `Created a git repository in ${root}${commit ? " and committed its files" : "; nothing is committed"}.`,
      `Lorepin is ${result.wasInitialized ? "already " : ""}set up in ${root}, with ${plural(result.sessions, "conversation")} on record.`,
      unreadableLines > 0 && `${plural(unreadableLines, "line")} of their transcripts could not be read.`,
      result.isReusedFolder &&
        "Another repository was in this folder before, and its conversations are left out.",
      result.pause &&
        `This repository has been ${describePause(result.pause)}; \`lorepin resume\` ends that.`,
      ...(sourceTodos === null
        ? ["`lorepin init --force` scans it again."]
        : found.map(([label, value]) => `  ${label.padEnd(16)}${value}`)),
      instructions && describeSync(instructions),
      result.instructionsFailure,
    ]
      .filter(Boolean)
      .join("\n");
  },
  failed: ({ instructionsFailure }) => instructionsFailure !== null,
});
