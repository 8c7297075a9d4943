// The past runs of all automations or of one, each with its output.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import { href, navigate, type Route } from "../data/route.ts";
import { Ago, Badge, Loaded, Panel, Scroller, Tabs, type Tone } from "../ui/common.tsx";

const PAGE_SIZE = 20;
/** The operation returns no more than this. */
const MAX_RUNS = 10_000;

type Run = ApiOutputs["automation runs"][number];

const OUTCOMES: Partial<Record<Run["outcome"], Tone>> = { ok: "good", queued: "plain", running: "info" };
const FILTERS: [string, string][] = [
  ["", "All"],
  ["failed", "Failed"],
];

export const PastRun = ({ run, title }: { run: Run; title: string }): JSX.Element => (
  <details class="step">
    <summary>
      <Badge tone={OUTCOMES[run.outcome] ?? "bad"}>{run.outcome.replace("_", " ")}</Badge>{" "}
      <span class="one-line">{title}</span>
      <span class="gap" />
      <span class="dim small">
        <Ago at={run.startedAt ?? run.event.at} />
      </span>
    </summary>
    <Scroller label={`Output of ${run.automation}`} kind="output">
      <p class="dim">
        {run.event.type}: {run.event.message}
      </p>
      <pre>{run.output || "No output."}</pre>
      {run.dispatch && <a href={href({ view: "dispatches", id: run.dispatch })}>The task that it queued</a>}
    </Scroller>
  </details>
);

export function RunHistory({ route, ids }: { route: Route; ids: string[] }): JSX.Element {
  const { id, show = "" } = route;
  const [limit, setLimit] = useState(PAGE_SIZE);
  const query = useQuery("automation runs", { id, failed: show === "failed", limit }, { keepsLast: true });
  const filters = (
    <div class="row">
      <select
        aria-label="Automation"
        value={id ?? ""}
        onChange={({ currentTarget }) => navigate({ ...route, id: currentTarget.value })}
      >
        <option value="">All automations</option>
        {ids.map((it) => (
          <option key={it}>{it}</option>
        ))}
      </select>
      <Tabs label="Outcome" options={FILTERS} chosen={show} to={(it) => ({ ...route, show: it })} />
    </div>
  );
  const list = (runs: Run[]): JSX.Element => (
    <>
      <ol class="steps">
        {runs.map((run) => (
          <li key={run.id}>
            <PastRun run={run} title={run.automation} />
          </li>
        ))}
      </ol>
      {runs.length >= limit && limit < MAX_RUNS && (
        <button type="button" class="more" onClick={() => setLimit(Math.min(2 * limit, MAX_RUNS))}>
          Show more
        </button>
      )}
    </>
  );
  return (
    <Panel title="Latest runs" aside={filters}>
      <Loaded query={query}>{(runs) => (runs.length > 0 ? list(runs) : <p class="dim">None.</p>)}</Loaded>
    </Panel>
  );
}
