import { instructionFileOf, loadInstructionsSettings, writeRule } from "@lorepin/claude-md/internal";
import {
  type Context,
  defineOperation,
  redact,
  refusal,
  type Store,
  type Style,
  usageError,
} from "@lorepin/core-store";
import { emptyListText, localTime, oneLine, onlyMatch } from "@lorepin/core-store/internal";
import { callingSession } from "@lorepin/session-memory/internal";
import * as z from "zod";
import { refreshRules } from "./pick-up.ts";
import { filesWithRule, instructionOf, stillInFiles } from "./promoted.ts";
import { type Rule, ruleKey } from "./rule.ts";
import { allRules, type KnownRule } from "./store.ts";
import { ruleOrigin, withholdIfExcluded } from "./wording.ts";

/** A rule is told whole, in every brief. */
const MAX_TEXT = 500;

/** A rule as the commands return it. */
export interface ListedRule extends Rule {
  /** The instruction files of this worktree that have it. */
  files: string[];
}

const id = z.string().trim().min(1).describe("The rule's id, or enough of the start of it");

function listed({ project }: Context, rules: KnownRule[]): ListedRule[] {
  const { location, exclusions } = project();
  const filesWith = filesWithRule(location.root);
  return rules.map((rule) => {
    const { keys, triggers, changedAt, needsNotice, ...shown } = withholdIfExcluded(
      rule,
      location.root,
      exclusions,
    );
    return { ...shown, files: filesWith(rule) };
  });
}

const listedOne = (context: Context, rule: KnownRule): ListedRule => listed(context, [rule])[0] as ListedRule;

const findRule = (store: Store, given: string): KnownRule =>
  onlyMatch(
    allRules(store).filter((it) => it.id.startsWith(given)),
    { given, noun: "rule", list: "rules" },
  );

function endingOf({ ended }: Rule): string[] {
  if (!ended) return [];
  const how = { user: "dropped", agent: "dropped by an agent", reversal: "taken back" }[ended.by];
  return [
    `${ended.replacedBy ? `replaced by ${ended.replacedBy}` : how} ${localTime(Date.parse(ended.at)).slice(0, 10)}`,
  ];
}

function renderListed(rule: ListedRule, { paint }: Style): string {
  const marks = [ruleOrigin(rule), ...endingOf(rule), ...rule.files.map((file) => `in ${oneLine(file)}`)];
  return `${paint("bold", rule.id)}  ${paint("dim", marks.join("; "))}\n  ${oneLine(rule.text)}`;
}

/** Records an addition or a drop, after all that is known about the rule whatever the clock says. */
function recordChange(context: Context, kind: "add" | "drop", keys: string[], text: string | null): void {
  const [{ store }, session = null] = [context.project(), callingSession(context)];
  const author = context.isToolCall || session ? "agent" : "user";
  const latest = `SELECT max(at) AS at FROM (SELECT at FROM rule_statements WHERE key = ?1
    UNION ALL SELECT at FROM rule_changes WHERE key = ?1)`;
  store.transaction(() => {
    for (const key of keys) {
      const at = Math.max(Date.now(), (store.get<{ at: number | null }>(latest, key)?.at ?? 0) + 1);
      store.run(
        "INSERT INTO rule_changes VALUES (?, ?, ?, ?, ?, ?, ?)",
        crypto.randomUUID(),
        at,
        kind,
        key,
        text,
        author,
        session,
      );
    }
    refreshRules(store);
  });
}

export const listRules = defineOperation({
  name: "rules list",
  summary: "List the rules that agents are told",
  effect: "read",
  catchUp: "conversations",
  input: z.object({ all: z.boolean().default(false).describe("Dropped and replaced ones too") }),
  letters: { all: "a" },
  run: (context, { all }) =>
    listed(
      context,
      allRules(context.project().store).filter(({ ended }) => all || !ended),
    ),
  render: (rules, _input, style) =>
    rules.map((rule) => renderListed(rule, style)).join("\n") ||
    emptyListText("rules", false, "rules add <text>"),
});

export const addRule = defineOperation({
  name: "rules add",
  summary: "Add a rule, in any language",
  effect: "write",
  catchUp: "conversations",
  input: z.object({
    text: z.string().trim().min(1).describe("The instruction; - reads it from standard input"),
  }),
  positional: ["text..."],
  async run(context, { text: typed }) {
    const text = oneLine(redact(typed === "-" && !context.isToolCall ? await context.ui.piped() : typed));
    if (!text || text.length > MAX_TEXT)
      throw usageError(
        "rules add",
        `A rule has 1 to ${MAX_TEXT} characters, since every brief tells it whole.`,
      );
    const [{ store }, key] = [context.project(), ruleKey(text)];
    const inForce = (): KnownRule | undefined =>
      allRules(store).find(({ keys, ended }) => !ended && keys.includes(key));
    const isNew = !inForce();
    recordChange(context, "add", [key], text);
    const rule = inForce() as KnownRule;
    const replaced = allRules(store).filter(({ ended }) => isNew && ended?.replacedBy === rule.id);
    return {
      ...listedOne(context, rule),
      isNew: isNew && rule.id === key,
      replaced: listed(context, replaced),
    };
  },
  render: (rule, _input, style) =>
    [
      `${rule.isNew ? "Added" : "Known already:"} ${renderListed(rule, style)}`,
      ...rule.replaced.map((it) => `It replaces ${renderListed(it, style)}${stillInFiles(it.files, "\n")}`),
    ].join("\n"),
});

export const dropRule = defineOperation({
  name: "rules drop",
  summary: "End a rule; it comes back only if you state it again",
  effect: "write",
  catchUp: "conversations",
  input: z.object({ id }),
  positional: ["id"],
  run(context, input) {
    const { store } = context.project();
    const rule = findRule(store, input.id);
    if (rule.ended) context.nothingToDo?.(`Rule ${rule.id} has ended already.`);
    else recordChange(context, "drop", rule.keys, null);
    return listedOne(context, findRule(store, rule.id));
  },
  render: (rule, _input, style) => `Ended ${renderListed(rule, style)}${stillInFiles(rule.files, "\n")}`,
});

export const promoteRule = defineOperation({
  name: "rules promote",
  summary: "Write a rule to CLAUDE.md or AGENTS.md, for the team",
  effect: "write",
  catchUp: "conversations",
  input: z.object({ id }),
  positional: ["id"],
  async run(context, input) {
    const project = context.project();
    const rule = findRule(project.store, input.id);
    if (rule.ended)
      throw refusal(`Rule ${rule.id} has ended.`, "Add it again with `lorepin rules add`, and promote that.");
    if (rule.text.includes("[redacted]"))
      throw refusal(
        `Rule ${rule.id} holds [redacted], so it was not written.`,
        "Add it in words that do without the secret.",
      );
    const target = await instructionFileOf(project, await loadInstructionsSettings(project));
    const isNew = project.store.transaction(() => writeRule(target, instructionOf(rule)));
    return { ...listedOne(context, rule), file: target.name, isNew };
  },
  render: ({ id, file, isNew }) =>
    isNew
      ? `Wrote rule ${id} to ${oneLine(file)}. It is yours to edit there.`
      : `${oneLine(file)} has rule ${id} already.`,
});
