import { localTime } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import { href } from "../data/route.ts";
import { Ago, Badge, Empty, Heading, Loaded, Notice, Panel, Scroller, type Tone } from "../ui/common.tsx";

/** A probe that is older than this is shown as "was up" or "was down". */
const FRESH_MS = 15 * 60_000;

type Run = ApiOutputs["automation runs"][number];
type AutomationStatus = ApiOutputs["automation list"][number];

const STATES: Record<AutomationStatus["state"], Tone> = {
  active: "good",
  disabled: "plain",
  untrusted: "warn",
  paused: "bad",
};
const OUTCOMES: Partial<Record<Run["outcome"], Tone>> = { ok: "good", queued: "plain", running: "info" };

const Outcome = ({ run: { outcome } }: { run: Run }): JSX.Element => (
  <Badge tone={OUTCOMES[outcome] ?? "bad"}>{outcome.replace("_", " ")}</Badge>
);

function Service({
  it: { name, state, probedAt, detail },
}: {
  it: ApiOutputs["automation services"][number];
}): JSX.Element {
  const isOld = !probedAt || Date.now() - probedAt > FRESH_MS;
  return (
    <li class="panel">
      <p class="row spread">
        <span class="strong">{name}</span>
        <Badge tone={!state || isOld ? "plain" : state === "up" ? "good" : "bad"}>
          {state ? `${isOld ? "was " : ""}${state}` : "unknown"}
        </Badge>
      </p>
      <p class="dim small">
        {probedAt ? (
          <>
            Probed <Ago at={probedAt} />
          </>
        ) : (
          "Not probed yet; the daemon does that"
        )}
        {state !== "up" && detail && `: ${detail}`}
      </p>
    </li>
  );
}

function Automation({ it }: { it: AutomationStatus }): JSX.Element {
  const { id, description, trigger, action, state, reason, needsDaemon, lastRun, nextRunAt } = it;
  const act = useAction();
  return (
    <li>
      <p class="meta">
        <span class="strong">{id}</span>
        <Badge tone={STATES[state]}>{state}</Badge>
        {needsDaemon && <Badge tone="warn">needs the daemon</Badge>}
        {state === "paused" && (
          <button type="button" aria-label={`Resume ${id}`} onClick={() => act("automation resume", { id })}>
            Resume
          </button>
        )}
      </p>
      {description && <p>{description}</p>}
      <p class="dim">
        <code>{action}</code> {trigger}
      </p>
      <p class="meta">
        {lastRun ? (
          <>
            <Outcome run={lastRun} />
            <Ago at={lastRun.startedAt ?? lastRun.event.at} />
          </>
        ) : (
          <Badge>never run</Badge>
        )}
        {nextRunAt && <span>next at {localTime(Date.parse(nextRunAt))}</span>}
      </p>
      {reason && <Notice text={reason} />}
    </li>
  );
}

const PastRun = ({ run }: { run: Run }): JSX.Element => (
  <li>
    <details class="step">
      <summary>
        <Outcome run={run} /> <span class="strong one-line">{run.automation}</span>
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
  </li>
);

export function AutomationsView(): JSX.Element {
  const [automations, services] = [useQuery("automation list"), useQuery("automation services")];
  const runs = useQuery("automation runs", { limit: 20 });
  const body = (all: AutomationStatus[]): JSX.Element => (
    <>
      {services.data && services.data.length > 0 && (
        <ul class="cards services" aria-label="Services">
          {services.data.map((it) => (
            <Service key={it.name} it={it} />
          ))}
        </ul>
      )}
      {all.length === 0 ? (
        <Empty
          title="No automations"
          hint="Add `automations` and `services` to `.lorepin/config.json`, then run `lorepin trust`. One can run a command after each commit, queue a task every night, or tell you when an API is down."
        />
      ) : (
        <div class="halves">
          <Panel title="Configured">
            <ul class="hits">
              {all.map((it) => (
                <Automation key={it.id} it={it} />
              ))}
            </ul>
          </Panel>
          <Panel title="Latest runs">
            <Loaded query={runs}>
              {(past) =>
                past.length === 0 ? (
                  <p class="dim">None yet.</p>
                ) : (
                  <ol class="steps">
                    {past.map((run) => (
                      <PastRun key={run.id} run={run} />
                    ))}
                  </ol>
                )
              }
            </Loaded>
          </Panel>
        </div>
      )}
    </>
  );
  return (
    <>
      <Heading title="Automations" about="What runs by itself, how it went, and how your services are." />
      {services.error && !automations.error && <Notice tone="bad" text={services.error.message} />}
      <Loaded query={automations}>{body}</Loaded>
    </>
  );
}
