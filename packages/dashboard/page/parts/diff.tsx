import type { JSX } from "preact";
import { Code, type Line } from "./code.tsx";

const KINDS: Record<string, Line["kind"]> = { "+": "added", "-": "removed" };
/** The lines of a file's header that only repeat its name. Those on its mode, a rename or a binary change stay. */
const NOISE = /^(?:index |--- |\+\+\+ )/;

function fileOf(part: string): { name: string; lines: Line[] } {
  const [first = "", ...rest] = part.replace(/\n$/, "").split("\n");
  let number: number | undefined;
  const lines = rest.flatMap((text): Line[] => {
    const hunk = text.match(/^@@ -\S+ \+(\d+)/);
    if (hunk) number = Number(hunk[1]);
    if (hunk || number === undefined) return NOISE.test(text) ? [] : [{ text, kind: "hunk" }];
    const kind = KINDS[text.charAt(0)];
    return [{ text: text.replace(/\r$/, ""), kind, number: /^[-\\]/.test(text) ? undefined : number++ }];
  });
  const names = first.slice("diff --git ".length);
  return { name: names.match(/^a\/(.+) b\/\1$/)?.[1] ?? names, lines };
}

export const Diff = ({ text }: { text: string }): JSX.Element => (
  <>
    {text
      .split(/(?<=\n)(?=diff --git )/)
      .map(fileOf)
      .map(({ name, lines }) => (
        <div key={name} class="file">
          <p class="path">{name}</p>
          <Code label={`Changes to ${name}`} lines={lines} />
        </div>
      ))}
  </>
);
