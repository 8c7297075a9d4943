import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { claudeCode } from "@lorepin/clients";
import {
  type Context,
  createGit,
  defineOperation,
  homeFolder,
  ifExists,
  isInitialized,
  type Location,
  LorepinError,
  locate,
  type Operation,
  plural,
  requireFolder,
  requireLocation,
  Store,
} from "@lorepin/core-store";
import { SessionRegistry } from "@lorepin/session-memory";
import * as z from "zod";
import { catchUpWithProgress } from "../brief/operations.ts";
import { connect, type Installation, renderInstall } from "./connect.ts";

/** The repository at `cwd`, made if there is none. */
async function ensureRepository({ cwd, env }: Context): Promise<{ location: Location; isNew: boolean }> {
  requireFolder(cwd);
  const here = realpathSync.native(cwd);
  const home = ifExists(() => realpathSync.native(homeFolder(env)));
  const found = locate(here);
  // A repository of dotfiles in the home folder is not the project of every folder below it.
  if (found && (found.root !== home || here === home)) return { location: found, isNew: false };
  if (home && !/^\.\.|^[A-Za-z]:/.test(relative(here, home))) {
    throw new LorepinError(
      "REFUSED",
      `${here} is your home folder or holds it, so no repository is made there.`,
      {
        hint: "Change to your project's folder and run `lorepin init` again.",
      },
    );
  }
  await createGit(here, { env })(["init", "--quiet"]);
  return { location: requireLocation(here), isNew: true };
}

const input = z.object({
  install: z.boolean().default(true).describe("Do not offer to connect Claude Code"),
  // Part of the command line that scripts rely on. Nothing here writes to those files, so it has nothing to switch off.
  instructions: z.boolean().default(true).describe("Never touch CLAUDE.md or AGENTS.md"),
  commit: z
    .boolean()
    .default(false)
    .describe("If a repository is created, commit the folder's files to it, except .env"),
});

export function initOperation(installation: Installation): Operation {
  return defineOperation({
    name: "init",
    summary: "Set Lorepin up in this repository, and read the conversations it already has",
    effect: "write",
    input,
    async run(context, options) {
      const { location, isNew } = await ensureRepository(context);
      const wasInitialized = isInitialized(location);
      Store.create(location.storeFile);
      const project = context.project();
      if (isNew && options.commit) {
        await project.git([
          "add",
          "--all",
          "--",
          ".",
          ":(exclude,glob)**/.env",
          ":(exclude,glob)**/.env.*local",
        ]);
        await project.git(["commit", "--quiet", "--allow-empty", "--message", "Initial commit"]);
      }
      const registry = new SessionRegistry(project.store);
      // Worktrees may have been added since, which makes other transcripts ours.
      registry.forgetForeign();
      await catchUpWithProgress(context, project);
      const totals = registry.totals();

      const { root, storeFile } = location;
      const report = [
        isNew &&
          `Created a git repository in ${root}${options.commit ? " and committed its files" : "; nothing is committed"}.`,
        `Lorepin is ${wasInitialized ? "already " : ""}set up in ${root}, with ${plural(totals.sessions, "conversation")} on record.`,
        totals.unreadableLines > 0 &&
          `${plural(totals.unreadableLines, "line")} of their transcripts could not be read.`,
      ];
      context.ui.show(report.filter(Boolean).join("\n"));
      const request = { direction: "install", unattended: false } as const;
      const connection = options.install ? await connect(context, claudeCode, installation, request) : null;
      return { root, storeFile, createdRepository: isNew, wasInitialized, ...totals, connection };
    },
    render({ connection }) {
      const next = "`lorepin brief` shows what the next conversation will be told.";
      return connection ? `${renderInstall(connection)}\n${next}` : next;
    },
  });
}
