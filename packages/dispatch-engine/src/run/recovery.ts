// A killed runner leaves its agents' edits in their worktrees. They become changes to review, as a cancelled run's do.

import type { Context } from "@lorepin/core-store";
import { agentBranch } from "@lorepin/core-store/internal";
import { withLedger } from "@lorepin/llm/internal";
import { WorktreeManager } from "../isolation/worktree-manager.ts";
import { Leases } from "../queue/leases.ts";
import { taskIdOf } from "../queue/task.ts";

export async function recoverRuns(context: Context): Promise<void> {
  const project = context.project();
  if (project.store.isReadOnly) return;
  await WorktreeManager.cleanUpDeadRunners(project, context.warn, async (worktrees, runner) => {
    const leases = Leases.upToDate(project);
    for (const run of leases.unreviewedOf(runner)) {
      withLedger(context.env, (it) => it.abandon(run.id));
      const branch = agentBranch(run.id);
      const { title } = leases.queue.find(taskIdOf(run.id));
      // A run that was killed during its check has its commit already.
      const worktree = run.changes ? undefined : await worktrees.reopen(runner, run.id);
      const work = worktree ? await worktrees.commit(worktree, title, branch) : run;
      if (work.changes) await worktrees.setBranch(branch, work.changes.commit);
      if (work.changes || worktree) leases.addRecoveredWork(run.id, work);
    }
  });
}
