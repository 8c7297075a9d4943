// What hooks do for automations. Most projects have no config file, and load nothing more.

import type { Project } from "@lorepin/core-store";
import { configFiles, currentPause, mainCheckout } from "@lorepin/core-store/internal";

export const hasProjectConfig = ({ location, env }: Project): boolean =>
  configFiles(mainCheckout(location), env).some(({ scope }) => scope === "project");

/** Whether a conversation's start or end may trigger an automation. */
export const listensToEvents = async (project: Project): Promise<boolean> =>
  hasProjectConfig(project) &&
  !currentPause(project.store) &&
  (await import("./declared.ts")).hasEventAutomations(project);
