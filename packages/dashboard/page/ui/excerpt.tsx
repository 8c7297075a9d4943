import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ONCE, useQuery } from "../data/live.ts";
import { CodeBlock, numberLines } from "./code.tsx";
import { Loaded } from "./common.tsx";

const STEP = 100;

/** Shows the lines `around` one line of a file, or its first lines, and more on request until the file is whole. */
export function Excerpt({
  path,
  line,
  around,
}: {
  path: string;
  line?: number;
  around: number;
}): JSX.Element {
  const first = Math.max(1, (line ?? 1) - around);
  const [[from, to], setRange] = useState([first, line ? line + around : 2 * around] as const);
  const query = useQuery("read", { file: `./${path}`, lines: `${from}-${to}` }, { ...ONCE, keepsLast: true });
  return (
    <Loaded query={query}>
      {({ lines: count, excerpts: [{ text = "", start = 1, end = count } = {}] }) => (
        <div class="file">
          {(start > 1 || end < count) && (
            <div class="row extend">
              <span class="dim small grows">
                Lines {start}–{end} of {count}
              </span>
              {start > 1 && (
                <button type="button" class="quiet" onClick={() => setRange([Math.max(1, from - STEP), to])}>
                  More above
                </button>
              )}
              {end < count && (
                <button type="button" class="quiet" onClick={() => setRange([from, to + STEP])}>
                  More below
                </button>
              )}
              <button type="button" class="quiet" onClick={() => setRange([1, count])}>
                Whole file
              </button>
            </div>
          )}
          <CodeBlock
            label={line ? `${path} around line ${line}` : path}
            path={path}
            atFirst={Number.POSITIVE_INFINITY}
            lines={numberLines(text, start).map((it) =>
              it.number === line ? { ...it, kind: "marked" } : it,
            )}
          />
        </div>
      )}
    </Loaded>
  );
}
