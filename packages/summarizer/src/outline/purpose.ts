// Finds a file's purpose by quoting the docs at its top, or else the docs of its main definition.
import { posix } from "node:path";
import { redact } from "@lorepin/core-store";
import { anyPattern, clip, oneLine, oneWordOf } from "@lorepin/core-store/internal";
import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import { type CodeSymbol, definesName } from "./outline.ts";
import { isComment, lastLine } from "./symbols.ts";

const MAX_PURPOSE = 160;
const LEGAL = anyPattern(
  [
    /copyright|\(c\) *\d|©|all rights reserved/,
    /\blicen[cs]e[ds]?\b.{0,40}\b(?:under|file|mit|apache|bsd|gpl)|spdx-|@license/,
    /permission is hereby|free software|this file is part of|without any warranty/,
  ],
  "is",
);
const TOOLS =
  oneWordOf(`eslint biome prettier tslint istanbul jshint deno-lint shellcheck noqa vi vim rubocop typed
  frozen_string_literal pylint mypy pyright ruff flake8 fmt isort clang-format coding encoding nolint TODO FIXME`);
const DIRECTIVE = anyPattern([
  /^(?:!\/|go:|\+build|-\*-|<reference |global |#?(?:end)?region\b)/,
  /^@(?:ts-|flow|jsx|type\b|format|vitest-|jest-)/,
  new RegExp(`^${TOOLS}(?:[-:(]| +(?:disable|enable|ignore)|$)`),
]);

const SENTENCE = /^.{12,}?(?<!\b(?:e\.g|i\.e|etc|vs))(?:[.!?](?= |$)|。)/;

const withoutAttributes = (text: string): string =>
  text.replace(/^[ \t]*(?:#!?\[|@\w+(?:\(|$)|[A-Z_]{4,}\().*/gm, "");

const withoutMarkers = (comment: string): string =>
  comment
    .replace(/\*+\/\s*$/gm, "")
    .replace(/^[ \t]*(?:\/\/[/!]?|\/\*[*!]*|#+|\*{1,2}(?!\*?\w))?[ \t]*/gm, "");

/** Returns the first sentence of the docs, skipping licences, tool directives and titles. */
export function firstSentence(docs: string, path = ""): string | null {
  const prose = docs
    .slice(0, 3000)
    .replace(/\r/g, "")
    // Remove underlined titles and horizontal rules.
    .replace(/^.*\n[ \t]*([=~^-])\1{3,}[ \t]*\n(?=\s*\S)|^[ -/:-@[-`{-~\u2500-\u257f]*$/gm, "")
    .replace(
      /[@\\](?:file(?:overview)?|brief|description|desc|summary)\b:?|<\/?(?:summary|p|code|tt|b|i|em|c)>/g,
      "",
    )
    .replace(/\{@\w+ +#?([^{}]*)\}|<see \w+="([^"]*)" *\/>|\[([^[\]]*)\]\([^()]*\)/g, "$1$2$3");
  const isProse = (line: string): boolean =>
    !DIRECTIVE.test(line.trim()) && line.trim() !== posix.basename(path);
  for (const part of prose.split(/\n\s*\n|\n(?=\s*@\w)/)) {
    const kept = part.split("\n").filter(isProse).join("\n");
    const paragraph = oneLine(kept);
    if (
      !/[A-Za-z\u00c0-\u1fff\u3040-\ud7ff]{2}/.test(paragraph) ||
      LEGAL.test(paragraph) ||
      /^(?:[@:#=]|<!--|<(?:a|img|div) )/.test(paragraph)
    )
      continue;
    // Redact before joining the lines, because some secrets are recognised by the line end.
    const redacted = oneLine(redact(kept));
    return clip(redacted.match(SENTENCE)?.[0] ?? redacted, MAX_PURPOSE);
  }
  return null;
}

/** The runs of comments before the first code, other than one that documents the definition below it. */
function headerComments(root: Node, lines: string[], symbols: CodeSymbol[]): string[] {
  const runs: { start: number; end: number }[] = [];
  for (let node = root.firstNamedChild; node; node = node.nextNamedSibling) {
    if (/^(?:php_tag|hash_bang_line|inner_attribute_item|shebang)$/.test(node.type)) continue;
    if (!isComment(node) || runs.length > 8) break;
    const [start, end, last] = [node.startPosition.row + 1, lastLine(node), runs.at(-1)];
    // A trailing comment describes its own line, not the file.
    if (!/^\s*(?:<\?php\s*)?$/.test(lines[start - 1]?.slice(0, node.startPosition.column) ?? "")) continue;
    if (last && start <= last.end + 1 && !lines[start - 1]?.startsWith("/*")) last.end = end;
    else runs.push({ start, end });
  }
  const firstDocLine = symbols[0]?.docStart ?? Number.POSITIVE_INFINITY;
  return runs.flatMap(({ start, end }) => {
    const text = textOf(lines, start, end);
    const isOfFile = (start < firstDocLine && end !== symbols[0]?.start) || /^\/\/!|^#!|[@\\]file/.test(text);
    // A word or two right above the imports is a label for them.
    const isLabel =
      start === end &&
      lines[end]?.trim() !== "" &&
      text.trim().split(/\s+/).length <= 3 &&
      !/[.。]|[\u2e80-\ud7ff]/.test(text);
    return isOfFile && !isLabel
      ? withoutMarkers(
          withoutAttributes(text)
            .replace(/^<\?php/, "")
            .replace(/\*\/.*/, ""),
        )
      : [];
  });
}

const simplify = (name: string): string => name.toLowerCase().replace(/[-_$]/g, "");

/** The definition that the file is named for, or its only public one. */
function mainSymbol(path: string, symbols: CodeSymbol[]): CodeSymbol | undefined {
  const own = symbols.filter((it) => definesName(it) && it.kind !== "method");
  const stem = simplify(posix.basename(path).replace(/\..*/, ""));
  const exported = own.filter(({ isPublic, depth }) => isPublic && depth === 0);
  return own.find(({ name }) => simplify(name) === stem) ?? (exported.length === 1 ? exported[0] : undefined);
}

const textOf = (lines: string[], start: number, end: number): string =>
  lines
    .slice(start - 1, Math.min(end, start + 60))
    .join("\n")
    .slice(0, 5000);

function docsOf(
  { start, docStart = start, end }: CodeSymbol,
  lines: string[],
  { docstrings }: Language,
): string {
  const above = withoutAttributes(textOf(lines, docStart, start - 1));
  return docstrings?.ofDefinition.exec(textOf(lines, start, end))?.at(-1) ?? withoutMarkers(above);
}

export function purposeOf(
  path: string,
  lines: string[],
  root: Node,
  symbols: CodeSymbol[],
  language: Language,
): string | null {
  const comments = headerComments(root, lines, symbols).filter(
    (it) => !LEGAL.test(it.slice(0, 300)) || /[@\\](?:file|brief)/.test(it),
  );
  for (const docs of [
    language.docstrings?.ofFile.exec(textOf(lines, 1, lines.length))?.at(-1),
    ...comments,
  ]) {
    const sentence = docs && firstSentence(docs, path);
    if (sentence) return sentence;
  }
  const main = mainSymbol(path, symbols);
  const sentence = main && firstSentence(docsOf(main, lines, language), path);
  if (!main || !sentence) return null;
  return sentence.includes(main.name) ? sentence : `${main.name}: ${sentence}`;
}
