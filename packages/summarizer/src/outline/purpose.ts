// A file's purpose is only ever quoted: from the docs at its top, or else from those of its main definition.
import { posix } from "node:path";
import { clip, oneLine, redact } from "@lorepin/core-store";
import type { Node } from "web-tree-sitter";
import { field, type Language } from "../languages/language.ts";
import { type CodeSymbol, isDefinition } from "./outline.ts";
import { isComment, lastLine } from "./symbols.ts";

const MAX_PURPOSE = 160;
const LEGAL =
  /copyright|\blicen[cs]e[ds]?\b.{0,40}\b(?:under|file|mit|apache|bsd|gpl)|spdx-|all rights reserved|\(c\) *\d|©|permission is hereby|free software|@license|this file is part of|without any warranty/is;
const DIRECTIVE =
  /^(?:!\/|go:|\+build|-\*-|<reference |@(?:ts-|flow|jsx|type\b|format|vitest-|jest-)|#?(?:end)?region\b|(?:eslint|biome|prettier|tslint|istanbul|jshint|deno-lint|shellcheck|noqa|vim?|rubocop|frozen_string_literal|typed|pylint|mypy|pyright|ruff|flake8|fmt|isort|clang-format|(?:en)?coding|nolint|TODO|FIXME)(?:[-:(]| +(?:disable|enable|ignore)|$)|global )/;

const withoutMarkers = (comment: string): string =>
  comment.replace(/\*+\/\s*$/gm, "").replace(/^[ \t]*(?:\/\/[/!]?|\/\*[*!]*|#+|\*(?!\*\w))?[ \t]*/gm, "");

/** The first sentence of the first paragraph that says something. */
export function firstSentence(docs: string, path = ""): string | null {
  const prose = redact(docs.slice(0, 3000))
    .replace(/\r/g, "")
    // A title that is underlined, and lines that are only a rule.
    .replace(/^.*\n[ \t]*([=~^-])\1{3,}[ \t]*\n(?=\s*\S)|^[^\p{L}\p{N}\n]*$/gmu, "")
    .replace(
      /[@\\](?:file(?:overview)?|brief|description|desc|summary)\b:?|<\/?(?:summary|p|code|b|i|em|c)>/g,
      "",
    )
    .replace(/\{@\w+ +#?([^{}]*)\}|<see \w+="([^"]*)" *\/>|\[([^[\]]*)\]\([^()]*\)/g, "$1$2$3");
  const isTelling = (line: string): boolean =>
    !DIRECTIVE.test(line.trim()) && line.trim() !== posix.basename(path);
  const paragraph = prose
    .split(/\n\s*\n|\n(?=\s*@\w)/)
    .map((it) => oneLine(it.split("\n").filter(isTelling).join(" ")))
    .find((it) => /\p{L}{2}/u.test(it) && !LEGAL.test(it) && !/^[@:#]/.test(it));
  return paragraph
    ? clip(
        paragraph.match(/^.{12,}?(?<!\b(?:e\.g|i\.e|etc|vs))(?:[.!?](?= |$)|。)/)?.[0] ?? paragraph,
        MAX_PURPOSE,
      )
    : null;
}

/** The runs of comments before the first code, other than one that documents the definition below it. */
function headerComments(root: Node, symbols: CodeSymbol[]): string[] {
  const runs: { start: number; text: string }[] = [];
  let end = -1;
  for (let node = root.firstNamedChild; node; node = node.nextNamedSibling) {
    if (/^(?:php_tag|hash_bang_line|inner_attribute_item|shebang)$/.test(node.type)) continue;
    if (!isComment(node) || runs.length > 8) break;
    const [start, last] = [node.startPosition.row + 1, runs.at(-1)];
    if (last && start <= end + 1 && !node.text.startsWith("/*")) last.text += `\n${node.text.trimEnd()}`;
    else runs.push({ start, text: node.text.trimEnd() });
    end = lastLine(node);
  }
  const taken = symbols[0]?.docStart ?? Number.POSITIVE_INFINITY;
  const isOfFile = ({ start, text }: (typeof runs)[number]): boolean =>
    start < taken || /^\/\/!|^#!|[@\\]file/.test(text);
  return runs.filter(isOfFile).map(({ text }) => withoutMarkers(text));
}

const squash = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The definition that the file is named for, or its only public one. */
function mainSymbol(path: string, symbols: CodeSymbol[]): CodeSymbol | undefined {
  const own = symbols.filter((it) => isDefinition(it) && it.kind !== "impl" && it.kind !== "method");
  const stem = squash(posix.basename(path).replace(/\..*/, ""));
  const exported = own.filter(({ isPublic, depth }) => isPublic && depth === 0);
  return own.find(({ name }) => squash(name) === stem) ?? (exported.length === 1 ? exported[0] : undefined);
}

function docsOf(
  { start, docStart, end }: CodeSymbol,
  root: Node,
  text: string,
  { docstring }: Language,
): string {
  const above = docStart ? text.split("\n", start - 1).slice(docStart - 1) : [];
  const comment = withoutMarkers(above.filter((line) => !/^\s*(?:#\[|@)/.test(line)).join("\n"));
  if (!docstring) return comment;
  const node = root.namedChildren.find((it) => it.startPosition.row + 1 === start && lastLine(it) === end);
  return docstring(field(field(node, "definition") ?? node, "body")) ?? comment;
}

export function purposeOf(
  path: string,
  text: string,
  root: Node,
  symbols: CodeSymbol[],
  language: Language,
): string | null {
  const comments = headerComments(root, symbols).filter(
    (it) => !LEGAL.test(it.slice(0, 300)) || /[@\\](?:file|brief)/.test(it),
  );
  for (const docs of [language.docstring?.(root) ?? "", ...comments]) {
    const sentence = docs && firstSentence(docs, path);
    if (sentence) return sentence;
  }
  const main = mainSymbol(path, symbols);
  const sentence = main && firstSentence(docsOf(main, root, text, language), path);
  if (!main || !sentence) return null;
  return sentence.includes(main.name) ? sentence : `${main.name}: ${sentence}`;
}
