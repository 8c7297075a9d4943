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
import {
  type CallEnd,
  type CallStart,
  callOwner,
  llmSettings,
  priceSettings,
  withLedger,
} from "@lorepin/llm/internal";
import pLimit from "p-limit";
import { ClosedFiles } from "../isolation/closed-files.ts";
import { resolveRevision } from "../isolation/plumbing.ts";
import { sandboxFault } from "../isolation/shell.ts";
import type { Assignment } from "../queue/task.ts";
import { type DispatchSettings, dispatchSettings } from "../settings.ts";
import { briefForAgent } from "./memory.ts";
import { type Plan, planRun, type Switches } from "./plan.ts";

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
  /** Runs work on the indexes one piece at a time: waiting for their lock would block the process that holds it. */
  readonly inTurn = pLimit(1);
  readonly #owner: ReturnType<typeof callOwner>;
  readonly #said = new Set<string>();
  #sandboxFault: Promise<LorepinError | undefined> | undefined;
  #status: Promise<string> | undefined;

  private constructor(context: Context, config: RunConfig) {
    this.context = context;
    this.project = context.project();
    this.config = config;
    this.prices = new Prices(config.prices);
    this.#owner = callOwner(context);
  }

  static async start(context: Context): Promise<Engine> {
    const { location, env } = context.project();
    return new Engine(context, {
      dispatch: await loadSettings(dispatchSettings, location, env),
      llm: await loadSettings(llmSettings, location, env),
      prices: await loadSettings(priceSettings, location, env),
    });
  }

  plan(task: Assignment, overrides: Switches): Plan {
    return planRun(this.project, task, this.config.dispatch, overrides);
  }

  chat({ agent }: Plan): Chat {
    const { provider, url } = this.config.llm;
    const ownUrl = provider === "anthropic" ? url : undefined;
    return createChat({ model: agent.model, url: ownUrl, env: this.context.env });
  }

  tidier(): Model {
    const { llm, dispatch } = this.config;
    const usual = llm.provider === "ollama" ? llm : undefined;
    const [model, url] = [dispatch.clarityModel ?? usual?.model, dispatch.clarityUrl ?? usual?.url];
    return createModel({ provider: "ollama", model, url, env: this.context.env });
  }

  /**
   * Reserves money in the ledger, and returns a function that ends the call. Returns `undefined` if other calls must
   * first release what they do not use, and throws `OVER_BUDGET` if that would not be enough.
   */
  beginCall(
    { task }: Plan,
    call: Required<Pick<CallStart, "task" | "provider" | "model" | "run">>,
    usd: { atMost: number; daily: number },
  ): ((end: CallEnd) => void) | undefined {
    const { env } = this.context;
    const id = withLedger(env, (it) => it.beginInRun({ ...call, taskType: task.type, ...this.#owner }, usd));
    return id === undefined ? undefined : (end) => withLedger(env, (it) => it.finish(id, end));
  }

  sandboxFault(): Promise<LorepinError | undefined> {
    this.#sandboxFault ??= sandboxFault(this.context.env);
    return this.#sandboxFault;
  }

  /** A task belongs to the branch that it was queued on, wherever the runner is. If that is gone, HEAD will do. */
  async startOf(plan: Plan, branch: string | null): Promise<Start> {
    const { location, git } = this.project;
    const here = await this.project.branch();
    const tip = branch !== here && branch !== null && (await resolveRevision(git, `refs/heads/${branch}`));
    if (tip) return { base: tip, branch, isHere: false };
    const base = plan.needsWorktree ? await headCommit(location, git) : null;
    if (plan.needsWorktree && !base)
      throw refusal("An agent's worktree starts from a commit, and there is none yet.", "Commit first.");
    return { base, branch: here, isHere: true };
  }

  /** Throws if the plan cannot be run, before anything is claimed or spent. */
  async check(plan: Plan): Promise<void> {
    if (plan.obstacle) throw plan.obstacle;
    this.chat(plan);
    const unreadable = new ClosedFiles(this.project).exclusion("");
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
    const pathspecs = [".", ":!.lorepin"];
    this.#status ??= this.project.git([
      "status",
      "--porcelain",
      "--untracked-files=normal",
      "--",
      ...pathspecs,
    ]);
    if (await this.#status)
      this.sayOnce("Agents start from HEAD, and do not see what you have not committed.");
  }

  /** A run can do without, so a failure is only told. */
  brief(otherBranch: string | null = null): Promise<string> {
    return this.inTurn(briefForAgent, this.context, otherBranch).catch((error) => {
      this.sayOnce(`An agent went without the brief: ${explain(error)}`);
      return "";
    });
  }

  /** At once and not with the result, which may be hours away. */
  sayOnce(text: string): void {
    if (!this.#said.has(text)) this.context.ui.aside(text);
    this.#said.add(text);
  }
}
