// Automations, for the hooks. Most projects have no config file, and load nothing more.
import {
  clip,
  configFiles,
  currentPause,
  line,
  mainCheckout,
  type Project,
  type Section,
} from "@lorepin/core-store";
import { inert, quote } from "@lorepin/session-memory";

const hasConfig = ({ location, env }: Project): boolean =>
  configFiles(mainCheckout(location), env).some(({ scope }) => scope === "project");

/** In a process of their own, which the hook does not wait for. */
export async function fireAutomations(project: Project, detach: (args: string[]) => void): Promise<void> {
  if (!hasConfig(project) || currentPause(project.store)) return;
  if ((await import("@lorepin/automations/declared")).hasEventAutomations(project))
    detach(["automation", "fire", "-C", project.location.root]);
}

export async function pausedSection(project: Project): Promise<Section> {
  const paused = hasConfig(project)
    ? (await import("@lorepin/automations/declared")).pausedAutomations(project)
    : [];
  return {
    heading: "Paused automations, which `lorepin automation resume <id>` starts again:",
    noun: "paused automation",
    lines: paused.map(({ id, reason }, index) =>
      line(17 + index * 4, `${inert(id)}: ${quote(clip(reason, 200))}`),
    ),
  };
}
