import * as z from "zod";
import { LorepinError } from "../errors.ts";
import { defineOperation } from "../operation.ts";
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

export const trust = defineOperation({
  name: "trust",
  summary: "Show the agents and commands in the repository's config, and allow them to run",
  effect: "write",
  input: z.object({
    show: z.boolean().default(false).describe("Only show them"),
    revoke: z.boolean().default(false).describe("Take the trust back"),
  }),
  async run({ cwd, env, ui }, { show, revoke }) {
    const location = requireLocation(cwd);
    if (revoke) revokeTrust(location, env);
    const declarations = readDeclarations(location, env).filter(({ scope }) => scope === "project");
    const before = trustOf(location, env, declarations);
    const entries = Object.fromEntries(declarations.map((it) => [entryOf(it), it.value]));
    if (revoke || before.state === "empty") return { ...before, entries };
    ui.show(`${describe(declarations, before)}\n`);
    if (show) return { ...before, entries };
    if (before.state !== "trusted" && !(await ui.confirm("Allow these to run?", false)))
      throw new LorepinError("UNTRUSTED", "Nothing was trusted.", {
        hint: "Answer yes, or pass --yes, to allow them.",
      });
    grantTrust(location, env, declarations);
    return { ...before, state: "trusted" as const, entries };
  },
  render: ({ state }) => ENDINGS[state],
});
