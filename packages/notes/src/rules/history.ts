// Works out the rules from all that was said, added and dropped. It goes by the time of each, so the result does not
// depend on the order in which transcripts were read or stores were merged.
import { type Claim, claimsOf, restates, retractionIn, reverses, shareTopic } from "./language/meaning.ts";
import { plainWordingOf } from "./language/requests.ts";
import { FROM_NOW_ON, POINTING, startsWithWorkVerb } from "./language/words.ts";
import type { Rule, Statement, StoredRule } from "./rule.ts";
import { triggersOf } from "./triggers.ts";

/** A request is a rule once it was made in this many conversations. */
const REPETITIONS = 3;
/** "Never push without asking" expects a "you can push now", and is not ended by one. */
const ASKS_FOR_CONSENT = /\b(?:without (?:ask|check|my)|(?:unless|until) i\b)/i;
const SAYS_IT_LASTS = new RegExp(`${FROM_NOW_ON}|any ?more|no longer`, "i");

/** Something that happened to the rules. */
export interface RuleEvent {
  kind: Statement["kind"] | "add" | "drop";
  at: number;
  key: string;
  /** Empty for a drop. */
  text: string;
  author: "user" | "agent";
  session: string | null;
  /** The same for a statement and its copies, in forks or from a template. */
  message: string | null;
}

const isoTime = (at: number): string => new Date(at).toISOString();

/** "Update the changelog" makes a better rule than "changelog please", "add this to the changelog" or "update @changelog". */
const readsWell = (text: string): boolean =>
  startsWithWorkVerb(text.toLowerCase()) && !POINTING.test(text) && !text.includes("@");

class RuleHistory {
  /** By id. A rule that is said anew takes the place of the one that ended. */
  readonly rules = new Map<string, StoredRule>();
  readonly #claims = new Map<StoredRule, Claim[]>();
  /** By key, the requests since that key's rule last ended. */
  readonly #requests = new Map<string, RuleEvent[]>();

  apply(event: RuleEvent): void {
    if (event.kind === "drop") {
      for (const rule of this.#active(({ keys }) => keys.includes(event.key)))
        this.#end(rule, event, event.author);
    } else if (event.kind === "request" || event.kind === "specific-request") this.#request(event);
    else this.#instruct(event);
  }

  #active(test: (rule: StoredRule, claims: Claim[]) => boolean): StoredRule[] {
    return [...this.#claims].flatMap(([rule, claims]) => (test(rule, claims) ? rule : []));
  }

  #begin(rule: Rule, claims: Claim[]): void {
    const stored = { ...rule, keys: [rule.id], triggers: triggersOf(rule.text, claims) };
    this.rules.set(rule.id, stored);
    this.#claims.set(stored, claims);
  }

  #end(
    rule: StoredRule,
    { at, session }: RuleEvent,
    by: NonNullable<Rule["ended"]>["by"],
    replacedBy?: string,
  ): void {
    rule.ended = { at: isoTime(at), by, session, replacedBy };
    this.#claims.delete(rule);
    this.#requests.delete(rule.id);
  }

  #instruct(event: RuleEvent): void {
    const { kind, key, text, at, author, session } = event;
    const [claims, isRelease] = [claimsOf(text), kind === "release"];
    const namesRule = isRelease && retractionIn(text);
    if (namesRule) {
      // Words that fit several rules do not show which one is meant.
      const [rule, another] = this.#active((_rule, own) => namesRule(own));
      if (rule && !another) this.#end(rule, event, "reversal");
      return;
    }
    // The user's own wording of a rule takes the place of the one that was picked up.
    const isByCommand = kind === "add" && author === "user";
    const isGoAhead = (rule: Rule): boolean =>
      isRelease && ASKS_FOR_CONSENT.test(rule.text) && !SAYS_IT_LASTS.test(text);
    const isSame = (rule: StoredRule, own: Claim[]): boolean =>
      rule.keys.includes(key) || (!isByCommand && rule.source !== "repeated" && restates(claims, own));
    const [same] = isRelease ? [] : this.#active(isSame);
    if (same) return void (same.keys.includes(key) || same.keys.push(key));
    const isReplaced = (rule: StoredRule, own: Claim[]): boolean =>
      (reverses(claims, own) && !isGoAhead(rule)) ||
      (!isRelease && restates(claims, own) && restates(own, claims));
    for (const rule of this.#active(isReplaced))
      this.#end(rule, event, "reversal", isRelease ? undefined : key);
    const source = kind === "rule" ? "said" : isByCommand ? "added" : "agent";
    if (!isRelease) this.#begin({ id: key, text, source, at: isoTime(at), session }, claims);
  }

  #request(event: RuleEvent): void {
    const { key, at, session } = event;
    const earlier = this.#requests.get(key) ?? [];
    if (earlier.some((it) => it.message === event.message)) return;
    const requests = [...earlier, event];
    this.#requests.set(key, requests);
    const conversations = new Set(requests.map((it) => it.session)).size;
    if (conversations < REPETITIONS) return;
    const [known] = this.#active(({ id }) => id === key);
    if (known) return void Object.assign(known, { at: isoTime(at), session, conversations });
    const quotable = requests.filter(({ kind }) => kind === "request").map(({ text }) => text);
    const text = quotable.findLast(readsWell) ?? quotable.at(-1);
    if (!text) return;
    const claims = claimsOf(plainWordingOf(text));
    // What the user has said outright is not overruled by what is inferred.
    if (
      this.#active(
        (rule, own) => rule.source !== "repeated" && (shareTopic(claims, own) || reverses(claims, own)),
      )[0]
    )
      return void this.#requests.delete(key);
    for (const rule of this.#active((_rule, own) => reverses(claims, own)))
      this.#end(rule, event, "reversal", key);
    this.#begin({ id: key, text, source: "repeated", at: isoTime(at), session, conversations }, claims);
  }
}

/** Returns every rule that the events make, with those that have ended. The events must be in the order of their times. */
export function rulesFrom(events: RuleEvent[]): StoredRule[] {
  const history = new RuleHistory();
  for (const event of events) history.apply(event);
  return [...history.rules.values()];
}
