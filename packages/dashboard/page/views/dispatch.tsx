// One task: how it went, what it changed, and all that its agent said and did.

import { dollars, formatCount, formatDuration, formatRoughly } from "@lorepin/core-store/figures";
import { clip, oneLine, showInvisible } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import {
  Ago,
  Badge,
  Branch,
  Loaded,
  MessageText,
  Notice,
  Panel,
  Scroller,
  type Tone,
  useShowMore,
} from "../ui/common.tsx";
import { RunChanges } from "./run-changes.tsx";
import { TaskButtons } from "./task-buttons.tsx";

type Task = ApiOutputs["dispatch list"][number];
type Run = NonNullable<Task["run"]>;
type Step = NonNullable<ApiOutputs["dispatch show"]["transcript"]>[number];

const TONES: Record<Task["status"], Tone> = {
  pending: "plain",
  running: "info",
  completed: "good",
  failed: "bad",
  cancelled: "plain",
};

const SPEAKERS: Record<Step["kind"], string> = {
  system: "Instructions",
  brief: "Brief",
  task: "Task",
  text: "Agent",
  call: "Call",
  result: "Result",
  error: "Error",
};

/** The task as a whole. The mark names the runs to review, unless the task has had only one. */
export const TaskBadges = ({ task }: { task: Task }): JSX.Element => {
  const { status, run, attemptsToReview: open, agent, machine, updatedAt } = task;
  const which = run && run.attempt > 1 ? `run ${open.join(" and ")} ` : "";
  return (
    <p class="meta">
      <Badge tone={TONES[status]}>{status}</Badge>
      {open.length > 0 && <Badge tone="warn">{which}to review</Badge>}
      {open.length === 0 && run?.review && <Badge>{run.review}</Badge>}
      {machine !== null && <Badge>on {machine}</Badge>}
      <span>{agent}</span>
      <Ago at={updatedAt} />
    </p>
  );
};

function stateOf({ outcome }: Run): [label: string, tone: Tone] {
  if (outcome === null) return ["running", "info"];
  if (outcome === "done") return ["completed", "good"];
  return ["cancelled", "interrupted", "postponed"].includes(outcome) ? [outcome, "plain"] : ["failed", "bad"];
}

/** One of several runs. All that is shown below this belongs to that run. */
function RunBadges({
  runs,
  run,
  choose,
}: {
  runs: Run[];
  run: Run;
  choose(attempt: number): void;
}): JSX.Element {
  const [label, tone] = stateOf(run);
  return (
    <p class="meta">
      <select
        aria-label="Run"
        value={run.attempt}
        onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
      >
        {runs.map(({ attempt, review }) => (
          <option key={attempt} value={attempt}>
            Run {attempt} of {runs.length}
            {review === "open" && attempt !== run.attempt ? ", to review" : ""}
          </option>
        ))}
      </select>
      <Badge tone={tone}>{label}</Badge>
      {run.review &&
        (run.review === "open" ? <Badge tone="warn">to review</Badge> : <Badge>{run.review}</Badge>)}
      <Ago at={run.endedAt ?? run.startedAt} />
    </p>
  );
}

function Facts({ run }: { run: Run }): JSX.Element {
  const { client, model, turns, tokens, costUsd, startedAt, endedAt, holder } = run;
  const own = [
    ["Model", model],
    ["Turns", formatCount(turns)],
    ["Tokens in", formatRoughly(tokens.input + tokens.cacheRead + tokens.cacheWrite)],
    ["Tokens out", formatRoughly(tokens.output)],
    [client ? "Cost at API prices" : "Estimated cost", costUsd === null ? "unknown" : dollars(costUsd)],
  ];
  const facts = [
    ...(client ? [["Run with", client]] : []),
    ...(model ? own : client ? [] : [["Taken by", holder]]),
    ...(endedAt ? [["Took", formatDuration(Date.parse(endedAt) - Date.parse(startedAt))]] : []),
  ];
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

const Collapsible = ({
  title,
  gist,
  text,
  tone = "",
}: {
  title: string;
  gist: string;
  text: string;
  tone?: string;
}): JSX.Element => (
  <details class={`step ${tone}`}>
    <summary>
      <span class="who">{title}</span> <span class="path dim one-line">{gist}</span>
    </summary>
    <Scroller label={title} kind="output">
      <pre>{showInvisible(text)}</pre>
    </Scroller>
  </details>
);

function Transcript({ steps }: { steps: Step[] }): JSX.Element {
  const [shown, more] = useShowMore(steps, 200);
  return (
    <Panel title="Transcript">
      <ol class="steps">
        {shown.map(({ kind, tool, text }, index) => (
          <li key={index}>
            {kind === "text" ? (
              <p class="text speech">{text}</p>
            ) : (
              <Collapsible
                title={kind === "call" && tool ? tool : SPEAKERS[kind]}
                gist={clip(oneLine(text.slice(0, 400)), 200)}
                text={text}
                tone={kind}
              />
            )}
          </li>
        ))}
      </ol>
      {more}
    </Panel>
  );
}

function Outcome({ run }: { run: Run }): JSX.Element {
  const { outcome, reason, answer, check, changes, review } = run;
  return (
    <>
      <Facts run={run} />
      {reason && <Notice tone={outcome === "cancelled" ? "plain" : "warn"} text={reason} />}
      {answer && <p class="text speech">{answer}</p>}
      {check && (
        <Collapsible
          title={check.passed ? "Check passed" : "Check failed"}
          gist={check.command}
          text={check.output}
          tone={check.passed ? "passed" : "error"}
        />
      )}
      {changes && review && review !== "open" && (
        <p class="dim">
          Its changes to <span class="path">{changes.files.map(({ path }) => path).join(", ")}</span> were{" "}
          {review}.
        </p>
      )}
    </>
  );
}

/** What the badges of one run leave unsaid about the task. */
function taskNote({ id, status, machine, run, runs }: ApiOutputs["dispatch show"]): string | false {
  const again = run ? " again" : "";
  if (machine !== null)
    return `It belongs to another clone, on ${machine}${status === "pending" ? `, and waits to be run there${again}` : ""}.`;
  if (status === "pending") return `It is queued${again}, and waits for \`lorepin dispatch run ${id}\`.`;
  return (
    runs.length > 1 &&
    run?.attempt !== runs.at(-1)?.attempt &&
    `This is an earlier run. The task's state is now: ${status}.`
  );
}

function TaskPanels({
  task,
  choose,
}: {
  task: ApiOutputs["dispatch show"];
  choose(attempt: number): void;
}): JSX.Element {
  const { id, title, body, agent, branch, type, run, runs, transcript = [] } = task;
  const note = taskNote(task);
  // Changes that are on screen stay there when another run begins, or Apply would act on a diff that was never read.
  useEffect(() => {
    if (run?.review === "open") choose(run.attempt);
  }, [run?.id, run?.review]);
  const isOneOfSeveral = run && (runs.length > 1 || task.status === "pending");
  return (
    <>
      <Panel title={title} aside={<TaskButtons task={{ ...task, run: runs.at(-1) ?? null }} />}>
        <div class="row">
          {isOneOfSeveral ? <RunBadges runs={runs} run={run} choose={choose} /> : <TaskBadges task={task} />}
          <p class="meta">
            {isOneOfSeveral && <span>{agent}</span>}
            <Branch name={branch} />
            <span>{type.replaceAll("_", " ")}</span>
            <span class="path">{id}</span>
          </p>
        </div>
        {body && <p class="text">{body}</p>}
        {note && (
          <p class="dim">
            <MessageText text={note} />
          </p>
        )}
        {run && <Outcome run={run} />}
      </Panel>
      {run?.review === "open" && <RunChanges key={run.id} task={task} run={run} />}
      {transcript.length > 0 && <Transcript key={run?.id} steps={transcript} />}
    </>
  );
}

/** It opens at the run `toReview`, and otherwise follows the latest. */
export function TaskDetail({ id, toReview }: { id: string; toReview?: number }): JSX.Element {
  const [attempt, choose] = useState(toReview);
  const query = useQuery("dispatch show", { id, attempt, transcript: true }, { keepsLast: true });
  return <Loaded query={query}>{(task) => <TaskPanels task={task} choose={choose} />}</Loaded>;
}
