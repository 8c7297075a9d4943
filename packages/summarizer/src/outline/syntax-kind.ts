import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import { CODE_LANGUAGES } from "../languages/registry.ts";
import { maskText } from "../syntax/mask.ts";
import type { Gap } from "./gaps.ts";

type SyntaxKind = "code" | "comment" | "string";

/** Tells whether an offset in a file's text is in code, a comment or a string. */
export type SyntaxKindAt = (index: number) => SyntaxKind;

/** For blanked code, which has no tree. `masked` has spaces for comments, and for all but the quotes of strings. */
function kindInMask(masked: string, index: number): SyntaxKind {
  if (masked[index] !== " ") return "code";
  return masked.slice(0, index).split('"').length % 2 === 0 ? "string" : "comment";
}

function kindInTree(root: Node, row: number, column: number): SyntaxKind {
  const type = root.descendantForPosition({ row, column }, { row, column: column + 1 })?.type ?? "";
  if (type.includes("comment")) return "comment";
  return /string|heredoc|^regex|^(?:jsx_)?text$/.test(type) ? "string" : "code";
}

/** `root` is the tree of the blanked text, and `lines` are the original lines. */
export function kindLookup(root: Node, lines: string[], gaps: Gap[], language: Language): SyntaxKindAt {
  // The lines are only the code of a component, and a script may have no extension, so its own path would mislead.
  const { name, grammars } = CODE_LANGUAGES.find((it) => it.name === language.name) ?? language;
  const path = `${name}.${Object.keys(grammars)[0]}`;
  const gapAt = new Array<Gap | undefined>(lines.length);
  for (const gap of gaps) gapAt.fill(gap, gap.start, gap.end);
  let [row, rowStart] = [0, 0];
  let last: { gap: Gap; start: number; masked: string; around: SyntaxKind } | undefined;
  return (index) => {
    if (index < rowStart) [row, rowStart] = [0, 0];
    while (rowStart + (lines[row]?.length ?? Number.POSITIVE_INFINITY) < index)
      rowStart += (lines[row++]?.length ?? 0) + 1;
    const [gap, column] = [gapAt[row], index - rowStart];
    if (gap?.kind === "comment") return "comment";
    if (!gap) return kindInTree(root, row, column);
    if (last?.gap !== gap) {
      const start = lines.slice(gap.start, row).reduce((at, line) => at - line.length - 1, rowStart);
      const masked = maskText(path, lines.slice(gap.start, gap.end).join("\n"));
      last = { gap, start, masked, around: kindInTree(root, row, 0) };
    }
    // The blanked code may be an example inside a docstring.
    return last.around === "code" ? kindInMask(last.masked, index - last.start) : last.around;
  };
}
