// Renders rules as text.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Exclusions } from "@lorepin/core-store";
import { ifReachable, localTime, oneLine, quote } from "@lorepin/core-store/internal";
import type { Rule, StoredRule } from "./rule.ts";

/** Briefs and cues call other quotations records, so this says that rules are different. */
export const RULES_HEADING =
  "The user's standing rules. Unlike other quotations, these apply now, so follow them:";

/** Such as "said 2026-12-28". */
export function ruleOrigin({ source, at, conversations }: Rule): string {
  const date = localTime(Date.parse(at)).slice(0, 10);
  if (source === "repeated") return `asked for in ${conversations} conversations, last on ${date}`;
  return source === "agent" ? `added by an agent ${date}` : `${source} ${date}`;
}

/** One line for an agent. A repeated request was never said to hold always, and is not told as if it were. */
export function renderRule(rule: Rule): string {
  const advice = rule.source === "repeated" ? "; do so unasked where your work calls for it" : "";
  return `${quote(rule.text)} (rule ${rule.id}, ${ruleOrigin(rule)}${advice})`;
}

/** As a note on an excluded file is, a rule that names one is replaced with the reason why it is withheld. */
export function withholdIfExcluded<Own extends StoredRule>(
  rule: Own,
  root: string,
  exclusions: Exclusions | undefined,
): Own {
  for (const path of exclusions ? rule.triggers.paths : []) {
    const exclusion = ifReachable(() => statSync(join(root, path)))?.isFile() && exclusions?.(path);
    if (exclusion) return { ...rule, text: `Withheld: ${oneLine(path)} ${exclusion.reason}.` };
  }
  return rule;
}
