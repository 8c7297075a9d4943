import {
  type Context,
  defineOperation,
  LorepinError,
  requireLocation,
  usageError,
} from "@lorepin/core-store";
import {
  type ConfigDeclaration,
  catchUp,
  declarationKey,
  grantTrust,
  isInitialized,
  mainCheckout,
  readDeclarations,
  revokeTrust,
  showInvisible,
  type Trust,
  trustOf,
} from "@lorepin/core-store/internal";
import { registerProject } from "@lorepin/project-state/internal";
import * as z from "zod";
import { parseSetup } from "../config/setup.ts";
import { AutomationStates } from "../states.ts";

/** Shows the entries whole and unredacted, since a part that is left out could be the very thing that runs. */
function describe(declarations: ConfigDeclaration[], { changes }: Trust): string {
  return showInvisible(
    [
      `${declarations[0]?.file} would run these:`,
      ...declarations.map(
        (it) => `${JSON.stringify(declarationKey(it))}: ${JSON.stringify(it.value, null, 2)}`,
      ),
      ...(changes.length > 0 ? [`Since you last trusted it: ${changes.join(", ")}.`] : []),
    ].join("\n\n"),
  );
}

const MESSAGES: Record<Trust["state"], string> = {
  empty: "This repository's config has no agent or command, so there is nothing to trust.",
  trusted: "Trusted, until any of it changes.",
  untrusted: "Not trusted: none of it runs.",
  withdrawn: "Not trusted since it changed: none of it runs.",
};

const hasStore = ({ cwd }: Context): boolean => isInitialized(requireLocation(cwd));

/** Automations fire for what happens from now on, so all that has happened must be in the log before trust is given. */
async function markStart(context: Context, declarations: ConfigDeclaration[]): Promise<void> {
  const project = context.project();
  await catchUp(context, "git");
  registerProject(project);
  const states = new AutomationStates(project);
  const ids = declarations.filter(({ section }) => section === "automations").map(({ name }) => name);
  const { root } = mainCheckout(project.location);
  if (root === project.location.root) states.keepOnly(ids);
  else if (ids.length > 0)
    context.warn(`Only the automations of ${root} run. These will, once they are there.`);
  states.markTrust();
}

export const trust = defineOperation({
  name: "trust",
  summary: "Review the agents and commands in the repository's config, and allow them to run",
  effect: "write",
  worksPaused: true,
  input: z.object({
    show: z.boolean().default(false).describe("Only show them"),
    revoke: z.boolean().default(false).describe("Take the trust back"),
  }),
  async run(context, { show, revoke }) {
    if (show && revoke) throw usageError("trust", "Give --show or --revoke, not both.");
    const { cwd, env, ui } = context;
    const location = requireLocation(cwd);
    // Revoke before reading the config, which may be broken.
    if (revoke) {
      revokeTrust(location, env);
      if (hasStore(context)) new AutomationStates(context.project()).keepOnly([]);
    }
    const declarations = revoke
      ? []
      : readDeclarations(location, env).filter(({ scope }) => scope === "project");
    const before = trustOf(location, env, declarations);
    const entries = Object.fromEntries(declarations.map((it) => [declarationKey(it), it.value]));
    const result = (state: Trust["state"]) => ({ state, changes: before.changes, entries });
    if (revoke || before.state === "empty") return result(revoke ? "untrusted" : "empty");
    ui.show(`${describe(declarations, before)}\n`);
    if (show) return result(before.state);
    // An invalid config throws here, before the user is asked.
    parseSetup([...readDeclarations(undefined, env), ...declarations]);
    if (before.state !== "trusted" && !(await ui.confirm("Allow these to run?", false, { isRisky: true })))
      throw new LorepinError("UNTRUSTED", "Nothing was trusted.", {
        hint: "Answer yes, or pass --yes, to allow them.",
      });
    if (hasStore(context)) await markStart(context, declarations);
    grantTrust(location, env, declarations);
    return result("trusted");
  },
  render: ({ state }) => MESSAGES[state],
});
