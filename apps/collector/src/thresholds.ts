// Estimates after how many tasks a protocol pays off. Each installation is compared with itself, since projects differ
// far more than protocols do. Each counts once, however much it sends.
import type { Thresholds } from "@lorepin/telemetry/wire";
import { median, sum } from "simple-statistics";
import type { Bindings } from "./bindings.ts";
import { countObservations, oldestKeptDay } from "./observations.ts";

/** Costs are measured in input tokens. These are the approximate relative prices of the other kinds. */
const WEIGHT = { output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
/** The assumed size of the prompt that drafts a protocol. */
const DRAFT_PROMPT_TOKENS = 1500;

/** With more rows than this, the thresholds are cached for an hour. */
const MAX_UNCACHED_ROWS = 5000;
const CACHE_MS = 3_600_000;

/** Medians are taken in SQL, so the Worker need not load every run. Failed runs would look cheap, so are skipped. */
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

/** Compares one installation's median cost for a task type, with and without a protocol. */
interface Comparison {
  type: string;
  saving: number;
  protocol: number;
  runsWithout: number;
  runsWith: number;
}

function thresholdOf(env: Bindings, all: Comparison[]): Thresholds[string] | undefined {
  const [runsWith, runsWithout] = [sum(all.map((it) => it.runsWith)), sum(all.map((it) => it.runsWithout))];
  if (all.length < Number(env.MIN_INSTALLATIONS) || Math.min(runsWith, runsWithout) < Number(env.MIN_RUNS))
    return undefined;
  const saving = median(all.map((it) => it.saving));
  const draftCost = DRAFT_PROMPT_TOKENS + WEIGHT.output * median(all.map((it) => it.protocol));
  return {
    breakEven: saving >= 1 ? Math.ceil(draftCost / saving) : null,
    runs: runsWith + runsWithout,
    installations: all.length,
  };
}

async function computeThresholds(env: Bindings): Promise<Thresholds> {
  const { results } = await env.DB.prepare(MEDIANS).bind(oldestKeptDay()).all<Comparison>();
  return Object.fromEntries(
    [...Map.groupBy(results, ({ type }) => type)].flatMap(([type, all]) => {
      const threshold = thresholdOf(env, all);
      return threshold ? [[type, threshold]] : [];
    }),
  );
}

export async function currentThresholds(env: Bindings): Promise<Thresholds> {
  if ((await countObservations(env)) <= MAX_UNCACHED_ROWS) return computeThresholds(env);
  const cached = await env.DB.prepare("SELECT data FROM answers WHERE name = 'thresholds' AND at > ?")
    .bind(Date.now() - CACHE_MS)
    .first<string>("data");
  if (cached) return JSON.parse(cached);
  const thresholds = await computeThresholds(env);
  await env.DB.prepare("INSERT OR REPLACE INTO answers VALUES ('thresholds', ?, ?)")
    .bind(Date.now(), JSON.stringify(thresholds))
    .run();
  return thresholds;
}
