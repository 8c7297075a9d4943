import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import type { Gap } from "./blank-bodies.ts";

type SyntaxKind = "code" | "comment" | "string";

/** Tells whether an offset in a file's text is in code, a comment or a string. */
export type SyntaxKindAt = (index: number) => SyntaxKind;

/** The limit keeps a long body with many matches from taking quadratic time. */
const MAX_LOOK_BACK_LINES = 200;
const STRINGS = String.raw`"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|\x60[^\x60]*(?:\x60|$)|"(?:\\.|[^"\\\n])*(?:"|$)|'(?:\\.|[^'\\\n])*(?:'|$)`;
const WITH_SLASHES = new RegExp(String.raw`//.*|/\*[\s\S]*?(?:\*/|$)|${STRINGS}`, "g");
const WITH_HASHES = new RegExp(`#.*|${STRINGS}`, "g");

/** For blanked code, which has no tree: checks whether a comment or a string is still open at the end. */
function kindAtEnd(before: string, { docstrings }: Language): SyntaxKind {
  const text = `${before}x`;
  const last = text.match(docstrings ? WITH_HASHES : WITH_SLASHES)?.at(-1);
  if (!last?.endsWith("x") || !text.endsWith(last)) return "code";
  return /^[/#]/.test(last) ? "comment" : "string";
}

function kindInTree(root: Node, row: number, column: number): SyntaxKind {
  const type = root.descendantForPosition({ row, column }, { row, column: column + 1 })?.type ?? "";
  if (type.includes("comment")) return "comment";
  return /string|heredoc|^regex|^(?:jsx_)?text$/.test(type) ? "string" : "code";
}

/** `root` is the tree of the blanked text, and `lines` are the original lines. */
export function kindLookup(root: Node, lines: string[], gaps: Gap[], language: Language): SyntaxKindAt {
  const gapAt = new Array<Gap | undefined>(lines.length);
  for (const gap of gaps) gapAt.fill(gap, gap.start, gap.end);
  let [row, rowStart] = [0, 0];
  return (index) => {
    if (index < rowStart) [row, rowStart] = [0, 0];
    while (rowStart + (lines[row]?.length ?? Number.POSITIVE_INFINITY) < index)
      rowStart += (lines[row++]?.length ?? 0) + 1;
    const [gap, column] = [gapAt[row], index - rowStart];
    if (gap?.kind === "comment") return "comment";
    // The blanked code may be an example inside a docstring.
    const parsed = kindInTree(root, row, gap ? 0 : column);
    if (!gap || parsed !== "code") return parsed;
    const before = [
      ...lines.slice(Math.max(gap.start, row - MAX_LOOK_BACK_LINES), row),
      lines[row]?.slice(0, column),
    ];
    return kindAtEnd(before.join("\n").slice(-20_000), language);
  };
}
