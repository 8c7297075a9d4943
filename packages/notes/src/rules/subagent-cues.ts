import { plural, quote } from "@lorepin/core-store/internal";
import type { CueSource } from "@lorepin/session-memory/internal";
import { catchUpAtHook } from "./catch-up.ts";
import { activeRules } from "./store.ts";
import { withholdIfExcluded } from "./wording.ts";

const SIZE = 600;
const HEADING = "The user's standing rules. Follow them:";

/** Tells a subagent the rules, each whole. */
export const ruleCuesForSubagent: CueSource = async (moment) => {
  const { store, location, exclusions } = moment.project;
  await catchUpAtHook(moment);
  const rules = activeRules(store);
  const lines = [HEADING];
  for (const rule of rules.map((it) => withholdIfExcluded(it, location.root, exclusions))) {
    const mark = {
      said: "",
      added: "",
      agent: " (added by an agent)",
      repeated: " (where your task calls for it)",
    }[rule.source];
    const line = `- ${quote(rule.text)}${mark}`;
    if (lines.length === 1 || [...lines, line].join("\n").length <= SIZE) lines.push(line);
  }
  const rest = rules.length + 1 - lines.length;
  if (rest > 0) lines.push(`${plural(rest, "more rule")}: call Lorepin's context tool.`);
  return rules.length === 0
    ? []
    : [{ reason: "rule", subject: "subagent", keys: ["rules"], text: lines.join("\n") }];
};
