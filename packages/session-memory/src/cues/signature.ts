// Tells whether two failures are the same error, though their times, line numbers and folders differ.
import { digest } from "@lorepin/core-store";

/** Words that any failure may have. */
const GENERIC = new Set(
  `a an and assert assertion assertionerror actual are at be build but call case cases code command compilation
  compile could deep deeply did due duration equal equality err error errors exception exit exited expect expected fail
  failed failing failure failures false fatal file files for found from got in info is issues last left line make
  most must no not of ok on out pass passed passing previous problem problems process received recent result right
  run should skipped status strictly suite suites summary test tests the to tobe toequal tostrictequal total traceback
  true value values want warning warnings was were with`.split(/\s+/),
);

const VARYING: [RegExp, string][] = [
  [/(?:[a-z]:)?(?:[\\/][\w.@+-]+){2,}(?=[\\/][\w.@+-])/g, ""],
  [
    /(?<=\w):\d+(?::\d+)?(?=[:)]| [a-z-])|(?<=\.[a-z]{1,4}):\d+(?::\d+)?|\(\d+,\d+\)|\bline \d+|(?<=^not ok) \d+/g,
    "",
  ],
  [
    /\b\d+(?:\.\d+)? ?(?:ms|s|sec|seconds)\b|\b0x[0-9a-f]+|\b[0-9a-f-]{12,}\b|\d\d:\d\d:\d\d\S*|\d{4}-\d\d-\d\dt?/g,
    "",
  ],
];

/** A file's name or a count of failures fits many errors. */
function isTelling(line: string): boolean {
  const words =
    line.replace(/\S*[\w-]\.[a-z]\w{0,3}\b(?!\()|\S+\/\S+\/\S+/g, " ").match(/\p{L}[\p{L}\p{N}_]*/gu) ?? [];
  return words.filter((word) => !GENERIC.has(word)).join("").length >= 4;
}

/** A key for each line of an excerpt that says what went wrong. */
export function signatureOf(excerpt: string): string[] {
  const lines = excerpt
    .toLowerCase()
    .split(" | ")
    .map((line) => VARYING.reduce((text, [pattern, by]) => text.replace(pattern, by), line))
    .map((line) => line.replace(/\s+/g, " ").trim());
  return [...new Set(lines.filter(isTelling))].map(digest);
}

/** They share half the lines of the shorter, and a third of the longer. */
export function isSameError(one: string[], other: string[]): boolean {
  const shared = one.filter((line) => other.includes(line)).length;
  return (
    shared > 0 &&
    shared * 2 >= Math.min(one.length, other.length) &&
    shared * 3 >= Math.max(one.length, other.length)
  );
}
