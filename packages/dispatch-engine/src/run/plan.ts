// All that is decided about a run before it starts. A dry run shows it.

import { refusal } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { type ChatTurn, cacheMinimum, modelId } from "@lorepin/llm/internal";
import { estimateTokenCount } from "tokenx";
import { type Agent, canWrite } from "../agents.ts";
import { chooseFormat, type NamedFormat, writeTask } from "../prompt/formats.ts";
import { systemText } from "../prompt/system.ts";
import type { Protocol, Protocols } from "../protocols/registry.ts";
import type { Assignment } from "../queue/task.ts";
import type { DispatchSettings, Format } from "../settings.ts";
import { toolSpecs } from "../tools/toolbox.ts";

/** The optimisations, each of which can be off. */
export interface Switches {
  cache: boolean;
  format: Format;
  clarity: boolean;
  protocols: boolean;
}

export interface Plan {
  task: Assignment;
  agent: Agent;
  format: NamedFormat;
  protocols: Protocol[];
  isCached: boolean;
  isTidied: boolean;
  check: string | null;
  /** An agent that only reads works in the checkout, and so sees what is not committed. */
  needsWorktree: boolean;
  needsSandbox: boolean;
}

/** What is typed for this run comes before what the task names, and that before the config. */
export const switchesFor = (
  task: Assignment,
  dispatch: DispatchSettings,
  typed: Partial<Switches>,
): Switches => ({
  cache: typed.cache ?? dispatch.cache,
  format: typed.format ?? task.format ?? dispatch.format,
  clarity: typed.clarity ?? dispatch.clarity,
  protocols: typed.protocols ?? (task.protocol !== null || dispatch.protocols),
});

export function planRun(task: Assignment, agent: Agent, switches: Switches, protocols: Protocols): Plan {
  const format = chooseFormat(switches.format, task.type);
  const hasBash = agent.tools.includes("bash");
  if (format === "codeact" && !hasBash) {
    throw refusal(
      `The format codeact needs the tool bash, which agent ${oneLine(agent.name)} lacks.`,
      "Choose another format or agent.",
    );
  }
  const check = task.check ?? agent.check;
  return {
    task,
    agent,
    format,
    protocols: switches.protocols ? protocols.forTask(task) : [],
    isCached: switches.cache,
    isTidied: switches.clarity,
    check,
    needsWorktree: canWrite(agent) || check !== null,
    needsSandbox: hasBash || check !== null,
  };
}

export const prefixOf = ({ agent, protocols }: Plan): Pick<ChatTurn, "tools" | "system"> => ({
  tools: toolSpecs(agent.tools),
  system: systemText(agent, protocols),
});

export interface Estimate {
  /** The tools, the system text and the protocols. */
  prefix: number;
  brief: number;
  task: number;
  /** The task in each format. */
  formats: Record<NamedFormat, number>;
  /** The fewest that the model caches, if that is known. */
  cacheMinimum: number | null;
}

/** In tokens, and not by Claude's own tokenizer, which is not public. */
export function estimate(plan: Plan, brief: string): Estimate {
  const { tools, system } = prefixOf(plan);
  const names: NamedFormat[] = ["natural_language", "typed_pseudocode", "dsl", "toon", "codeact"];
  const sizes = names.map((format) => [format, estimateTokenCount(writeTask(plan.task, format))]);
  const formats: Estimate["formats"] = Object.fromEntries(sizes);
  return {
    prefix: estimateTokenCount(JSON.stringify(tools) + system.join("")),
    brief: estimateTokenCount(brief),
    task: formats[plan.format],
    formats,
    cacheMinimum: cacheMinimum(modelId("anthropic", plan.agent.model)),
  };
}
