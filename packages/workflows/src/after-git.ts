import type { Operation } from "@lorepin/core-store";
import { trackGit } from "@lorepin/git-tracker";

/** Git's events come in first, so that the log is whole and in order, and a renamed branch has its state. */
export const afterGit = (operation: Operation): Operation => ({
  ...operation,
  async run(context, input) {
    await trackGit(context.project());
    return operation.run(context, input);
  },
});
