import type { Exclusions, Project } from "@lorepin/core-store";
import {
  type Cue,
  type CueRecipient,
  type CueSource,
  InjectionLog,
  type PlannedUse,
} from "@lorepin/session-memory/internal";
import { activeRules } from "./store.ts";
import { renderRule, withholdIfExcluded } from "./wording.ts";

const MAX_RULES = 3;
const keyOf = ({ id }: { id: string }): string => `rule ${id} on use`;

/** Returns the rules that name a file or a command. The keys are the same before and after a tool, so each is told once. */
export async function ruleCuesForUse(
  { store, location: { root } }: Project,
  recipient: CueRecipient,
  use: PlannedUse,
  loadExclusions: () => Promise<Exclusions | undefined>,
): Promise<Cue[]> {
  const rules = activeRules(store).filter(
    ({ triggers: { paths, descriptions, commands } }) =>
      paths.length + descriptions.length + ("command" in use ? commands.length : 0) > 0,
  );
  if (rules.length === 0) return [];
  const matches = (await import("./matching.ts")).matcherFor(use, root);
  const named = rules.filter(({ triggers }) => matches(triggers));
  if (named.length === 0) return [];
  const untold = new InjectionLog(store).undeliveredKeys(recipient, named.map(keyOf));
  const shown = named.filter((rule) => untold.has(keyOf(rule))).slice(0, MAX_RULES);
  const exclusions = shown.length > 0 ? await loadExclusions() : undefined;
  return shown.map((rule) => ({
    reason: "rule",
    subject: `${rule.id}, at a ${"command" in use ? "command" : "file"}`,
    keys: [keyOf(rule)],
    text: `Follow the user's standing rule here: ${renderRule(withholdIfExcluded(rule, root, exclusions))}`,
  }));
}

export const ruleCuesBeforeTool: CueSource<{ use: PlannedUse }> = ({ project, session, agent, use }) =>
  ruleCuesForUse(project, { session, agent }, use, async () => project.exclusions);
