// After how many tasks a protocol pays off. Each installation is compared with itself, since projects differ far more
// than protocols do, and has one voice, however much it sends.
import type { Thresholds } from "@lorepin/telemetry/wire";
import { median } from "simple-statistics";
import type { Bindings } from "./bindings.ts";
import { countKept, firstDay } from "./observations.ts";

/** Costs are in input tokens. This is about how the others are priced against those. */
const WEIGHT = { output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
/** What a model is taken to read in order to draft a protocol. */
const DRAFT_PROMPT = 1500;

/** Up to here the answer is worked out for each request, and beyond once an hour. */
const FEW_ROWS = 5000;
const FRESH_MS = 3_600_000;

/** Failed runs are left out: giving up early is no saving. */
const MEDIANS = `WITH runs AS (
    SELECT data ->> 'taskType' AS type, installation, data ->> 'protocolTokens' AS protocol,
      (data ->> 'inputTokens') + (data ->> 'outputTokens') * ${WEIGHT.output} +
      (data ->> 'cacheReadTokens') * ${WEIGHT.cacheRead} + (data ->> 'cacheWriteTokens') * ${WEIGHT.cacheWrite} AS cost
    FROM observations WHERE day >= ? AND data ->> 'outcome' = 'done'
  ), ranked AS (
    SELECT *, row_number() OVER (side ORDER BY cost) AS place, count(*) OVER side AS size
    FROM runs WINDOW side AS (PARTITION BY type, installation, protocol > 0)
  )
  SELECT type, avg(cost) FILTER (WHERE protocol = 0) - avg(cost) FILTER (WHERE protocol > 0) AS saving,
    max(protocol) AS protocol,
    max(size) FILTER (WHERE protocol = 0) AS runsWithout, max(size) FILTER (WHERE protocol > 0) AS runsWith
  FROM ranked WHERE place IN ((size + 1) / 2, (size + 2) / 2) GROUP BY type, installation HAVING saving NOTNULL`;

/** One installation's median run of a type without a protocol, against its median run with one. */
interface Comparison {
  type: string;
  saving: number;
  protocol: number;
  runsWithout: number;
  runsWith: number;
}

function thresholdOf(env: Bindings, all: Comparison[]): Thresholds[string] | undefined {
  const sum = (side: "runsWith" | "runsWithout"): number => all.reduce((total, it) => total + it[side], 0);
  const [runsWith, runsWithout] = [sum("runsWith"), sum("runsWithout")];
  if (all.length < Number(env.MIN_INSTALLATIONS) || Math.min(runsWith, runsWithout) < Number(env.MIN_RUNS))
    return undefined;
  const saving = median(all.map((it) => it.saving));
  const writing = DRAFT_PROMPT + WEIGHT.output * median(all.map((it) => it.protocol));
  return {
    breakEven: saving >= 1 ? Math.ceil(writing / saving) : null,
    runs: runsWith + runsWithout,
    installations: all.length,
  };
}

async function workOut(env: Bindings): Promise<Thresholds> {
  const { results } = await env.DB.prepare(MEDIANS).bind(firstDay()).all<Comparison>();
  return Object.fromEntries(
    [...Map.groupBy(results, ({ type }) => type)].flatMap(([type, all]) => {
      const threshold = thresholdOf(env, all);
      return threshold ? [[type, threshold]] : [];
    }),
  );
}

export async function thresholdsOf(env: Bindings): Promise<Thresholds> {
  if ((await countKept(env)) <= FEW_ROWS) return workOut(env);
  const kept = await env.DB.prepare("SELECT data FROM answers WHERE name = 'thresholds' AND at > ?")
    .bind(Date.now() - FRESH_MS)
    .first<string>("data");
  if (kept) return JSON.parse(kept);
  const thresholds = await workOut(env);
  await env.DB.prepare("INSERT OR REPLACE INTO answers VALUES ('thresholds', ?, ?)")
    .bind(Date.now(), JSON.stringify(thresholds))
    .run();
  return thresholds;
}
