// A killed runner leaves its agents' edits in their worktrees. They become changes to review, as a cancelled run's do.

import type { Project } from "@lorepin/core-store";
import { agentBranch } from "@lorepin/core-store/internal";
import { Site } from "../isolation/site.ts";
import { Leases } from "../queue/leases.ts";

export async function recoverRuns(project: Project, warn: (text: string) => void): Promise<void> {
  if (project.store.isReadOnly) return;
  await Site.retireDead(project, warn, async (site, runner) => {
    const leases = Leases.upToDate(project);
    for (const run of leases.unreviewedOf(runner)) {
      const branch = agentBranch(run.id);
      const { title } = leases.queue.find(run.id.replace(/-\d+$/, ""));
      // A run that was killed during its check has its commit already.
      const workspace = run.changes ? undefined : await site.reopen(runner, run.id);
      const work = workspace ? await site.commit(workspace, title, branch) : run;
      if (work.changes) await site.setBranch(branch, work.changes.commit);
      if (work.changes || workspace) leases.keep(run.id, work);
    }
  });
}
