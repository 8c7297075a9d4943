// One enormous line of a fragment that is repeated, at two lengths. Linear work takes four times as long, and quadratic sixteen.

import { readTranscript } from "@lorepin/clients";
import { redact } from "@lorepin/core-store";
import { outlineSource } from "@lorepin/summarizer";
import { ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { report } from "./report.ts";

const FRAGMENTS = [
  "a",
  " ",
  "a=",
  "token=",
  'password="',
  "eyJ",
  "://a:",
  "curl ",
  "\\",
  '"',
  "`",
  "(",
  "<",
  "[",
  "a.",
  "a::",
  "-----BEGIN PRIVATE KEY-----",
];
/** Below this, a ratio is noise. */
const LEAST_MS = 20;

function readAsTranscript(folder: Folder, line: string): void {
  const session = new ClaudeSession(folder);
  session.branch = "main";
  const { file } = session.user(line).bash(`npm test ${line}`, line, 1).reply(line);
  const entries = [...readTranscript(file)].flatMap((batch) => batch.entries);
  if (!entries.some(({ kind }) => kind === "command")) throw new Error("The transcript was not read.");
}

const SOURCES: Record<string, (line: string) => string> = {
  "a.ts": (line) => `export const a = ${line};`,
  "a.py": (line) => `def a(${line}): pass`,
  "a.go": (line) => `package a\nimport "${line}"\nfunc (${line}) A() {}`,
  "a.rs": (line) => `impl ${line}::B {}\npub use ${line};`,
  "a.cpp": (line) => `void ${line}() {}`,
  "a.md": (line) => `# ${line}`,
};

async function fastest(work: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < 2) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.max(LEAST_MS, Math.min(...times));
}

export async function lines(): Promise<void> {
  using box = new Sandbox();
  const jobs: [name: string, length: number, work: (line: string) => unknown][] = [
    ["Redaction", 1_000_000, redact],
    ["A transcript", 1_000_000, (line) => readAsTranscript(box, line)],
    ...Object.entries(SOURCES).map(([path, source]): (typeof jobs)[number] => [
      `An outline of ${path}`,
      50_000,
      (line) => outlineSource(path, source(line)),
    ]),
  ];
  for (const [name, length, work] of jobs) {
    let worst = { ratio: 0, fragment: "", ms: 0 };
    for (const fragment of FRAGMENTS) {
      const time = (size: number): Promise<number> =>
        fastest(() => work(fragment.repeat(size / fragment.length)));
      const [short, ms] = [await time(length), await time(4 * length)];
      if (ms / short > worst.ratio) worst = { ratio: ms / short, fragment, ms };
    }
    const detail = `at worst, with ${JSON.stringify(worst.fragment)}: ${worst.ms.toFixed(0)} ms`;
    report({
      name: `${name}, a line 4 times as long`,
      value: worst.ratio,
      unit: "x",
      digits: 1,
      atMost: 8,
      detail,
    });
  }
}
