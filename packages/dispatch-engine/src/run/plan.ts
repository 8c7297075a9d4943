// All that is decided about a run before it starts. A dry run shows it.

import type { LorepinError } from "@lorepin/core-store";
import type { ChatTurn } from "@lorepin/llm";
import type { AgentConfig } from "../agents.ts";
import type { NamedFormat } from "../prompt/formats.ts";
import { systemText } from "../prompt/system.ts";
import type { Protocol } from "../protocols/registry.ts";
import type { TaskSpec } from "../queue/task.ts";
import type { DispatchSettings, RunnerName } from "../settings.ts";
import { toolSpecs } from "../tools/registry.ts";

/** What one command chooses, whatever the settings say. */
export type RunOverrides = Partial<
  Pick<DispatchSettings, "runner" | "cache" | "format" | "clarity" | "protocols">
>;

export interface RunPlan {
  task: TaskSpec;
  agent: AgentConfig;
  runner: RunnerName;
  /** Why the agent cannot run, if it cannot. */
  obstacle: LorepinError | undefined;
  format: NamedFormat;
  protocols: Protocol[];
  isCached: boolean;
  isTidied: boolean;
  check: string | null;
  /** Lorepin's own loop lets an agent that only reads work in the checkout, where it sees what is not committed. */
  needsWorktree: boolean;
  /** Whether Lorepin's own sandbox is needed. */
  needsSandbox: boolean;
}

export const prefixOf = ({ agent, protocols }: RunPlan): Pick<ChatTurn, "tools" | "system"> => ({
  tools: toolSpecs(agent.tools),
  system: systemText(agent, protocols),
});
