import {
  currentPause,
  defineOperation,
  describePause,
  explain,
  isInitialized,
  type Project,
  plural,
  profileLines,
  readProfile,
  Store,
  updateProfile,
} from "@lorepin/core-store";
import { profile } from "@lorepin/core-store/operations/profile";
import { SessionRegistry } from "@lorepin/session-memory";
import * as z from "zod";
import { catchUpWithProgress } from "../brief/operations.ts";
import { formerCheckouts } from "../former-repositories.ts";
import { instructionSettings, type Synced, syncInstructions } from "../instructions/keep.ts";
import { describeSync } from "../instructions/sync.ts";
import { noteWhereabouts } from "../register.ts";
import { commitEverything, ensureRepository } from "./repository.ts";
import { countSourceTodos, rescan } from "./scan.ts";

const input = profile.input.pick({ name: true, description: true, stage: true }).extend({
  force: z.boolean().default(false).describe("Scan the project again; nothing that you set or kept is lost"),
  instructions: z.boolean().default(true).describe("Never touch CLAUDE.md or AGENTS.md"),
  commit: z
    .boolean()
    .default(false)
    .describe(
      "If a repository is created, commit the folder's files to it, except secrets and installed packages",
    ),
});

/** A fault of the instruction file is told at the end, and does not keep the project from being set up. */
async function writeInstructions(
  project: Project,
  isWanted: boolean,
): Promise<{ instructions: Synced | null; instructionsFailure: string | null }> {
  try {
    const instructions = isWanted
      ? await syncInstructions(project, await instructionSettings(project))
      : null;
    return { instructions, instructionsFailure: null };
  } catch (error) {
    return { instructions: null, instructionsFailure: explain(error) };
  }
}

export const init = defineOperation({
  name: "init",
  summary: "Set Lorepin up in this repository: scan it, and read the conversations it already has",
  effect: "write",
  input,
  tool: {
    name: "init",
    description:
      "Set Lorepin up in this folder, when the user asks for that. With force, scan the project again.",
    withhold: ["commit"],
  },
  async run(context, options) {
    const { location, isNew } = await ensureRepository(context);
    const wasInitialized = isInitialized(location);
    Store.create(location.storeFile);
    const project = context.project();
    const { name, description, stage } = options;
    updateProfile(project, { name, description, stage });
    const isScanned = options.force || readProfile(project).stack === null;
    if (isScanned) await rescan(context, project);
    const sourceTodos = isScanned ? await countSourceTodos(context, project) : null;
    const described = {
      ...(await writeInstructions(project, options.instructions)),
      profile: readProfile(project),
      sourceTodos,
    };
    if (isNew && options.commit) await commitEverything(project.git);
    const registry = new SessionRegistry(project.store);
    // Worktrees may have been added since, which makes other transcripts ours.
    registry.forgetForeign();
    await catchUpWithProgress(context, project);
    noteWhereabouts(project);
    const { root, storeFile } = location;
    const inherited = {
      pause: currentPause(project.store) ?? null,
      isReusedFolder: (await formerCheckouts(project)).some(({ folder }) => folder === root),
    };
    return {
      root,
      storeFile,
      createdRepository: isNew,
      wasInitialized,
      ...registry.totals(),
      ...described,
      ...inherited,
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
