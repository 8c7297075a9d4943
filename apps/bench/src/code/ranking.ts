import { join } from "node:path";
import { CLI, type Folder } from "@lorepin/testkit";
import { report } from "../report.ts";
import { readJsonLines } from "./corpora.ts";

const TARGETS: Record<string, number> = { all: 0.76, symbol: 0.93 };

interface Row {
  group: string;
  n: number;
  ndcg10: number;
  margin: number;
  recall5: number;
  acc1: number;
}

function output(folder: Folder, args: string[], input?: string): string {
  const { status, stdout, stderr } = folder.run(process.execPath, args, { input });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return stdout;
}

/** Runs each query as a command of its own, and has the data's scorer score them. A `variant` has no targets. */
export function ranking(box: Folder, repos: Map<string, Folder>, data: string, variant?: string): void {
  const queries = join(data, "queries.jsonl");
  const lines = readJsonLines<{ corpus: string; query: string }>(queries).map(({ corpus, query }) => {
    const hits: { path: string }[] = JSON.parse(
      output(repos.get(corpus) as Folder, [CLI, "search", "--json", "-"], query),
    );
    return JSON.stringify({ corpus, query, ranked: hits.map(({ path }) => path) });
  });
  const rows: Row[] = JSON.parse(
    output(box, [join(data, "score.mjs"), queries, box.write("run.jsonl", lines.join("\n")), "--json"]),
  );
  for (const { group, n, ndcg10, margin, recall5, acc1 } of rows) {
    report({
      name: `NDCG@10, ${group} (${n})${variant ? `, ${variant}` : ""}`,
      value: ndcg10,
      digits: 3,
      atLeast: variant ? undefined : TARGETS[group],
      detail: `±${margin.toFixed(2)}; Recall@5 ${recall5.toFixed(2)}; first hit right ${acc1.toFixed(2)}`,
    });
  }
}
