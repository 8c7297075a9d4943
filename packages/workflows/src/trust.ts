import { parseSetup, States } from "@lorepin/automations";
import {
  type Context,
  isInitialized,
  mainCheckout,
  registerProject,
  requireLocation,
} from "@lorepin/core-store";
import { trustOperation } from "@lorepin/core-store/operations/trust";
import { readDeclarations } from "@lorepin/core-store/trust";
import { trackGit } from "@lorepin/git-tracker";

const hasStore = ({ cwd }: Context): boolean => isInitialized(requireLocation(cwd));

export const trust = trustOperation({
  check: ({ env }, declarations) => void parseSetup([...readDeclarations(undefined, env), ...declarations]),
  /** Automations fire for what happens from now on, so all that has happened must be in the log first. */
  async prepare(context, declarations) {
    if (!hasStore(context)) return;
    const project = context.project();
    await trackGit(project);
    registerProject(project);
    const states = new States(project);
    const ids = declarations.filter(({ section }) => section === "automations").map(({ name }) => name);
    const { root } = mainCheckout(project.location);
    if (root === project.location.root) states.keepOnly(ids);
    else if (ids.length > 0)
      context.warn(`Only the automations of ${root} run. These will, once they are there.`);
    states.mark();
  },
  afterRevoking(context) {
    if (hasStore(context)) new States(context.project()).keepOnly([]);
  },
});
