// The settings, services and caches that all runs of one command share.

import {
  type Context,
  explain,
  isLorepinError,
  LorepinError,
  loadSettings,
  type Project,
  refusal,
} from "@lorepin/core-store";
import { headCommit, oneLine } from "@lorepin/core-store/internal";
import { type Chat, createChat, createModel, type Model, Prices } from "@lorepin/llm";
import { callOwner, llmSettings, priceSettings, withLedger } from "@lorepin/llm/internal";
import pLimit from "p-limit";
import { canWrite, Roster } from "../agents.ts";
import type { ConnectedClient } from "../clients/client.ts";
import { connectClient } from "../clients/connect.ts";
import { ClosedFiles } from "../isolation/closed-files.ts";
import { resolveRevision } from "../isolation/plumbing.ts";
import { sandboxError } from "../isolation/shell.ts";
import { chooseFormat } from "../prompt/formats.ts";
import { Protocols } from "../protocols/registry.ts";
import type { TaskSpec } from "../queue/task.ts";
import { type ClientName, type DispatchSettings, dispatchSettings, type RunnerName } from "../settings.ts";
import { briefForAgent } from "./memory.ts";
import type { RunOverrides, RunPlan } from "./plan.ts";

const NO_KEY_HINT =
  "Set it to a key for the Anthropic API, or use your subscription with `lorepin config set dispatch.runner claude-code` (or `codex`).";

export interface StartPoint {
  /** The commit that a worktree is made from. Without one, the agent reads the checkout. */
  base: string | null;
  branch: string | null;
  /** Whether the runner's checkout is on that branch. */
  isHere: boolean;
}

interface RunConfig {
  dispatch: DispatchSettings;
  llm: typeof llmSettings.defaults;
  prices: typeof priceSettings.defaults;
}

export class DispatchEngine {
  readonly context: Context;
  readonly project: Project;
  readonly config: RunConfig;
  readonly prices: Prices;
  /** Runs work on the indexes one piece at a time: waiting for their lock would block the process that holds it. */
  readonly withIndexes = pLimit(1);
  /** The project under which the ledger records calls. */
  readonly owner: ReturnType<typeof callOwner>;
  /** The runner of the agents that name none. */
  defaultRunner: RunnerName;
  readonly #clients = new Map<ClientName, Promise<ConnectedClient>>();
  readonly #said = new Set<string>();
  #sandboxError: Promise<LorepinError | undefined> | undefined;
  #status: Promise<string> | undefined;

  private constructor(context: Context, config: RunConfig) {
    this.context = context;
    this.project = context.project();
    this.config = config;
    this.prices = new Prices(config.prices);
    this.defaultRunner = config.dispatch.runner;
    this.owner = callOwner(context);
  }

  static async start(context: Context): Promise<DispatchEngine> {
    const { location, env } = context.project();
    return new DispatchEngine(context, {
      dispatch: await loadSettings(dispatchSettings, location, env),
      llm: await loadSettings(llmSettings, location, env),
      prices: await loadSettings(priceSettings, location, env),
    });
  }

  /** Reads the agents' config anew, since a pull may have changed it. Overrides come first, then the task, then the settings. */
  plan(task: TaskSpec, overrides: RunOverrides): RunPlan {
    const { location, env, store } = this.project;
    const settings = this.config.dispatch;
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
    const runner = overrides.runner ?? agent.runner ?? this.defaultRunner;
    return {
      task,
      agent,
      runner,
      obstacle: roster.obstacle(agent),
      format,
      protocols: hasProtocols ? new Protocols(store).forTask(task) : [],
      isCached: overrides.cache ?? settings.cache,
      isTidied: overrides.clarity ?? settings.clarity,
      check,
      needsWorktree: runner !== "api" || canWrite(agent) || check !== null,
      needsSandbox: (hasBash && runner === "api") || check !== null,
    };
  }

  chat({ agent }: RunPlan): Chat {
    const { provider, url } = this.config.llm;
    const ownUrl = provider === "anthropic" ? url : undefined;
    try {
      return createChat({ model: agent.model, url: ownUrl, env: this.context.env });
    } catch (error) {
      if (!isLorepinError(error, "MODEL_FAILED")) throw error;
      throw new LorepinError("MODEL_FAILED", error.message, {
        hint: agent.runner ? error.hint : NO_KEY_HINT,
      });
    }
  }

  /** Rejects if the client is missing, too old or not signed in. */
  client(name: ClientName): Promise<ConnectedClient> {
    const client = this.#clients.get(name) ?? connectClient(name, this.context.env, this.config.llm);
    this.#clients.set(name, client);
    return client;
  }

  /** Returns `undefined` for a plan that Lorepin's own loop runs. */
  async clientOf({ runner }: RunPlan): Promise<ConnectedClient | undefined> {
    return runner === "api" ? undefined : this.client(runner);
  }

  clarityModel(): Model {
    const { llm, dispatch } = this.config;
    const usual = llm.provider === "ollama" ? llm : undefined;
    const [model, url] = [dispatch.clarityModel ?? usual?.model, dispatch.clarityUrl ?? usual?.url];
    return createModel({ provider: "ollama", model, url, env: this.context.env });
  }

  sandboxError(): Promise<LorepinError | undefined> {
    this.#sandboxError ??= sandboxError(this.context.env);
    return this.#sandboxError;
  }

  /** A task starts from the branch that it was queued on, wherever the runner is. If that branch is gone, it starts from HEAD. */
  async startOf(plan: RunPlan, branch: string | null): Promise<StartPoint> {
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
  async requireRunnable(plan: RunPlan): Promise<void> {
    if (plan.obstacle) throw plan.obstacle;
    const client = await this.clientOf(plan);
    if (client) await client.requireSandbox(plan.agent);
    else this.chat(plan);
    const unreadable = new ClosedFiles(this.project).exclusion("");
    if (unreadable?.isUnreadable)
      throw refusal(`Every file ${unreadable.reason}.`, "Fix that file, then run the task.");
    const { dailyUsd } = this.config.dispatch;
    if (withLedger(this.context.env, (it) => it.usdToday()) >= dailyUsd)
      throw new LorepinError("OVER_BUDGET", `The daily budget of $${dailyUsd} is used up.`, {
        hint: "Wait for tomorrow, or raise dispatch.dailyUsd.",
      });
    const error = plan.needsSandbox ? await this.sandboxError() : undefined;
    if (error && plan.check) throw error;
    if (error) this.notifyOnce(`The tool bash is refused. ${explain(error)}`);
    if (plan.agent.ignored.length > 0)
      this.notifyOnce(`Unknown, and ignored in an agent's config: ${plan.agent.ignored.join(", ")}.`);
  }

  async warnIfUncommitted(): Promise<void> {
    const args = ["status", "--porcelain", "--untracked-files=normal", "--", ".", ":!.lorepin"];
    this.#status ??= this.project.git(args);
    if (await this.#status)
      this.notifyOnce("Agents start from HEAD, and do not see what you have not committed.");
  }

  /** A run can do without the brief, so a failure is only reported. */
  brief(otherBranch: string | null = null): Promise<string> {
    return this.withIndexes(briefForAgent, this.context, otherBranch).catch((error) => {
      this.notifyOnce(`An agent went without the brief: ${explain(error)}`);
      return "";
    });
  }

  /** Shows a notice at once, since the result may be hours away. */
  notifyOnce(text: string): void {
    if (!this.#said.has(text)) this.context.ui.aside(text);
    this.#said.add(text);
  }
}
