// Shows what was said and done in a part of a conversation.

import { localTime, shortSha } from "@lorepin/core-store/text";
import type { ComponentChildren, JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { conversationHref, fileHref } from "../data/route.ts";
import { Badge, type Tone } from "../ui/common.tsx";
import { Markdown } from "../ui/markdown.tsx";

type Step = ApiOutputs["conversations part"]["steps"][number];
type Message = Step & { kind: "message" };
type Action = Exclude<Step, { kind: "message" | "rewound" }>;

const SPEAKERS: Record<Message["speaker"], string> = {
  user: "You",
  script: "Script",
  parent: "Delegating agent",
  agent: "Agent",
  subagent: "Subagent",
};
const FORMS = {
  plan: "approved plan",
  interruption: "interrupting",
  rejection: "rejecting a tool call",
  answer: "answering",
};
const OUTCOMES = {
  passed: ["good", "passed"],
  failed: ["bad", "failed"],
  unknown: ["plain", "ran"],
} as const;
/** Only a path from the project's root can be opened. */
const OUTSIDE = /^(?:[/\\~]|\.\.|[a-z]:)/i;

export const isMarked = (step: Step, marked?: string | null): boolean =>
  (step.kind === "message" && step.id === marked) ||
  (step.kind === "commit" && !!marked && step.sha === marked);

function MessageBody({ step }: { step: Message }): JSX.Element {
  const { id, at, speaker, form, question, text } = step;
  return (
    <>
      <p class="meta">
        <span class="strong">{SPEAKERS[speaker]}</span>
        {form && <Badge>{FORMS[form]}</Badge>}
        <a href={conversationHref(id)} title={`Message ${id}`}>
          <time dateTime={at}>{localTime(Date.parse(at))}</time>
        </a>
      </p>
      {question && <p class="dim">Asked: {question}</p>}
      {speaker === "user" || speaker === "script" ? <p class="text">{text}</p> : <Markdown text={text} />}
    </>
  );
}

function describe(step: Action): [Tone, label: string, ComponentChildren] {
  switch (step.kind) {
    case "edit": {
      const { change, path } = step;
      const Tag = change === "deleted" || OUTSIDE.test(path) ? "span" : "a";
      return [
        "plain",
        change,
        <Tag class="path" href={Tag === "a" ? fileHref(path) : undefined}>
          {path}
        </Tag>,
      ];
    }
    case "check":
      return [...OUTCOMES[step.outcome], <span class="path">{step.command}</span>];
    case "commit":
      return ["info", step.sha ? `committed ${shortSha(step.sha)}` : "committed", step.subject];
    case "pull-request": {
      const { url } = step;
      return [
        "info",
        "pull request",
        /^https?:\/\//.test(url) ? (
          <a href={url} target="_blank" rel="noreferrer">
            {url}
          </a>
        ) : (
          url
        ),
      ];
    }
  }
}

function ActionBody({ step }: { step: Action }): JSX.Element {
  const [tone, label, what] = describe(step);
  const outside = "outside" in step && step.outside && `outside this project, in ${step.outside}`;
  const remarks = [step.isRewound && "in a rewound turn", step.bySubagent && "by a subagent", outside];
  return (
    <>
      <p>
        <Badge tone={tone}>{label}</Badge> {what}{" "}
        <span class="dim small">{remarks.filter(Boolean).join(", ")}</span>
      </p>
      {step.kind === "check" && step.excerpt && <p class="path dim">{step.excerpt}</p>}
    </>
  );
}

export const Steps = ({ steps, marked }: { steps: Step[]; marked?: string | null }): JSX.Element => (
  <ol class="turns">
    {steps.map((step, index) => (
      <li
        key={index}
        class={step.kind === "message" ? `message ${step.speaker}` : "action"}
        aria-current={isMarked(step, marked) || undefined}
        tabIndex={-1}
      >
        {step.kind === "message" ? (
          <MessageBody step={step} />
        ) : step.kind === "rewound" ? (
          <p class="dim">The messages of rewound turns are left out here.</p>
        ) : (
          <ActionBody step={step} />
        )}
      </li>
    ))}
  </ol>
);
