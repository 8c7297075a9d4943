// One task: how it went, what it changed, and all that its agent said and did.

import { dollars, formatCount, formatDuration, formatRoughly } from "@lorepin/core-store/figures";
import { clip, oneLine, showInvisible } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { useAction } from "../data/actions.ts";
import { ONCE, useQuery } from "../data/live.ts";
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
import { Dialog } from "../ui/dialog.tsx";
import { Diff } from "../ui/diff.tsx";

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

export const TaskBadges = ({ task: { status, run, agent, updatedAt } }: { task: Task }): JSX.Element => (
  <p class="meta">
    <Badge tone={TONES[status]}>{status}</Badge>
    {run?.review && (
      <Badge tone={run.review === "open" ? "warn" : "plain"}>
        {run.review === "open" ? "to review" : run.review}
      </Badge>
    )}
    <span>{agent}</span>
    <Ago at={updatedAt} />
  </p>
);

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

function Changes({
  task: { id, otherBranch },
  run,
}: {
  task: ApiOutputs["dispatch show"];
  run: Run;
}): JSX.Element {
  const { attempt, outcome, leftOut } = run;
  const [asking, setAsking] = useState<"apply" | "discard">();
  const force = outcome !== "done" || leftOut.length > 0;
  const onClose = (): void => setAsking(undefined);
  const buttons = (
    <div class="row">
      <button type="button" onClick={() => setAsking("discard")}>
        Discard
      </button>
      <button type="button" class="primary" onClick={() => setAsking("apply")}>
        Apply
      </button>
    </div>
  );
  return (
    <Panel title="Changes" aside={buttons}>
      <Loaded query={useQuery("dispatch diff", { id, attempt }, ONCE)}>
        {({ diff }) => <Diff text={diff} />}
      </Loaded>
      {asking === "apply" && (
        <Dialog
          title="Apply these changes?"
          action="Apply"
          isDangerous={force || otherBranch !== null}
          operation="dispatch apply"
          inputOf={() => ({ id, attempt, force, onto: otherBranch?.onto })}
          onClose={onClose}
        >
          <p>They are merged into your working tree. Nothing is staged or committed.</p>
          {otherBranch && <Notice text={otherBranch.question} />}
          {outcome !== "done" && <Notice text="This run did not succeed." />}
          {leftOut.length > 0 && <Notice text="The diff lacks some of the agent's work." />}
        </Dialog>
      )}
      {asking === "discard" && (
        <Dialog
          title="Discard these changes?"
          action="Discard"
          isDangerous
          operation="dispatch discard"
          inputOf={() => ({ id, attempt })}
          onClose={onClose}
        >
          <p>The changes of this run are thrown away, with their branch.</p>
        </Dialog>
      )}
    </Panel>
  );
}

function Outcome({ run }: { run: Run }): JSX.Element {
  const { reason, answer, check, changes, review } = run;
  return (
    <>
      <Facts run={run} />
      {reason && <Notice text={reason} />}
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

function TaskPanels({
  task,
  choose,
}: {
  task: ApiOutputs["dispatch show"];
  choose(attempt: number): void;
}): JSX.Element {
  const { id, title, body, status, branch, type, run, runs, transcript = [] } = task;
  const act = useAction();
  const verb = status === "pending" || status === "running" ? "cancel" : status !== "completed" && "retry";
  const button = verb && (
    <button
      type="button"
      onClick={() => act(`dispatch ${verb}`, { id }, verb === "cancel" ? "Cancelled." : "Queued again.")}
    >
      {verb === "cancel" ? "Cancel the task" : "Queue again"}
    </button>
  );
  return (
    <>
      <Panel title={title} aside={button}>
        <div class="row">
          <TaskBadges task={task} />
          <p class="meta">
            <Branch name={branch} />
            <span>{type.replaceAll("_", " ")}</span>
            <span class="path">{id}</span>
          </p>
          {runs.length > 1 && (
            <select
              aria-label="Run"
              value={run?.attempt}
              onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
            >
              {runs.map(({ attempt, review }) => (
                <option key={attempt} value={attempt}>
                  Run {attempt}
                  {review === "open" ? ", to review" : ""}
                </option>
              ))}
            </select>
          )}
        </div>
        {body && <p class="text">{body}</p>}
        {status === "pending" && (
          <p class="dim">
            <MessageText text={`It waits for \`lorepin dispatch run ${id}\`.`} />
          </p>
        )}
        {run && <Outcome run={run} />}
      </Panel>
      {run?.review === "open" && <Changes key={run.id} task={task} run={run} />}
      {transcript.length > 0 && <Transcript key={run?.id} steps={transcript} />}
    </>
  );
}

export function TaskDetail({ id }: { id: string }): JSX.Element {
  const [attempt, choose] = useState<number>();
  const query = useQuery("dispatch show", { id, attempt, transcript: true }, { keepsLast: true });
  return <Loaded query={query}>{(task) => <TaskPanels task={task} choose={choose} />}</Loaded>;
}
