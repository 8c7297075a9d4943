import type { JSX } from "preact";
import { CodeBlock, type CodeLine } from "./code.tsx";

const KINDS: Record<string, CodeLine["kind"]> = { "+": "added", "-": "removed" };
/** Matches the header lines that only repeat the file's name. Lines about modes, renames and binaries are kept. */
const NOISE = /^(?:index |--- |\+\+\+ )/;

function fileOf(part: string): { name: string; oldPath?: string; lines: CodeLine[] } {
  const [first = "", ...rest] = part.replace(/\n$/, "").split("\n");
  let number: number | undefined;
  const lines = rest.flatMap((text): CodeLine[] => {
    const hunk = text.match(/^@@ -\S+ \+(\d+)/);
    if (hunk) number = Number(hunk[1]);
    if (hunk || number === undefined) return NOISE.test(text) ? [] : [{ text, kind: "hunk" }];
    const kind = KINDS[text.charAt(0)];
    return [{ text: text.replace(/\r$/, ""), kind, number: /^[-\\]/.test(text) ? undefined : number++ }];
  });
  const names = first.slice("diff --git ".length);
  return {
    name: names.match(/^a\/(.+) b\/\1$/)?.[1] ?? names,
    oldPath: part.match(/^--- a\/(.+?)\t?$/m)?.[1],
    lines,
  };
}

export const Diff = ({ text }: { text: string }): JSX.Element => (
  <>
    {text
      .split(/(?<=\n)(?=diff --git )/)
      .map(fileOf)
      .map(({ name, oldPath, lines }) => (
        <div key={name} class="file">
          <p class="path">{name}</p>
          <CodeBlock label={`Changes to ${name}`} lines={lines} path={oldPath} />
        </div>
      ))}
  </>
);
