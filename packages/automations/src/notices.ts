// What the user should know of a project's automations, for `status` and `doctor`.

import { type DoctorCheck, explain, isLorepinError, locate, type Project } from "@lorepin/core-store";
import { configFiles, isInitialized, mainCheckout } from "@lorepin/core-store/internal";

/** Returns a short notice for each problem. `notices` is null if the project has no automations or services. */
export async function automationNotices(
  project: Project,
): Promise<{ notices: string[] | null; isConfigBroken?: true }> {
  if (configFiles(mainCheckout(project.location), project.env).length === 0) return { notices: null };
  try {
    return { notices: await (await import("./overview.ts")).noticesOf(project) };
  } catch (error) {
    if (!isLorepinError(error, "BAD_FILE")) throw error;
    return {
      notices: [`${explain(error)} A running daemon keeps to its last good config.`],
      isConfigBroken: true,
    };
  }
}

export const checkAutomations: DoctorCheck = async ({ cwd, project }) => {
  const location = locate(cwd);
  const items = location && isInitialized(location) ? (await automationNotices(project())).notices : null;
  if (!items) return undefined;
  return items.length === 0
    ? { status: "ok", message: "Nothing is wrong." }
    : { status: "warn", message: "These need attention:", items };
};
