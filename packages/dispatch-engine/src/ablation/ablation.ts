// Runs each task under each condition. Only the measurements are stored: no task, event or change is.

import { hash, randomBytes } from "node:crypto";
import { refusal } from "@lorepin/core-store";
import { dollars, headCommit, oneLine } from "@lorepin/core-store/internal";
import { estimateTokenCount } from "tokenx";
import type { WorktreeManager } from "../isolation/worktree-manager.ts";
import type { RunReport } from "../queue/report.ts";
import type { TaskSpec } from "../queue/task.ts";
import { runAttempt } from "../run/attempt.ts";
import type { DispatchEngine } from "../run/engine.ts";
import type { RunOverrides, RunPlan } from "../run/plan.ts";
import { asInterruption } from "../run/stop.ts";
import {
  type AblationCondition,
  AblationJournal,
  type AblationTrial,
  keyOf,
  type TrialSlot,
} from "./journal.ts";
import type { AblationResults } from "./results.ts";
import { breakEven, summarize } from "./statistics.ts";

const ALL_ON: RunOverrides = { cache: true, format: "auto", clarity: true, protocols: true };

/** Turns off the optimisations of a full plan that are not part of the condition. */
function planUnder(condition: AblationCondition, full: RunPlan): RunPlan {
  const isOn = (name: AblationCondition): boolean => condition === name || condition === "all";
  return {
    ...full,
    isCached: isOn("cache"),
    format: isOn("format") ? full.format : "natural_language",
    isTidied: isOn("clarity"),
    protocols: isOn("protocols") ? full.protocols : [],
  };
}

function trialOf(slot: TrialSlot, plan: RunPlan, report: RunReport): AblationTrial {
  const { outcome, turns, tokens, costUsd, phases, clarity, check } = report;
  const effects: Partial<Record<AblationCondition, unknown>> = {
    cache: tokens.cacheRead + tokens.cacheWrite,
    format: plan.format !== "natural_language",
    clarity: clarity?.text,
    protocols: plan.protocols.length,
  };
  return {
    ...slot,
    outcome: outcome ?? "failed",
    passed: plan.check === null ? null : check?.passed === true,
    turns,
    tokens,
    costUsd,
    latencyMs: (phases.clarity ?? 0) + (phases.model ?? 0) + (phases.tools ?? 0),
    active: (Object.keys(effects) as AblationCondition[]).filter((name) => effects[name]),
  };
}

export class Ablation {
  readonly journal: AblationJournal;
  readonly #engine: DispatchEngine;
  readonly #conditions: AblationCondition[];
  readonly #rounds: number;
  /** Each task's plan with every optimisation on. */
  readonly #fullPlans: RunPlan[];

  constructor(engine: DispatchEngine, tasks: TaskSpec[], conditions: AblationCondition[], rounds: number) {
    this.#engine = engine;
    this.#conditions = conditions;
    this.#rounds = rounds;
    this.#fullPlans = tasks.map((task) => engine.plan(task, ALL_ON));
    // With other tasks, agents or protocols it is another ablation.
    const subject = this.#fullPlans.map((it) => [it.task, it.agent, it.protocols.map(({ id }) => id)]);
    const id = hash("sha256", JSON.stringify(subject)).slice(0, 12);
    this.journal = new AblationJournal(engine.project.store, id);
  }

  /** The trials still to run. A task's conditions run back to back, in a rotating order so that none always goes first. */
  remaining(): TrialSlot[] {
    const conditions = this.#conditions;
    const taskCount = this.#fullPlans.length;
    const done = new Set(this.journal.trials().map(keyOf));
    const slots = Array.from({ length: this.#rounds * taskCount }, (_, index) => {
      const first = index % conditions.length;
      const rotated = [...conditions.slice(first), ...conditions.slice(0, first)];
      const [round, task] = [Math.floor(index / taskCount), index % taskCount];
      return rotated.map((condition) => ({ condition, task, round }));
    });
    return slots.flat().filter((slot) => !done.has(keyOf(slot)));
  }

  /** Throws if any task cannot be run. */
  async check(): Promise<void> {
    for (const plan of this.#fullPlans) {
      if (plan.runner !== "api")
        throw refusal(
          `Agent ${oneLine(plan.agent.name)} runs with ${plan.runner}, whose prompt and cache an ablation cannot control.`,
          'Choose an agent whose runner is "api".',
        );
      await this.#engine.requireRunnable(plan);
      await this.#engine.startOf(plan, null);
    }
  }

  /** Runs the remaining trials. Returns why it stopped early, if it did. */
  async run(worktrees: WorktreeManager, budget: number, stop: AbortSignal): Promise<string | null> {
    const { location, git } = this.#engine.project;
    const slots = this.remaining();
    const head = await headCommit(location, git);
    const { base, brief, startedAt } = this.journal.begin(head, await this.#engine.brief());
    const signal = asInterruption(stop, "It was told to stop.");
    for (const [index, slot] of slots.entries()) {
      if (stop.aborted) return "It was told to stop. The same command resumes from here.";
      const plan = planUnder(slot.condition, this.#fullPlans[slot.task] as RunPlan);
      const left = budget - this.journal.spentUsd();
      this.#engine.context.ui.step(
        `${index + 1} of ${slots.length}: ${slot.condition}, ${oneLine(plan.task.title)}`,
      );
      const nonce = randomBytes(4).toString("hex");
      const { report, stop: ending } = await runAttempt(this.#engine, worktrees, {
        id: `ablation-${this.journal.id}-${keyOf(slot)}-${nonce}`,
        purpose: "ablation",
        plan,
        base: plan.needsWorktree ? base : null,
        branch: null,
        usd: Math.max(0, Math.min(left, plan.agent.limits.usd)),
        // A condition's trials share a prefix, as a queue's tasks do. Nothing else may be found in the cache.
        marks: {
          system: `Series ${hash("sha256", startedAt + slot.condition).slice(0, 8)}.`,
          message: `Trial ${nonce}.`,
        },
        signal,
        brief: async () => brief ?? "",
        log: () => undefined,
        onCharge: (usd) => this.journal.charge(usd),
      });
      if (ending?.kind === "money" && left < plan.agent.limits.usd)
        return `The budget of ${dollars(budget)} covers no more. With a higher --budget it resumes from here.`;
      // These endings say nothing about a condition, so the trial is not recorded and will be run again.
      if (ending?.kind === "outage" || report.outcome === "interrupted" || report.turns === 0)
        return `${report.reason} The same command resumes from here.`;
      if (report.clarity?.outcome === "skipped")
        this.#engine.notifyOnce(`The clarity pass was skipped: ${report.clarity.reason}`);
      this.journal.add(trialOf(slot, plan, report));
    }
    return null;
  }

  results(stopped: string | null): AblationResults {
    const trials = this.journal.trials().filter(({ condition }) => this.#conditions.includes(condition));
    const writingUsd = this.#protocolWritingUsd();
    return {
      id: this.journal.id,
      tasks: this.#fullPlans.map(({ task }) => task.title),
      left: this.remaining().length,
      stopped,
      spentUsd: this.journal.spentUsd(),
      conditions: this.#conditions.map((condition) => summarize(condition, trials)),
      breakEven: writingUsd === null ? null : breakEven(trials, writingUsd),
      trials,
    };
  }

  /** Estimates what it would cost to have the model write the protocols that the tasks use. */
  #protocolWritingUsd(): number | null {
    const texts = new Set(this.#fullPlans.flatMap(({ protocols }) => protocols.map(({ text }) => text)));
    const id = this.#fullPlans.find(({ protocols }) => protocols.length > 0)?.agent.model ?? "";
    const output = estimateTokenCount([...texts].join("\n"));
    return this.#engine.prices.ofShortPrompts({ provider: "anthropic", id }, { input: 0, output });
  }
}
