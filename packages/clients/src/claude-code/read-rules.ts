// Claude Code's permission rules for Read, as matchers.
import { join } from "node:path";
import { ifReachable, realPath, systemOfPath } from "@lorepin/core-store/internal";
import { type Matcher, matchBelow, type Pattern, toMatchPath } from "../exclusions/rules.ts";

/** The folders that a rule's path can start from. */
export interface RuleBases {
  /** For `path` and `./path`. */
  cwd: string;
  /** For `/path`. */
  settings: string;
  /** For `~/path`. */
  home: string;
}

const escapeGlob = (path: string): string => path.replace(/[\\*?[\]]/g, "\\$&");

/** The path of a rule for Read, which is "" if it covers every file. A tool's name may have wildcards. */
function pathOf(rule: string): string | undefined {
  const [, tool, path = ""] = rule.trim().match(/^([\w*]+)(?:\((.*)\))?$/s) ?? [];
  if (!tool || !new RegExp(`^${tool.replace(/\*+/g, ".*")}$`).test("Read")) return undefined;
  return path === "*" ? "" : path.replace(/\\([()])/g, "$1");
}

/** Brackets are also taken literally: `app/[id]` is mostly a folder's name, and `a[` is no valid pattern. */
function withLiteralBrackets(pattern: string): string[] {
  return pattern.includes("[") ? [pattern, pattern.replace(/(?<!\\)[[\]]/g, "\\$&")] : [pattern];
}

/** Claude Code drops a leading `./` and a final `/**`, so `./private/**` matches that folder at any depth. */
function relativePatterns(path: string): string[] {
  const negation = path.startsWith("!") ? "!" : "";
  const pattern = path
    .slice(negation.length)
    .replace(/^\.(?:\/|$)/, "")
    .replace(/\/\*\*$/, "")
    .replace(/^#/, "\\#");
  return negation ? [`!${pattern}`] : withLiteralBrackets(pattern || "**");
}

/** Patterns from the file system's root. The part before the first wildcard may lead through a link. */
function anchoredPatterns(base: string, path: string): string[] {
  const parts = path.replace(/(?:^|\/)\*\*$/, "").split("/");
  const wildcard = parts.findIndex((part) => /[\\*?[]/.test(part));
  const rest = wildcard < 0 ? [] : parts.splice(wildcard);
  const named = join(base, ...parts);
  return [...new Set([named, ifReachable(() => realPath(named)) ?? named])].flatMap((folder) =>
    withLiteralBrackets([escapeGlob(toMatchPath(folder)), ...rest].join("/") || "**"),
  );
}

/** On Windows a backslash may be an escape or a separator, so a rule holds in both readings. An exception does not. */
const readingsOf = (rule: string, cwd: string): string[] =>
  systemOfPath(cwd) === "win32" && rule.includes("\\") && !rule.includes("(!")
    ? [rule, rule.replace(/\\+/g, "/")]
    : [rule];

/** One `deny` or `ask` list. A `!` rule only takes paths out of the relative rules before it in that list. */
export function readRuleMatchers(
  rules: string[],
  { cwd, settings, home }: RuleBases,
  reasonFor: (rule: string) => string,
): Matcher[] {
  const bases: Record<string, string> = { "//": "/", "~/": home, "/": settings };
  const [relative, anchored]: [Pattern[], Pattern[]] = [[], []];
  const start = systemOfPath(cwd) === "win32" ? /^(?:\/\/?|~\/|[a-z]:\/)/i : /^(?:\/\/?|~\/)/;
  for (const [rule, path] of rules.flatMap((it) =>
    readingsOf(it, cwd).map((read) => [it, pathOf(read)] as const),
  )) {
    if (path === undefined) continue;
    const reason = reasonFor(rule);
    if (path === "") return [() => ({ reason })];
    const [prefix = ""] = path.match(start) ?? [];
    const base = bases[prefix] ?? prefix;
    const patterns = base ? anchoredPatterns(base, path.slice(prefix.length)) : relativePatterns(path);
    (base ? anchored : relative).push(...patterns.map((pattern) => ({ pattern, reason })));
  }
  return [...matchBelow(cwd, relative), ...matchBelow("/", anchored)];
}
