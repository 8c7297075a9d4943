// Scores hand-offs against the facts in each <name>.expect.json of a folder.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { median } from "./measure.ts";
import { report } from "./report.ts";

/** Only this many characters of a hand-off count, which is about 1,000 tokens. */
const CAP = 4000;

interface Facts {
  lastUserRequestOfFiveWordsOrMore?: { text: string };
  filesEdited: string[];
  openTodos: { text: string }[];
  commits: { subject: string }[];
  failedCommands: { verdict: string; check: string; command: string }[];
}

interface Expected {
  transcript: string;
  mechanical: Facts;
  /** The same facts for the transcript's first lines, which end just after a failed check. */
  midway?: { firstLines: number; mechanical: Facts };
  modelLabelled?: { keyPhrases: { anyOf: string[] }[] };
}

const words = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
const opening = (text = ""): string => words(text).slice(0, 40);

export function handoff(data: string): void {
  using box = new Sandbox();
  const tally = new Map<string, { found: number; asked: number }>();
  const sizes: number[] = [];

  /** Runs `handoff`, and gives a function that counts facts in it. A fact is a list of accepted spellings. */
  function scorerOf(transcript: string): (kind: string, facts: string[][], most?: number) => void {
    const text = box.lorepin("handoff", "--transcript", transcript);
    const counted = words(text.slice(0, CAP));
    sizes.push(text.length);
    return (kind, facts, most = facts.length) => {
      const missed = facts.filter((spellings) => !spellings.some((it) => counted.includes(opening(it))));
      const [asked, found] = [Math.min(most, facts.length), Math.min(most, facts.length - missed.length)];
      if (asked === 0) return;
      const before = tally.get(kind) ?? { found: 0, asked: 0 };
      tally.set(kind, { found: before.found + found, asked: before.asked + asked });
      for (const [fact] of found < asked ? missed : [])
        console.error(`Not in the hand-off of ${basename(transcript)}, ${kind}: ${opening(fact)}`);
    };
  }

  for (const file of readdirSync(data).filter((name) => name.endsWith(".expect.json"))) {
    const expected: Expected = JSON.parse(readFileSync(join(data, file), "utf8"));
    const { transcript, mechanical: facts, midway, modelLabelled } = expected;
    const count = scorerOf(join(data, transcript));
    const request = facts.lastUserRequestOfFiveWordsOrMore;
    count("last request", request ? [[request.text]] : []);
    count(
      "edited files",
      facts.filesEdited.map((path) => [basename(path)]),
      10,
    );
    count(
      "open tasks",
      facts.openTodos.map(({ text }) => [text]),
      5,
    );
    count(
      "last commits",
      facts.commits.slice(-3).map(({ subject }) => [subject]),
    );
    count("key phrases", modelLabelled?.keyPhrases.map(({ anyOf }) => anyOf) ?? []);
    if (!midway) continue;
    const lines = readFileSync(join(data, transcript), "utf8").split("\n").slice(0, midway.firstLines);
    const countMidway = scorerOf(box.write(transcript, `${lines.join("\n")}\n`));
    const failing = midway.mechanical.failedCommands.findLast(({ verdict }) => verdict === "still failing");
    countMidway("failing check", failing ? [[failing.check, failing.command]] : []);
  }

  for (const [kind, { found, asked }] of tally)
    report({ name: `Hand-off: ${kind}`, value: found / asked, detail: `${found} of ${asked}` });
  report({
    name: "Hand-off: score",
    value: [...tally.values()].reduce((sum, { found, asked }) => sum + found / asked, 0) / tally.size,
    digits: 3,
    atLeast: 0.95,
    detail: `characters: median ${median(sizes)}, largest ${Math.max(...sizes)}`,
  });
}
