// Where one attempt works: the checkout, or a worktree from its making to its removal.
import { explain } from "@lorepin/core-store";
import { commitChanges } from "../isolation/changes.ts";
import { findDependencies } from "../isolation/dependencies.ts";
import { policyFor } from "../isolation/policy.ts";
import { type Command, type Ran, type Shell, shellFor } from "../isolation/shell.ts";
import type { Site } from "../isolation/site.ts";
import { disarm, type Workspace } from "../isolation/workspace.ts";
import type { Workplace } from "../tools/tool.ts";
import type { Engine } from "./engine.ts";
import { type Changes, type Report, Stop } from "./report.ts";

export interface Ground {
  /** The run's id. */
  id: string;
  /** The commit that its worktree starts from. Without one it works in the checkout. */
  base: string | null;
  /** Without one its changes are not kept. */
  branch: string | null;
}

export class Desk {
  readonly #engine: Engine;
  readonly #site: Site;
  readonly #ground: Ground;
  #workspace: Workspace | undefined;
  #changes: Changes | null = null;

  constructor(engine: Engine, site: Site, ground: Ground) {
    this.#engine = engine;
    this.#site = site;
    this.#ground = ground;
  }

  async open(hasShell: boolean): Promise<Omit<Workplace, "signal" | "log">> {
    const [engine, { id, base, branch }] = [this.#engine, this.#ground];
    const { location, env, git } = engine.project;
    const own = base ? await this.#site.enter(id, { base, branch }) : undefined;
    this.#workspace = own;
    return {
      root: own?.root ?? location.root,
      isOwn: own !== undefined,
      git: own?.git ?? git,
      dependencies: own?.dependencies ?? (await findDependencies(git, location.root)),
      shell: own && hasShell ? await this.#shellIn(own) : undefined,
      lookUp(tool, input) {
        const isInOwn = own && tool === "search";
        if (isInOwn && hasShell) disarm(own.root);
        const where = isInOwn ? { cwd: own.root, env: own.env } : { cwd: location.root, env };
        return engine.inTurn(() => engine.services.lookUp(tool, input, where));
      },
    };
  }

  /** What does not go into the commit is kept in a folder, since it was paid for too. */
  async commit(title: string, report: Report): Promise<void> {
    const [workspace, { branch }] = [this.#workspace, this.#ground];
    if (!workspace) return;
    const fault = await commitChanges(workspace, title, branch).then(
      (result) => void Object.assign(report, result),
      explain,
    );
    this.#changes = report.changes;
    if (!fault && report.leftOut.length === 0) return;
    if (branch) report.keptIn = this.#site.rescue(workspace);
    if (!report.changes)
      throw new Stop("failed", `None of its work could be committed. ${fault ?? ""}`.trim());
  }

  /** In a fresh worktree, so that the verdict is on the diff and on nothing else that the agent left. */
  async check(command: Command): Promise<Ran> {
    const name = `${this.#ground.id}-check`;
    try {
      const fresh = await this.#site.enter(name, {
        base: this.#ground.base ?? "HEAD",
        content: this.#changes?.commit,
      });
      return await (await this.#shellIn(fresh))(command);
    } finally {
      await this.#site.leave(name);
    }
  }

  async close(): Promise<void> {
    const [{ id, base, branch }, commit] = [this.#ground, this.#changes?.commit];
    if (base) await this.#site.leave(id, branch && commit ? { branch, commit } : undefined);
  }

  async #shellIn(workspace: Workspace): Promise<Shell> {
    const { location, env } = this.#engine.project;
    const fault = await this.#engine.sandboxFault();
    if (fault) return () => Promise.reject(fault);
    return shellFor(policyFor(workspace, location, env, this.#engine.readable), workspace.root, env);
  }
}
