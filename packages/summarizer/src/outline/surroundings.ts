import type { Node } from "web-tree-sitter";
import type { Hollowed } from "./hollow.ts";
import type { Parse } from "./parser.ts";

/** What a place in a file's text lies in. */
export type Surroundings = (index: number) => "code" | "comment" | "string";

function placeIn(root: Node, row: number, column: number): ReturnType<Surroundings> {
  const type = root.descendantForPosition({ row, column }, { row, column: column + 1 })?.type ?? "";
  if (type.includes("comment")) return "comment";
  return /string|heredoc|^regex|^(?:jsx_)?text$/.test(type) ? "string" : "code";
}

/** `root` is the tree of the hollowed text. A blanked body is only parsed when something in it is asked about. */
export function surroundingsIn(
  root: Node,
  lines: string[],
  gaps: Hollowed["gaps"],
  parse: Parse,
): Surroundings {
  let [row, rowStart] = [0, 0];
  return (index) => {
    if (index < rowStart) [row, rowStart] = [0, 0];
    while (rowStart + (lines[row]?.length ?? Number.POSITIVE_INFINITY) < index)
      rowStart += (lines[row++]?.length ?? 0) + 1;
    const column = index - rowStart;
    const gap = gaps.find(({ end }) => end > row);
    if (!gap || gap.start > row) return placeIn(root, row, column);
    if (gap.isComment) return "comment";
    const before = lines.slice(gap.start, row).join("\n") + lines[row]?.slice(0, column);
    // Nothing can have begun a string or a comment.
    if (!/["'`#]|\/[/*]/.test(before)) return "code";
    return parse([...lines.slice(gap.start, gap.end), ""].join("\n"), (body) =>
      placeIn(body, row - gap.start, column),
    );
  };
}
