// What all runs of one command share.

import {
  type Context,
  explain,
  LorepinError,
  loadSettings,
  type Project,
  refusal,
} from "@lorepin/core-store";
import { headCommit } from "@lorepin/core-store/internal";
import { type Chat, createChat, createModel, type Model, Prices } from "@lorepin/llm";
import { llmSettings, priceSettings, withLedger } from "@lorepin/llm/internal";
import type { Roster } from "../agents.ts";
import { ClosedFiles } from "../isolation/closed-files.ts";
import { sandboxFault } from "../isolation/shell.ts";
import type { DispatchSettings } from "../settings.ts";
import { dispatchSettings } from "../settings.ts";
import { briefForAgent } from "./memory.ts";
import type { Plan } from "./plan.ts";
import { Spending } from "./spending.ts";

export interface Start {
  /** The commit that a worktree is made from. Without one, the agent reads the checkout. */
  base: string | null;
  branch: string | null;
  /** Whether that is what the runner's checkout is on. */
  isHere: boolean;
}

/** The settings that runs go by. */
export interface RunConfig {
  dispatch: DispatchSettings;
  llm: typeof llmSettings.defaults;
  prices: typeof priceSettings.defaults;
}

export class Engine {
  readonly context: Context;
  readonly project: Project;
  readonly config: RunConfig;
  readonly prices: Prices;
  readonly spending: Spending;
  readonly #said = new Set<string>();
  #sandboxFault: Promise<LorepinError | undefined> | undefined;
  #status: Promise<string> | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();

  private constructor(context: Context, config: RunConfig) {
    this.context = context;
    this.project = context.project();
    this.config = config;
    this.prices = new Prices(config.prices);
    this.spending = new Spending(context);
  }

  static async start(context: Context): Promise<Engine> {
    const { location, env } = context.project();
    return new Engine(context, {
      dispatch: await loadSettings(dispatchSettings, location, env),
      llm: await loadSettings(llmSettings, location, env),
      prices: await loadSettings(priceSettings, location, env),
    });
  }

  /** With the rules as they are now. */
  closedFiles(): ClosedFiles {
    return new ClosedFiles(this.project);
  }

  chat({ agent }: Plan): Chat {
    const { provider, url } = this.config.llm;
    return createChat({
      model: agent.model,
      url: provider === "anthropic" ? url : undefined,
      env: this.context.env,
    });
  }

  tidier(): Model {
    const { llm, dispatch } = this.config;
    const usual = llm.provider === "ollama" ? llm : undefined;
    const [model, url] = [dispatch.clarityModel ?? usual?.model, dispatch.clarityUrl ?? usual?.url];
    return createModel({ provider: "ollama", model, url, env: this.context.env });
  }

  sandboxFault(): Promise<LorepinError | undefined> {
    this.#sandboxFault ??= sandboxFault(this.context.env);
    return this.#sandboxFault;
  }

  /** A task belongs to the branch that it was queued on, wherever the runner is. If that is gone, HEAD will do. */
  async startOf(plan: Plan, branch: string | null): Promise<Start> {
    const { location, git } = this.project;
    const here = await this.project.branch();
    const tip =
      branch !== here &&
      branch !== null &&
      (await git(["rev-parse", "--quiet", "--verify", `refs/heads/${branch}`], { accept: [1] })).trim();
    if (tip) return { base: tip, branch, isHere: false };
    const base = plan.needsWorktree ? await headCommit(location, git) : null;
    if (plan.needsWorktree && !base)
      throw refusal("An agent's worktree starts from a commit, and there is none yet.", "Commit first.");
    return { base, branch: here, isHere: true };
  }

  /** Throws if the plan cannot be run, before anything is claimed or spent. */
  async check(plan: Plan, roster: Roster): Promise<void> {
    const obstacle = roster.obstacle(plan.agent);
    if (obstacle) throw obstacle;
    this.chat(plan);
    const unreadable = this.closedFiles().exclusion("");
    if (unreadable?.isUnreadable)
      throw refusal(`Every file ${unreadable.reason}.`, "Fix that file, then run the task.");
    const { dailyUsd } = this.config.dispatch;
    if (withLedger(this.context.env, (it) => it.usdToday()) >= dailyUsd)
      throw new LorepinError("OVER_BUDGET", `The daily budget of $${dailyUsd} is used up.`, {
        hint: "Wait for tomorrow, or raise dispatch.dailyUsd.",
      });
    const fault = plan.needsSandbox ? await this.sandboxFault() : undefined;
    if (fault && plan.check) throw fault;
    if (fault) this.sayOnce(`The tool bash is refused. ${explain(fault)}`);
    if (plan.agent.ignored.length > 0)
      this.sayOnce(`Unknown, and ignored in an agent's config: ${plan.agent.ignored.join(", ")}.`);
  }

  async warnIfUncommitted(): Promise<void> {
    this.#status ??= this.project.git([
      "status",
      "--porcelain",
      "--untracked-files=normal",
      "--",
      ".",
      ":!.lorepin",
    ]);
    if (await this.#status)
      this.sayOnce("Agents start from HEAD, and do not see what you have not committed.");
  }

  /** A run can do without, so a failure is only told. */
  brief(otherBranch: string | null = null): Promise<string> {
    return this.inTurn(() => briefForAgent(this.context, otherBranch)).catch((error) => {
      this.sayOnce(`An agent went without the brief: ${explain(error)}`);
      return "";
    });
  }

  /** For work on the indexes, whose waits for a lock would block the very process that holds it. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastTurn.then(work);
    this.#lastTurn = Promise.allSettled([result]);
    return result;
  }

  /** At once and not with the result, which may be hours away. */
  sayOnce(text: string): void {
    if (!this.#said.has(text)) this.context.ui.aside(text);
    this.#said.add(text);
  }
}
