import { visible } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { Scroller, useFirst } from "./parts.tsx";

export interface Line {
  number?: number;
  text: string;
  kind?: "added" | "removed" | "hunk" | "marked";
}

const MAX_COLUMNS = 2000;

export const linesOf = (text: string, start: number): Line[] =>
  text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line, index) => ({ number: start + index, text: line }));

/** Characters that would hide or reorder code are spelt out. */
export function Code({ label, lines }: { label: string; lines: Line[] }): JSX.Element {
  const [shown, more] = useFirst(lines, 400);
  return (
    <>
      <Scroller label={label} kind="code">
        <pre>
          {shown.map(({ number, text, kind = "" }, index) => (
            <span
              key={index}
              class={`line ${kind} ${text.length > MAX_COLUMNS ? "long" : ""}`}
              data-number={number}
            >
              {`${visible(text)}\n`}
            </span>
          ))}
        </pre>
      </Scroller>
      {more}
    </>
  );
}
