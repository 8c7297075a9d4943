// Tells whether two failures are the same error, though their times, line numbers and folders differ.

import { redact } from "@lorepin/core-store";
import { digest, oneLine } from "@lorepin/core-store/internal";

const MAX_KEYS = 3;
const MAX_LINE = 400;

/** Lines that say what went wrong. The first group is the message. */
const MESSAGES = [
  /^(?:E |Caused by: |Uncaught )?((?:[\w.$]*(?:Error|Exception)|panic|fatal|FATAL|error|ERROR)\b(?: ?\[\w+\]| [A-Z]+\d+)?: .+)/,
  /^\S+[:(]\d+(?:[:,]\d+)?\)?(?::| -) (?!in \S+$|warning|note)(.+)/,
  /^\d+:\d+ error (.+)/,
  /^npm (?:error|ERR!) (?!code|path|command|errno|syscall|A complete|To see|workspace|location|Lifecycle)(.+)/,
  // Each is tied to where it can start, since trying every place in a long line takes quadratic time.
  /((?<![^\s:])[^\s:]+: (?:command )?not found$|^.+: (?:No such file or directory|Permission denied|Connection refused)$)/,
];
/** Lines that name a failed test. */
const TESTS = [
  /^(?:not ok \d+ -|--- FAIL:|[●×✖✗]) (.+?)(?: \(?[\d.]+ ?m?s\)?)?$/,
  /^FAIL (?:\|\S+\| )?(\S+ > .+)/,
  /^FAILED (\S+::\S+)/,
  /^test (\S+) \.\.\. FAILED/,
  /^(?:FAIL|ERROR): (test\S+ .+)/,
];
/** A failed assertion is identified by its test's name, since its values vary and its wording is generic. */
const COMPARISON = /^(?:\w+\.)*(?:assert|expect|comparison)|^error: expect\(/i;
/** What tools add to any failure. */
const BOILERPLATE = [
  /could not compile|test failed, to rerun|aborting due to|failing tests:/i,
  /command failed|exit(?:ed with)? (?:status|code)/i,
  /^error: [|>]-?$|^\w*(?:Error|Exception)$/i,
];

const VARYING = [
  /(?:[a-z]:)?(?:[\\/][\w.@+-]+){2,}(?=[\\/][\w.@+-])/g,
  /(?<=\.[a-z]{1,4}):\d+(?::\d+)?|\(\d+,\d+\)|\bline \d+| \[recovered.*/g,
  /\b\d+(?:\.\d+)? ?(?:ms|s|sec|seconds)\b|\b0x[0-9a-f]+|\b[0-9a-f-]{12,}\b|\d\d:\d\d:\d\d\S*|\d{4}-\d\d-\d\dt?/g,
];

const isBoilerplate = (text: string): boolean => BOILERPLATE.some((pattern) => pattern.test(text));

const matching = (lines: string[], patterns: RegExp[]): string[] =>
  lines.flatMap((line) => patterns.map((pattern) => pattern.exec(line)?.[1]).find(Boolean) ?? []);

/** In Rust, a panic has its message on the next line, and an error has its details below the code. */
const linesOf = (output: string): string[] =>
  output
    .replace(/^thread '.{1,200} panicked at .{1,200}:\r?\n/gm, "panic: ")
    .replace(/^(error\[E\d+\]: .*)(?:\r?\n[ \d].{0,300}){1,8}?\n[ |-]{1,300}\^+ (.*)/gm, "$1: $2")
    .replace(/^panic: assertion/gm, "AssertionError:")
    .split("\n")
    .map((line) => oneLine(line.slice(0, MAX_LINE)))
    .filter(Boolean);

function causesIn(output: string): string[] {
  const lines = linesOf(output);
  const [messages, tests] = [
    matching(lines, MESSAGES).filter((it) => !isBoilerplate(it)),
    matching(lines, TESTS),
  ];
  const [first] = messages;
  if (tests.length > 0 && (!first || COMPARISON.test(first))) return tests.map((name) => `test ${name}`);
  if (first) return messages.filter((it, index) => index === 0 || !COMPARISON.test(it));
  // The program may have printed a single message and exited.
  return lines.length <= 2 && !isBoilerplate(lines.join()) && /\p{L}.{10}/u.test(lines.join())
    ? [lines.join(" ")]
    : [];
}

/** Digests of the first few errors in a command's output. The list is empty if no error is clear. */
export function errorSignature(output: string): string[] {
  const causes = [...new Set(causesIn(output))]
    .slice(0, MAX_KEYS)
    .map((cause) => redact(cause).toLowerCase());
  return [
    ...new Set(
      causes.map((cause) => digest(oneLine(VARYING.reduce((text, it) => text.replace(it, ""), cause)))),
    ),
  ];
}
