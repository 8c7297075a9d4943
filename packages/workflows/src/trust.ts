import { parseSetup, States } from "@lorepin/automations";
import { isInitialized, registerProject, requireLocation } from "@lorepin/core-store";
import { trustOperation } from "@lorepin/core-store/operations/trust";
import { trackGit } from "@lorepin/git-tracker";

export const trust = trustOperation({
  check: (_context, declarations) => void parseSetup(declarations),
  /** Automations fire for what happens from now on, so all that has happened must be in the log first. */
  async prepare(context) {
    if (!isInitialized(requireLocation(context.cwd))) return;
    const project = context.project();
    await trackGit(project);
    registerProject(project);
    new States(project).mark();
  },
});
