import { type CueSource, InjectionLog, type PlannedUse } from "@lorepin/session-memory/internal";
import { activeRules } from "./store.ts";
import { renderRule, withholdIfExcluded } from "./wording.ts";

const MAX_RULES = 3;
const keyOf = ({ id }: { id: string }): string => `rule ${id} on use`;

/** Returns the rules that name a file or a command. The keys are the same before and after a tool, so each is told once. */
export const ruleCuesBeforeTool: CueSource<{ use: PlannedUse }> = async ({
  project,
  session,
  agent,
  use,
}) => {
  const {
    store,
    location: { root },
    exclusions,
  } = project;
  const rules = activeRules(store).filter(
    ({ triggers: { paths, descriptions, commands } }) =>
      paths.length + descriptions.length + ("command" in use ? commands.length : 0) > 0,
  );
  if (rules.length === 0) return [];
  const matches = (await import("./matching.ts")).matcherFor(use, root);
  const named = rules.filter(({ triggers }) => matches(triggers));
  if (named.length === 0) return [];
  const untold = new InjectionLog(store).undeliveredKeys({ session, agent }, named.map(keyOf));
  const shown = named.filter((rule) => untold.has(keyOf(rule))).slice(0, MAX_RULES);
  return shown.map((rule) => ({
    reason: "rule",
    subject: `${rule.id}, at a ${"command" in use ? "command" : "file"}`,
    keys: [keyOf(rule)],
    text: `Follow the user's standing rule here: ${renderRule(withholdIfExcluded(rule, root, exclusions))}`,
  }));
};
