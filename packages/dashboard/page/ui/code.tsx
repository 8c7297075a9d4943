import { showInvisible } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { Scroller, useShowMore } from "./common.tsx";

export interface CodeLine {
  number?: number;
  text: string;
  kind?: "added" | "removed" | "hunk" | "marked";
}

const MAX_COLUMNS = 2000;

export const numberLines = (text: string, start: number): CodeLine[] =>
  text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line, index) => ({ number: start + index, text: line }));

/** Shows code with line numbers. Characters that could hide or reorder text are shown as escapes. */
export function CodeBlock({ label, lines }: { label: string; lines: CodeLine[] }): JSX.Element {
  const [shown, more] = useShowMore(lines, 400);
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
              {`${showInvisible(text)}\n`}
            </span>
          ))}
        </pre>
      </Scroller>
      {more}
    </>
  );
}
