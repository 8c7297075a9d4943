// All that is decided about a run before it starts. A dry run shows it.

import { type LorepinError, type Project, refusal } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import type { ChatTurn } from "@lorepin/llm/internal";
import { type Agent, canWrite, Roster } from "../agents.ts";
import { chooseFormat, type NamedFormat } from "../prompt/formats.ts";
import { systemText } from "../prompt/system.ts";
import { type Protocol, Protocols } from "../protocols/registry.ts";
import type { Assignment } from "../queue/task.ts";
import type { DispatchSettings } from "../settings.ts";
import { toolSpecs } from "../tools/toolbox.ts";

/** The optimisations that one command turns on or off, whatever the settings say. */
export type Switches = Partial<Pick<DispatchSettings, "cache" | "format" | "clarity" | "protocols">>;

export interface Plan {
  task: Assignment;
  agent: Agent;
  /** Why the agent cannot run, if it cannot. */
  obstacle: LorepinError | undefined;
  format: NamedFormat;
  protocols: Protocol[];
  isCached: boolean;
  isTidied: boolean;
  check: string | null;
  /** An agent that only reads works in the checkout, and so sees what is not committed. */
  needsWorktree: boolean;
  needsSandbox: boolean;
}

/** Reads the agents' config anew, since a pull may have changed it. Overrides come first, then the task, then the settings. */
export function planRun(
  { location, env, store }: Project,
  task: Assignment,
  settings: DispatchSettings,
  overrides: Switches,
): Plan {
  const roster = new Roster(location, env);
  const agent = roster.get(task.agent);
  const format = chooseFormat(overrides.format ?? task.format ?? settings.format, task.type);
  const hasBash = agent.tools.includes("bash");
  if (format === "codeact" && !hasBash)
    throw refusal(
      `The format codeact needs the tool bash, which agent ${oneLine(agent.name)} lacks.`,
      "Choose another format or agent.",
    );
  const hasProtocols = overrides.protocols ?? (task.protocol !== null || settings.protocols);
  const check = task.check ?? agent.check;
  return {
    task,
    agent,
    obstacle: roster.obstacle(agent),
    format,
    protocols: hasProtocols ? new Protocols(store).forTask(task) : [],
    isCached: overrides.cache ?? settings.cache,
    isTidied: overrides.clarity ?? settings.clarity,
    check,
    needsWorktree: canWrite(agent) || check !== null,
    needsSandbox: hasBash || check !== null,
  };
}

export const prefixOf = ({ agent, protocols }: Plan): Pick<ChatTurn, "tools" | "system"> => ({
  tools: toolSpecs(agent.tools),
  system: systemText(agent, protocols),
});
