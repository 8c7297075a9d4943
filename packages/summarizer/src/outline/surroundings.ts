import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import type { Gap } from "./hollow.ts";

type Place = "code" | "comment" | "string";

/** What a place in a file's text lies in. */
export type Surroundings = (index: number) => Place;

/** In lines. It keeps a long body with many matches from taking quadratic time. */
const MAX_LOOK_BACK = 200;
const STRINGS = String.raw`"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|\x60[^\x60]*(?:\x60|$)|"(?:\\.|[^"\\\n])*(?:"|$)|'(?:\\.|[^'\\\n])*(?:'|$)`;
const WITH_SLASHES = new RegExp(String.raw`//.*|/\*[\s\S]*?(?:\*/|$)|${STRINGS}`, "g");
const WITH_HASHES = new RegExp(`#.*|${STRINGS}`, "g");

/** Where nothing was parsed: whether a comment or a string is still open at the end of the text. */
function placeAfter(before: string, { docstrings }: Language): Place {
  const text = `${before}x`;
  const last = text.match(docstrings ? WITH_HASHES : WITH_SLASHES)?.at(-1);
  if (!last?.endsWith("x") || !text.endsWith(last)) return "code";
  return /^[/#]/.test(last) ? "comment" : "string";
}

function placeIn(root: Node, row: number, column: number): Place {
  const type = root.descendantForPosition({ row, column }, { row, column: column + 1 })?.type ?? "";
  if (type.includes("comment")) return "comment";
  return /string|heredoc|^regex|^(?:jsx_)?text$/.test(type) ? "string" : "code";
}

/** `root` is the tree of the text without its gaps. */
export function surroundingsIn(root: Node, lines: string[], gaps: Gap[], language: Language): Surroundings {
  const gapAt = new Array<Gap | undefined>(lines.length);
  for (const gap of gaps) gapAt.fill(gap, gap.start, gap.end);
  let [row, rowStart] = [0, 0];
  return (index) => {
    if (index < rowStart) [row, rowStart] = [0, 0];
    while (rowStart + (lines[row]?.length ?? Number.POSITIVE_INFINITY) < index)
      rowStart += (lines[row++]?.length ?? 0) + 1;
    const [gap, column] = [gapAt[row], index - rowStart];
    if (gap?.kind === "comment") return "comment";
    // What was blanked can be an example within a docstring.
    const parsed = placeIn(root, row, gap ? 0 : column);
    if (!gap || parsed !== "code") return parsed;
    const before = [
      ...lines.slice(Math.max(gap.start, row - MAX_LOOK_BACK), row),
      lines[row]?.slice(0, column),
    ];
    return placeAfter(before.join("\n").slice(-20_000), language);
  };
}
