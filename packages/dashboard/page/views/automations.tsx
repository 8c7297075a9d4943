import { localTime } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { useAction } from "../data/actions.ts";
import { useQuery } from "../data/live.ts";
import type { Route } from "../data/route.ts";
import { Ago, Badge, Empty, Heading, Loaded, Notice, Panel, type Tone } from "../ui/common.tsx";
import { PastRun, RunHistory } from "./automation-runs.tsx";

type AutomationStatus = ApiOutputs["automation list"][number];

const STATES: Record<AutomationStatus["state"], [label: string, tone: Tone]> = {
  active: ["active", "good"],
  disabled: ["disabled", "plain"],
  untrusted: ["untrusted", "warn"],
  paused: ["paused", "bad"],
  lorepin_paused: ["Lorepin is paused", "warn"],
  needs_daemon: ["needs the daemon", "warn"],
};

function Service({ it }: { it: ApiOutputs["automation services"][number] }): JSX.Element {
  const { name, state, lastState, probedAt, detail, obstacle } = it;
  return (
    <li class="panel">
      <p class="row spread">
        <span class="strong">{name}</span>
        <Badge tone={state ? (state === "up" ? "good" : "bad") : "plain"}>{state ?? "unknown"}</Badge>
      </p>
      {probedAt ? (
        <p class="dim small">
          {obstacle && lastState ? `It was ${lastState}` : "Probed"} <Ago at={probedAt} />
          {detail && `: ${detail}`}
        </p>
      ) : null}
      {(obstacle || !probedAt) && <p class="dim small">Not probed {obstacle ? `now: ${obstacle}` : "yet"}</p>}
    </li>
  );
}

function Automation({ it }: { it: AutomationStatus }): JSX.Element {
  const { id, description, trigger, action, state, reason, lastRun, nextRunAt, isOverdue } = it;
  const [act, [label, tone]] = [useAction(), STATES[state]];
  const next = nextRunAt && localTime(Date.parse(nextRunAt));
  return (
    <li>
      <p class="meta">
        <span class="strong">{id}</span>
        <Badge tone={tone}>{label}</Badge>
        {!lastRun && <Badge>never run</Badge>}
        {next &&
          (isOverdue ? (
            <Badge tone="warn">overdue since {next}</Badge>
          ) : (
            <span>
              {state === "active" ? "next" : "due"} at {next}
            </span>
          ))}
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
      {lastRun && <PastRun run={lastRun} title="Last run" />}
      {reason && <Notice text={reason} />}
    </li>
  );
}

export function AutomationsView({ route }: { route: Route }): JSX.Element {
  const [automations, services] = [useQuery("automation list"), useQuery("automation services")];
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
          <RunHistory route={route} ids={all.map(({ id }) => id)} />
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
