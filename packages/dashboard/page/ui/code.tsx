import { showInvisible } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Scroller, useShowMore } from "./common.tsx";
import { lazy } from "./lazy.tsx";

export interface CodeLine {
  number?: number;
  text: string;
  kind?: "added" | "removed" | "hunk" | "marked";
}

const MAX_COLUMNS = 2000;

const AboutCode = lazy(async () => (await import("./about-code.tsx")).AboutCode);

export const numberLines = (text: string, start: number): CodeLine[] =>
  text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line, index) => ({ number: start + index, text: line }));

/** The numbers in a diff are not this checkout's, so a diff asks about its whole file. */
function WhyButton({ path, lines }: { path: string; lines: CodeLine[] }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const own = lines.some(({ kind }) => kind && kind !== "marked") ? [] : lines;
  const [start, end] = [own[0]?.number, own.at(-1)?.number];
  return (
    <div class="about-code">
      <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        Why, and uses
      </button>
      {isOpen && (
        <AboutCode
          path={path}
          range={start && end ? { start, end } : undefined}
          marked={own.find(({ kind }) => kind === "marked")?.number}
        />
      )}
    </div>
  );
}

/**
 * Shows code with line numbers. Characters that could hide or reorder text are shown as escapes. Code from a file of the
 * checkout has its `path`, and can then be asked about.
 */
export function CodeBlock({
  label,
  lines,
  path,
  atFirst = 400,
}: {
  label: string;
  lines: CodeLine[];
  path?: string;
  /** How many lines are shown until more are asked for. */
  atFirst?: number;
}): JSX.Element {
  const [shown, more] = useShowMore(lines, atFirst);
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
      {path && <WhyButton path={path} lines={lines} />}
    </>
  );
}
