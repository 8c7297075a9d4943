import { oneWordOf } from "@lorepin/core-store/internal";
import type { CodeSymbol } from "../outline/outline.ts";
import type { FileRole } from "../roles.ts";

/** Most searches are for source code. */
export const DEFAULT_ROLE_WEIGHTS: Record<FileRole, number> = {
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

const NOUNS: Partial<Record<FileRole, string>> = {
  test: "tests?|specs?|test (?:cases?|files?|suites?)|tested",
  docs: "docs?|documentation|documented|readme|guide|tutorial|changelog|manual|release notes",
  example: "examples?|samples?|demos?|benchmarks?",
  other:
    "config(?:uration)? files?|ci|ci workflows?|github actions?|ya?ml files?|dockerfile|makefile|manifest",
};

const OPENERS = oneWordOf(
  "where which what find show list me is are there any a an the all our unit integration e2e api user",
);
const CONNECTORS = oneWordOf("for about on of that covering covers? explaining say");

/** Matches queries that ask for a kind of file: "which test covers…", "install docs", "find tests for the cart". */
const askingFor = (nouns: string): RegExp =>
  new RegExp(String.raw`^(?:${OPENERS} )*(?:${nouns})\b|\b(?:${nouns})(?:\W*$| ${CONNECTORS}\b)`, "i");

/** Returns the weight of each file role, given a query's first line. */
export function roleWeights(head: string, isReport: boolean): Record<FileRole, number> {
  const weights = { ...DEFAULT_ROLE_WEIGHTS };
  for (const [role, nouns] of Object.entries(NOUNS) as [FileRole, string][]) {
    // A bug report's title, or "how are test files found", mentions docs or tests without asking for them.
    const isSubject = /^(?:how|why)\b/i.test(head) && !/\b(?:tested|documented)\b/i.test(head);
    if (new RegExp(String.raw`\b(?:${nouns})\b`, "i").test(head))
      weights[role] = !isReport && !isSubject && askingFor(nouns).test(head) ? ASKED_FOR : MENTIONED;
  }
  return weights;
}

/** Some tests stand in source files, as Rust's do, or in a folder that does not say what it holds. */
export const isTestSymbol = ({ kind, name, owner = "" }: CodeSymbol): boolean =>
  kind === "test" || /^test(?:_|[A-Z])/.test(name) || /^tests?(?:[._]|$)/.test(owner);
