import * as z from "zod";
import { LorepinError } from "../errors.ts";
import { type Context, defineOperation, type Operation, usageError } from "../operation.ts";
import { requireLocation } from "../project.ts";
import { visible } from "../text.ts";
import {
  type Declaration,
  entryOf,
  grantTrust,
  readDeclarations,
  revokeTrust,
  type Trust,
  trustOf,
} from "../trust.ts";

/** Whole and unredacted: what is left out here could be the very thing that runs. */
function describe(declarations: Declaration[], { changes }: Trust): string {
  return visible(
    [
      `${declarations[0]?.file} would run these:`,
      ...declarations.map((it) => `${JSON.stringify(entryOf(it))}: ${JSON.stringify(it.value, null, 2)}`),
      ...(changes.length > 0 ? [`Since you last trusted it: ${changes.join(", ")}.`] : []),
    ].join("\n\n"),
  );
}

const ENDINGS: Record<Trust["state"], string> = {
  empty: "This repository's config has no agent or command, so there is nothing to trust.",
  trusted: "Trusted, until any of it changes.",
  untrusted: "Not trusted: none of it runs.",
  withdrawn: "Not trusted since it changed: none of it runs.",
};

export interface TrustSteps {
  /** Throws if the config has a mistake, before the user is asked. */
  check(context: Context, declarations: Declaration[]): void;
  /** The last thing before trust is given. */
  prepare(context: Context, declarations: Declaration[]): Promise<void>;
  afterRevoking(context: Context): void;
}

export const trustOperation = (steps: TrustSteps): Operation =>
  defineOperation({
    name: "trust",
    summary: "Show the agents and commands in the repository's config, and allow them to run",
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
      // Before the config is read, which may be broken.
      if (revoke) {
        revokeTrust(location, env);
        steps.afterRevoking(context);
      }
      const declarations = revoke
        ? []
        : readDeclarations(location, env).filter(({ scope }) => scope === "project");
      const before = trustOf(location, env, declarations);
      const entries = Object.fromEntries(declarations.map((it) => [entryOf(it), it.value]));
      const result = (state: Trust["state"]) => ({ state, changes: before.changes, entries });
      if (revoke || before.state === "empty") return result(revoke ? "untrusted" : "empty");
      ui.show(`${describe(declarations, before)}\n`);
      if (show) return result(before.state);
      steps.check(context, declarations);
      if (before.state !== "trusted" && !(await ui.confirm("Allow these to run?", false, { isRisky: true })))
        throw new LorepinError("UNTRUSTED", "Nothing was trusted.", {
          hint: "Answer yes, or pass --yes, to allow them.",
        });
      await steps.prepare(context, declarations);
      grantTrust(location, env, declarations);
      return result("trusted");
    },
    render: ({ state }) => ENDINGS[state],
  });
