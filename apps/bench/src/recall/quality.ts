// Recall on public data: each conversation becomes a transcript, and each question goes to the `recall` operation.

import { join } from "node:path";
import { openLorepin } from "@lorepin/sdk";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { readJsonLines } from "../code/corpora.ts";
import { withMeaning } from "../meaning.ts";
import { report } from "../report.ts";
import { projectWith } from "./conversations.ts";

/** Enough hits to hold ten conversations. */
const DEPTH = 300;
/** The first is a target, and the others are plain BM25's. */
const AT_LEAST: Record<string, number> = {
  "locomo turn R@10": 75,
  "devmem session R@5": 87.2,
  "devmem session R@10": 94.8,
  "lme-user turn R@5": 77.5,
  "lme-user turn R@10": 86.5,
  "lme-user session R@5": 88.9,
  "lme-user session R@10": 91.5,
};

type Doc = { set: string; id: string; session: string; at: string; text: string };
export type Query = { set: string; query: string; gold: string[]; goldSessions?: string[] };
type Hit = { session: string | null; at: string };

export interface Corpus {
  repo: Folder;
  docs: Doc[];
  /** A turn is known by its conversation and its time. */
  docOf(hit: Hit): Doc | undefined;
}

export const readSets = (data: string): Map<string, Doc[]> =>
  Map.groupBy(readJsonLines<Doc>(join(data, "docs.jsonl")), ({ set }) => set);

export function corpusOf(box: Sandbox, set: string, docs: Doc[]): Corpus {
  const sessions = [...Map.groupBy(docs, ({ session }) => session).values()];
  const timeOf = (turns: Doc[], index: number): number => Date.parse(turns[0]?.at ?? "") + index * 1000;
  const { repo, ids } = projectWith(
    box,
    set.replace(/\W/g, "_"),
    sessions.map((turns) =>
      turns.map(({ text }, index) => ({
        at: timeOf(turns, index),
        text,
        isUser: set.includes("user") || index % 2 === 0,
      })),
    ),
  );
  const byPlace = new Map(
    sessions.flatMap((turns, n) => turns.map((doc, index) => [`${ids[n]} ${timeOf(turns, index)}`, doc])),
  );
  return { repo, docs, docOf: ({ session, at }) => byPlace.get(`${session} ${Date.parse(at)}`) };
}

async function score(
  corpora: Map<string, Corpus>,
  queries: Query[],
  env: object,
): Promise<Map<string, number>> {
  const shares = new Map<string, number[]>();
  const add = (name: string, ranked: unknown[], gold: string[]): void => {
    for (const k of gold.length > 0 ? [5, 10] : []) {
      const found = gold.filter((it) => ranked.slice(0, k).includes(it)).length;
      shares.set(`${name} R@${k}`, [...(shares.get(`${name} R@${k}`) ?? []), found / gold.length]);
    }
  };
  for (const { set, query, gold, goldSessions } of queries) {
    const { repo, docs, docOf } = corpora.get(set) as Corpus;
    const lorepin = await openLorepin({ cwd: repo.path, env: { ...repo.env, ...env } });
    const ask = async (limit?: number): Promise<(Doc | undefined)[]> => {
      const { data, warnings } = await lorepin.run("recall", { query, limit });
      if (warnings.length > 0) throw new Error(warnings.join("\n"));
      return (data as Hit[]).map(docOf);
    };
    const [ranked, deep] = [await ask(), await ask(DEPTH)];
    const sessionOf = (id: string): string | undefined => docs.find((doc) => doc.id === id)?.session;
    const [family] = set.split("/");
    add(
      `${family} turn`,
      ranked.map((doc) => doc?.id),
      gold.filter(sessionOf),
    );
    const sessions = goldSessions ?? [...new Set(gold.map((id) => sessionOf(id) ?? id))];
    add(`${family} session`, [...new Set(deep.flatMap((doc) => doc?.session ?? []))], sessions);
  }
  // To one decimal, as the baselines are given.
  const percent = (all: number[]): number =>
    Math.round((1000 * all.reduce((sum, share) => sum + share)) / all.length) / 10;
  return new Map(Array.from(shares, ([name, all]) => [name, percent(all)]));
}

export async function recallQuality(data: string): Promise<void> {
  using box = new Sandbox();
  const corpora = new Map(Array.from(readSets(data), ([set, docs]) => [set, corpusOf(box, set, docs)]));
  const queries = readJsonLines<Query>(join(data, "queries.jsonl"));
  const byWords = await score(corpora, queries, {});
  for (const [name, value] of byWords) report({ name, value, digits: 1, atLeast: AT_LEAST[name] });
  const env = withMeaning(
    box,
    Array.from(corpora.values(), ({ repo }) => repo),
  );
  // Ten hits are what a call gives, and there meaning has to earn its place.
  for (const [name, value] of await score(corpora, queries, env))
    report({
      name: `${name}, with meaning`,
      value,
      digits: 1,
      atLeast: name.endsWith("@10") ? byWords.get(name) : undefined,
    });
}
