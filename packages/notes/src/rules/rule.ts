import { digest } from "@lorepin/core-store/internal";
import { noteTextKey } from "../note.ts";

/**
 * Where a rule came from: the user `said` it to an agent, `repeated` a request in several conversations or `added` it with
 * the command, or an `agent` added it.
 */
export type RuleSource = "said" | "repeated" | "added" | "agent";

/** What a rule names, so that it can be told just before a tool touches that. */
export interface RuleTriggers {
  /** Files, folders and globs, as they were written. */
  paths: string[];
  /** Each is the stems of words that describe a file, such as "the generated client". */
  descriptions: string[][];
  /** Each is words that a command line must have, in this order. */
  commands: string[][];
}

/** A standing instruction. */
export interface Rule {
  id: string;
  /** A quotation. */
  text: string;
  source: RuleSource;
  /** When it was said or added, in ISO 8601. For a repeated request, when it was last made. */
  at: string;
  /** The conversation that it is from. */
  session: string | null;
  /** In how many conversations a repeated request was made. */
  conversations?: number;
  /** Set once it is no longer in force. `by` is who dropped it, or "reversal" for a later instruction. */
  ended?: { at: string; by: "user" | "agent" | "reversal"; session: string | null; replacedBy?: string };
}

/** A rule with what is needed to match and to end it. */
export interface StoredRule extends Rule {
  /** The keys of all statements that said it. */
  keys: string[];
  triggers: RuleTriggers;
}

/** A part of a user's message that bears on the rules. */
export interface Statement {
  /**
   * A `rule` stands by itself, and a `release` only ends the rules that it contradicts. A `request` becomes a rule when it
   * is repeated. A `specific-request` counts as a repetition, but has details that make it useless as a quotation.
   */
  kind: "rule" | "release" | "request" | "specific-request";
  /** The same for all statements that ask for the same thing in the same way. A rule's id is its first statement's key. */
  key: string;
  text: string;
}

/** Returns the key for a rule's text, or for the topic of a request. */
export const ruleKey = (text: string): string => digest(`rule ${noteTextKey(text)}`).slice(0, 8);
