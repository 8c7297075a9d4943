// Recall's table, on questions whose answers are known to be in certain turns or conversations.
import { join } from "node:path";
import { defineOperation } from "@lorepin/core-store";
import { RECALL_WEIGHTS, search, withRecallIndex } from "@lorepin/recall/internal";
import { openLorepin } from "@lorepin/sdk";
import { Sandbox } from "@lorepin/testkit";
import * as z from "zod";
import { readJsonLines } from "../code/corpora.ts";
import { type Corpus, corpusOf, type Query, readSets } from "../recall/quality.ts";
import { printFit } from "./cross-validation.ts";
import { bestScores, type Example, type Group, type Model, type Weights } from "./model.ts";
import { chosen } from "./only.ts";

type Name = keyof typeof RECALL_WEIGHTS;
type Database = Parameters<typeof search>[0];

/** Recall ranks this many items in full, however few it is asked for. */
const CANDIDATES = 80;

const RECALL: Model<Name> = {
  title: "Recall: RECALL_WEIGHTS in packages/recall/src/rank.ts",
  present: RECALL_WEIGHTS,
  kind: "ranking",
  // BM25's two constants shape a curve.
  limits: { k1: [0.1, 3], b: [0, 1] },
  rounds: 3,
  step: 1e-3,
};

/** Where the labels name conversations and no turns, a conversation has the score of its best turn. */
function exampleOf(
  db: Database,
  { docs, docOf }: Corpus,
  { query, gold, goldSessions }: Query,
): Example<Name> {
  const turns = gold.filter((id) => docs.some((doc) => doc.id === id));
  const level = turns.length > 0 ? "id" : "session";
  const find = (weights: Weights<Name>) => search(db, query, {}, CANDIDATES, undefined, weights);
  return {
    right: new Set(turns.length > 0 ? turns : (goldSessions ?? gold)),
    scorer(weights) {
      const usual = find(weights);
      return async (nearby) => {
        // A query of many rare words has high scores throughout. In units of its best, it counts like any other.
        const unit = (await usual)[0]?.score ?? 1;
        return bestScores(
          (await (nearby === weights ? usual : find(nearby))).map(({ id, session, at, score }) => [
            docOf({ session, at: new Date(at).toISOString() })?.[level] ?? id,
            score / unit,
          ]),
        );
      };
    },
  };
}

function groupOf(corpus: Corpus, queries: Query[]): Group<Name> {
  return async <T>(work: (examples: Example<Name>[]) => Promise<T>) => {
    const operation = defineOperation({
      name: "fit",
      summary: "Run the examples against recall's index",
      effect: "read",
      catchUp: "conversations",
      input: z.object({}),
      run: (context): Promise<T> =>
        withRecallIndex(context, (db) => work(queries.map((it) => exampleOf(db, corpus, it)))),
      render: () => "",
    });
    const lorepin = await openLorepin({ cwd: corpus.repo.path, env: corpus.repo.env });
    const { data, warnings } = await lorepin.run(operation);
    if (warnings.length > 0) throw new Error(warnings.join("\n"));
    return data;
  };
}

export async function fitRecall(data: string, only?: string): Promise<void> {
  using box = new Sandbox();
  const [sets, queries] = [readSets(data), readJsonLines<Query>(join(data, "queries.jsonl"))];
  const groups = chosen([...sets.keys()], only).map((name) =>
    groupOf(
      corpusOf(box, name, sets.get(name) ?? []),
      queries.filter(({ set }) => set === name),
    ),
  );
  await printFit(RECALL, groups);
}
