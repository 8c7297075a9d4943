import { oneWordOf } from "../patterns.ts";
import type { Role } from "../roles.ts";

/** Most who search want the code itself. */
const USUAL: Record<Role, number> = {
  source: 1,
  declarations: 0.8,
  other: 0.65,
  test: 0.6,
  docs: 0.6,
  example: 0.6,
  vendored: 0.5,
};
const MENTIONED = 0.8;
const ASKED_FOR = 1.4;

const NOUNS: Partial<Record<Role, string>> = {
  test: "tests?|specs?|test (?:cases?|files?|suites?)|tested|fixtures?",
  docs: "docs?|documentation|documented|readme|guide|tutorial|changelog|manual|release notes",
  example: "examples?|samples?|demos?|benchmarks?",
  other:
    "config(?:uration)? files?|ci|ci workflows?|github actions?|ya?ml files?|dockerfile|makefile|manifest",
};

const OPENERS = oneWordOf(
  "where which what find show list me is are there any a an the all our unit integration e2e api user",
);
const LINKS = oneWordOf("for about on of that covering covers? explaining say");

/** "which test covers…", "install docs", "find tests for the cart". */
const askingFor = (nouns: string): RegExp =>
  new RegExp(String.raw`^(?:${OPENERS} )*(?:${nouns})\b|\b(?:${nouns})(?:\W*$| ${LINKS}\b)`, "i");

/** What each kind of file counts for, given a query's first line. */
export function roleWeights(head: string, isReport: boolean): Record<Role, number> {
  const weights = { ...USUAL };
  for (const [role, nouns] of Object.entries(NOUNS) as [Role, string][]) {
    // The title of a bug report names docs or tests as the place where something went wrong.
    // In "how are test files found" they are the subject, and the answer is code.
    const isSubject = /^(?:how|why)\b/i.test(head) && !/\b(?:tested|documented)\b/i.test(head);
    if (!isReport && !isSubject && askingFor(nouns).test(head)) weights[role] = ASKED_FOR;
    else if (new RegExp(String.raw`\b(?:${nouns})\b`, "i").test(head)) weights[role] = MENTIONED;
  }
  return weights;
}
