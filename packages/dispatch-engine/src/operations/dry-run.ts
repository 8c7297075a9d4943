// What `dispatch run --dry-run` shows. It claims nothing and calls no model.

import { explain } from "@lorepin/core-store";
import { clipMiddle, formatCount, nameBranch, oneLine, shortSha } from "@lorepin/core-store/internal";
import { modelId } from "@lorepin/llm/internal";
import type { Agent } from "../agents.ts";
import { writeTask } from "../prompt/formats.ts";
import type { Task } from "../queue/task.ts";
import type { Engine, Start } from "../run/engine.ts";
import { type Estimate, estimate, type Plan, type Switches } from "../run/plan.ts";
import { planTask } from "../run/runner.ts";
import { limitsLine, row, shortId, taskLine } from "./render.ts";

interface Shown extends Pick<Plan, "format" | "check" | "isCached" | "isTidied"> {
  start: Start;
  model: string;
  tools: Agent["tools"];
  limits: Agent["limits"];
  protocols: string[];
  tokens: Estimate;
  /** The task as the model would get it, before any clarity pass. */
  text: string;
}

export type Rehearsal = Task & {
  plan: Shown | null;
  /** Why it would stay queued. */
  obstacle: string | null;
};

export async function rehearse(
  engine: Engine,
  task: Task,
  typed: Partial<Switches>,
  brief: string,
): Promise<Rehearsal> {
  let shown: Shown | null = null;
  try {
    const { plan, roster } = planTask(engine, task, typed);
    const { agent, protocols, format, check, isCached, isTidied } = plan;
    shown = {
      format,
      check,
      isCached,
      isTidied,
      start: await engine.startOf(plan, task.branch),
      model: modelId("anthropic", agent.model),
      tools: agent.tools,
      limits: agent.limits,
      protocols: protocols.map(({ id }) => id),
      tokens: estimate(plan, brief),
      text: writeTask(task, plan.format),
    };
    await engine.check(plan, roster);
    return { ...task, plan: shown, obstacle: null };
  } catch (error) {
    return { ...task, plan: shown, obstacle: explain(error) };
  }
}

function cacheLine({ isCached, model, tokens: { prefix, cacheMinimum } }: Shown): string {
  if (!isCached) return "Off.";
  if (cacheMinimum === null)
    return `On. The least that ${model} caches is not known; the result will say what it did.`;
  return prefix >= cacheMinimum
    ? `On. The prefix is over the ${formatCount(cacheMinimum)} tokens that ${model} needs.`
    : `The prefix is under the ${formatCount(cacheMinimum)} tokens that ${model} needs. Only a longer conversation is cached.`;
}

function formatLine({ format, tokens: { formats } }: Shown): string {
  const difference = (size: number): string =>
    `${size >= formats.natural_language ? "+" : ""}${formatCount(size - formats.natural_language)}`;
  const others = Object.entries(formats).filter(([name]) => name !== "natural_language");
  return `${format}\nTokens against natural_language: ${others.map(([name, size]) => `${name} ${difference(size)}`).join(", ")}`;
}

function planRows(plan: Shown): string[] {
  const { model, tools, limits, tokens, protocols, start } = plan;
  return [
    ...row("Model", limitsLine(model, limits)),
    ...row("Tools", tools.join(", ") || "None"),
    ...row(
      "Works in",
      start.base
        ? `A worktree of its own, from ${shortSha(start.base)} on ${nameBranch(start.branch)}`
        : "Your checkout, which it only reads",
    ),
    ...row("Check", plan.check && oneLine(plan.check)),
    ...row("Protocols", protocols.map(shortId).join(", ")),
    ...row("Clarity", plan.isTidied && "A local model would tidy the body first."),
    ...row("Format", formatLine(plan)),
    ...row(
      "Tokens",
      `Estimated: prefix ${formatCount(tokens.prefix)}, brief ${formatCount(tokens.brief)}, task ${formatCount(tokens.task)}`,
    ),
    ...row("Cache", cacheLine(plan)),
    ...row("Task", clipMiddle(plan.text, 1500)),
  ];
}

export const renderRehearsal = ({ plan, obstacle, ...task }: Rehearsal): string =>
  [taskLine(task), ...(plan ? planRows(plan) : []), ...row("Blocked", obstacle)].join("\n");
