// All that is decided about a run before it starts. A dry run shows it.

import type { LorepinError } from "@lorepin/core-store";
import type { ChatTurn } from "@lorepin/llm";
import type { AgentConfig } from "../agents.ts";
import type { NamedFormat } from "../prompt/formats.ts";
import { systemText } from "../prompt/system.ts";
import type { Protocol } from "../protocols/registry.ts";
import type { TaskSpec } from "../queue/task.ts";
import type { DispatchSettings } from "../settings.ts";
import { toolSpecs } from "../tools/registry.ts";

/** The optimisations that one command turns on or off, whatever the settings say. */
export type RunOverrides = Partial<Pick<DispatchSettings, "cache" | "format" | "clarity" | "protocols">>;

export interface RunPlan {
  task: TaskSpec;
  agent: AgentConfig;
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

export const prefixOf = ({ agent, protocols }: RunPlan): Pick<ChatTurn, "tools" | "system"> => ({
  tools: toolSpecs(agent.tools),
  system: systemText(agent, protocols),
});
