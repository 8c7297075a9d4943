// At a prompt: picks up its rule, tells the user what began or ended, and tells the agent what changed elsewhere.
import { isScriptedRun } from "@lorepin/clients/internal";
import type { Project } from "@lorepin/core-store";
import { currentPause, quote } from "@lorepin/core-store/internal";
import { type Cue, type CueSource, InjectionLog, type Moment } from "@lorepin/session-memory/internal";
import { catchUpAtHook } from "./catch-up.ts";
import { MAY_LAST } from "./language/words.ts";
import { filesWithRule, stillInFiles } from "./promoted.ts";
import { allRules, type KnownRule } from "./store.ts";
import { renderRule, ruleOrigin, withholdIfExcluded } from "./wording.ts";

/** The rest are told at the next prompt. */
const MAX_CUES = 5;
/** Transcripts keep this much of a message. */
const MAX_PROMPT = 8000;

function noticeText(root: string, rule: KnownRule, rules: KnownRule[]): string {
  const { id, text, source, ended } = rule;
  if (ended) {
    const successor = rules.find((it) => it.id === ended.replacedBy);
    const cause = ended.by === "agent" ? "An agent dropped" : "What you said ended";
    const lead = successor ? `${quote(successor.text)} replaces` : cause;
    const stillIn = stillInFiles(filesWithRule(root)(rule));
    return `${lead} the rule ${quote(text)}.${stillIn} To have it back, use \`lorepin rules add\`.`;
  }
  const lead =
    source === "agent"
      ? `An agent added the rule ${quote(text)}`
      : `Picked up the rule ${quote(text)} (${ruleOrigin(rule)})`;
  return `${lead}. Agents will be told it from now on. To drop it, run \`lorepin rules drop ${id}\`.`;
}

/** The log of cues shows whether the hook could deliver a notice. It outlasts conversations, and is exported. */
function noticesForUser({ store, location }: Project, rules: KnownRule[]): Cue[] {
  const sql = "SELECT 1 FROM injections WHERE at >= ? AND reason = 'rule' AND subject = ?";
  return rules.flatMap((rule): Cue[] => {
    if (!rule.needsNotice) return [];
    const subject = `${rule.id} ${rule.ended ? "ended" : "began"}, told to the user`;
    const since = Math.min(rule.changedAt, Date.parse(rule.ended?.at ?? rule.at));
    if (!store.get(sql, since, subject))
      return [
        {
          reason: "rule",
          subject,
          keys: [`${subject} ${rule.changedAt}`],
          text: noticeText(location.root, rule, rules),
          isForUser: true,
        },
      ];
    store.run("UPDATE rules SET needs_notice = 0 WHERE id = ?", rule.id);
    return [];
  });
}

function newsForAgent({ project, session, agent }: Moment, rules: KnownRule[]): Cue[] {
  const { store, location, exclusions } = project;
  // The agent knows the rules as they were at this time.
  const briefedAt = new InjectionLog(store).briefedAt(session);
  const keyOf = ({ id, changedAt }: KnownRule): string => `rule ${id} ${changedAt}`;
  const news = rules.filter(
    ({ changedAt, ended, session: origin }) =>
      changedAt > briefedAt && (ended ? ended.session !== session : origin !== session),
  );
  if (news.length === 0) return [];
  const untold = new InjectionLog(store).undeliveredKeys({ session, agent }, news.map(keyOf));
  return news
    .filter((rule) => untold.has(keyOf(rule)))
    .map((it) => withholdIfExcluded(it, location.root, exclusions))
    .map((rule) => ({
      reason: "rule",
      subject: `${rule.id} ${rule.ended ? "ended" : "began"}`,
      keys: [keyOf(rule)],
      text: rule.ended
        ? `The rule ${quote(rule.text)} no longer applies.`
        : `Follow this standing rule of the user's: ${renderRule(rule)}`,
    }));
}

export const ruleCuesAtPrompt: CueSource<{ prompt: string }> = async (moment) => {
  const { project, session, agent, prompt } = moment;
  const { store, env } = project;
  await catchUpAtHook(moment);
  const hasUser = agent === "" && !isScriptedRun(env);
  if (hasUser && prompt.length <= MAX_PROMPT && MAY_LAST.test(prompt) && !currentPause(store))
    (await import("./pick-up.ts")).pickUpFromPrompt(store, session, prompt);
  const rules = allRules(store);
  if (rules.length === 0) return [];
  const notices = hasUser ? noticesForUser(project, rules) : [];
  return [...notices.slice(0, MAX_CUES), ...newsForAgent(moment, rules).slice(0, MAX_CUES)];
};
