// Lorepin reads files as they are saved. This translates line numbers between that text and the one in the editor.
import { diffArrays } from "diff";
import { type Uri, workspace } from "vscode";

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export const savedText = async (uri: Uri): Promise<string> =>
  workspace.decode(await workspace.fs.readFile(uri), { uri });

/**
 * For each line of `from`, counted from 0, its place in `to`. A line that was changed or removed is not `isKept`, and
 * has the place of what stands there now.
 */
export function lineMap(from: string, to: string): { line: number; isKept: boolean }[] {
  const [before, after] = [from, to].map((text) => linesOf(text).map((line) => line.trim())) as [
    string[],
    string[],
  ];
  const places: { line: number; isKept: boolean }[] = [];
  let line = 0;
  for (const { added, removed, count } of diffArrays(before, after)) {
    for (let at = 0; at < count && !added; at++)
      places.push({ line: removed ? line : line + at, isKept: !removed });
    if (!removed) line += count;
  }
  return places;
}
