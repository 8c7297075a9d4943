// Runs each task under each condition. Nothing is queued, logged or kept but the figures.

import { hash, randomBytes } from "node:crypto";
import { dollars, headCommit, oneLine } from "@lorepin/core-store/internal";
import type { Prices } from "@lorepin/llm";
import { Roster } from "../agents.ts";
import type { Site } from "../isolation/site.ts";
import { type Protocol, Protocols } from "../protocols/registry.ts";
import type { Assignment } from "../queue/task.ts";
import { attempt } from "../run/attempt.ts";
import type { Engine } from "../run/engine.ts";
import { type Plan, planRun } from "../run/plan.ts";
import { type Report, Stop } from "../run/report.ts";
import { type Condition, switchesIn } from "./conditions.ts";
import { Journal, keyOf, type Slot, type Trial } from "./journal.ts";

function trialOf(slot: Slot, plan: Plan, report: Report): Trial {
  const { outcome, turns, tokens, costUsd, phases, clarity, check } = report;
  const effects: Partial<Record<Condition, unknown>> = {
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
    active: (Object.keys(effects) as Condition[]).filter((name) => effects[name]),
  };
}

export class Experiment {
  readonly journal: Journal;
  readonly tasks: Assignment[];
  readonly #engine: Engine;
  readonly #roster: Roster;
  /** For each task, with every optimisation on. */
  readonly #fullPlans: Plan[];

  constructor(engine: Engine, tasks: Assignment[]) {
    const { store, location, env } = engine.project;
    this.#engine = engine;
    this.#roster = new Roster(location, env);
    this.tasks = tasks;
    this.#fullPlans = tasks.map((task) =>
      planRun(task, this.#roster.get(task.agent), switchesIn("all"), new Protocols(store)),
    );
    // With other tasks, agents or protocols it is another experiment.
    const subject = this.#fullPlans.map(({ task, agent, protocols }) => [
      task,
      agent,
      protocols.map(({ id }) => id),
    ]);
    this.journal = new Journal(store, hash("sha256", JSON.stringify(subject)).slice(0, 12));
  }

  /** Those that join any of its prompts. */
  get prices(): Prices {
    return this.#engine.prices;
  }

  get protocols(): Protocol[] {
    return [
      ...new Map(this.#fullPlans.flatMap(({ protocols }) => protocols.map((it) => [it.id, it]))).values(),
    ];
  }

  get model(): string {
    return this.#fullPlans.find(({ protocols }) => protocols.length > 0)?.agent.model ?? "";
  }

  /** All conditions of one task are run side by side in time, and in a turning order, so that none always goes first. */
  slots(conditions: Condition[], rounds: number): Slot[] {
    return Array.from({ length: rounds * this.tasks.length }, (_, index) => {
      const [round, task, first] = [
        Math.floor(index / this.tasks.length),
        index % this.tasks.length,
        index % conditions.length,
      ];
      return [...conditions.slice(first), ...conditions.slice(0, first)].map((condition) => ({
        condition,
        task,
        round,
      }));
    }).flat();
  }

  async check(): Promise<void> {
    for (const plan of this.#fullPlans) {
      await this.#engine.check(plan, this.#roster);
      await this.#engine.startOf(plan, null);
    }
  }

  /** Gives why it stopped early, if it did. */
  async run(site: Site, slots: Slot[], budget: number, stop: AbortSignal): Promise<string | null> {
    const { base, brief, startedAt } = this.journal.begin(
      await headCommit(this.#engine.project.location, this.#engine.project.git),
      await this.#engine.brief(),
    );
    const interrupted = new AbortController();
    stop.addEventListener("abort", () => interrupted.abort(new Stop("interrupted", "It was told to stop.")));
    for (const [index, slot] of slots.entries()) {
      if (stop.aborted) return "It was told to stop. The same command goes on from here.";
      const plan = this.#planFor(slot);
      const left = budget - (this.journal.setting()?.spentUsd ?? 0);
      this.#engine.context.ui.step(
        `${index + 1} of ${slots.length}: ${slot.condition}, ${oneLine(plan.task.title)}`,
      );
      const nonce = randomBytes(4).toString("hex");
      const { report, stop: ending } = await attempt(this.#engine, site, {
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
        signal: interrupted.signal,
        brief: async () => brief ?? "",
        record: () => undefined,
        log: () => undefined,
        onCharge: (usd) => this.journal.charge(usd),
      });
      if (ending?.kind === "money" && left < plan.agent.limits.usd)
        return `The budget of ${dollars(budget)} covers no more. With a higher --budget it goes on from here.`;
      // These say nothing of a condition, so the trial is run again.
      if (ending?.kind === "outage" || report.outcome === "interrupted" || report.turns === 0)
        return `${report.reason} The same command goes on from here.`;
      if (report.clarity?.outcome === "skipped")
        this.#engine.sayOnce(`The clarity pass was skipped: ${report.clarity.reason}`);
      this.journal.add(trialOf(slot, plan, report));
    }
    return null;
  }

  #planFor({ task, condition }: Slot): Plan {
    const [full, switches] = [this.#fullPlans[task] as Plan, switchesIn(condition)];
    const plan = planRun(full.task, full.agent, switches, new Protocols(this.#engine.project.store));
    return { ...plan, protocols: switches.protocols ? full.protocols : [] };
  }
}
