// The rules' part of the brief.
import { type BriefScope, line, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import { quote } from "@lorepin/core-store/internal";
import { catchUpRules } from "./catch-up.ts";
import type { Rule } from "./rule.ts";
import { allRules } from "./store.ts";
import { RULES_HEADING, renderRule, withholdIfExcluded } from "./wording.ts";

/** Leaves out the rules that the client reads in this worktree's instruction files. */
async function withoutPromoted<Own extends Rule>(
  root: string,
  client: string | undefined,
  rules: Own[],
): Promise<Own[]> {
  if (!client || rules.length === 0) return rules;
  const { filesWithRule } = await import("./promoted.ts");
  const filesWith = filesWithRule(root, client);
  return rules.filter((rule) => filesWith(rule).length === 0);
}

/** Returns the rules in force. A resumed conversation gets only those that began or ended while it was closed. */
export async function ruleSections(
  { store, location: { root }, exclusions }: Project,
  { changedAfter, client, timeLimit, onError }: BriefScope,
): Promise<Section[]> {
  await catchUpRules(store, { deadline: timeLimit?.deadline }).catch(onError);
  const isNews = ({ at, ended }: Rule): boolean =>
    changedAfter === undefined
      ? !ended
      : Date.parse(ended?.at ?? at) > changedAfter && !(ended && Date.parse(at) > changedAfter);
  const rules = allRules(store)
    .filter(isNews)
    .map((rule) => withholdIfExcluded(rule, root, exclusions));
  const active = await withoutPromoted(
    root,
    client,
    rules.filter(({ ended }) => !ended),
  );
  const lines = active.map((rule, index) => ({
    ...line(PRIORITY.standingRule(index), renderRule(rule)),
    // A repeated request is a part of many sentences, which would make no sense without it.
    ...(rule.source !== "repeated" && {
      owns: { sentence: quote(rule.text).slice(1, -1), reference: `[rule ${rule.id}]` },
    }),
  }));
  const ended = rules
    .filter((rule) => rule.ended)
    .map((rule, index) => line(PRIORITY.standingRule(index), quote(rule.text)));
  return [
    { heading: RULES_HEADING, noun: "rule", lines },
    { heading: "Rules that no longer apply:", lines: ended },
  ];
}
