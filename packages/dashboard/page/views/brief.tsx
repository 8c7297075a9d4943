import { formatCount } from "@lorepin/core-store/figures";
import { plural } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import { conversationHref, href, type Route } from "../data/route.ts";
import { Ago, Badge, Branch, Heading, Loaded, Notice, Panel, Tabs } from "../ui/common.tsx";
import { lazy } from "../ui/lazy.tsx";
import { ToldText } from "../ui/told-text.tsx";
import { Focus } from "./focus.tsx";

const MAX_CHANGES = 6;

type Props = { status: ApiOutputs["status"] };

function GitState({ status: { branch, workingTree } }: Props): JSX.Element {
  const { changes, upstream, inProgress } = workingTree;
  return (
    <Panel title="Working tree">
      <p class="meta">
        <Branch name={branch ?? "detached HEAD"} />
        {inProgress && <Badge tone="warn">{inProgress}</Badge>}
        {upstream && upstream.ahead > 0 && <Badge tone="info">{upstream.ahead} ahead</Badge>}
        {upstream && upstream.behind > 0 && <Badge tone="warn">{upstream.behind} behind</Badge>}
        {changes.length === 0 && <Badge tone="good">clean</Badge>}
      </p>
      {changes.length > 0 && (
        <ul class="lines">
          {changes.slice(0, MAX_CHANGES).map(({ path, kind }) => (
            <li key={path}>
              <span class="path">{path}</span> <span class="dim small">{kind}</span>
            </li>
          ))}
          {changes.length > MAX_CHANGES && <li class="dim">and {changes.length - MAX_CHANGES} more</li>}
        </ul>
      )}
    </Panel>
  );
}

function Pending({ status: { todoCounts, dispatches, recap, otherSessions } }: Props): JSX.Element {
  const links = [
    ["todos", todoCounts.open, plural(todoCounts.open, "open todo")],
    ["dispatches", dispatches.toReview, `${plural(dispatches.toReview, "task")} to review`],
    ["dispatches", dispatches.running, `${plural(dispatches.running, "task")} running`],
    ["dispatches", dispatches.pending, `${plural(dispatches.pending, "task")} queued`],
  ] as const;
  const shown = links.filter(([, size]) => size > 0);
  const failing = recap?.failing ?? [];
  return (
    <Panel title="Open now">
      <ul class="lines">
        {failing.map((check) => (
          <li key={check}>
            <span class="path">{check}</span> <Badge tone="bad">failing</Badge>
          </li>
        ))}
        {shown.map(([view, , text]) => (
          <li key={text}>
            <a href={href({ view })}>{text}</a>
          </li>
        ))}
        {otherSessions.map(({ id, goal, client, activeAt }) => (
          <li key={id}>
            <a class="clamp" href={conversationHref(id, { show: "end" })}>
              {goal ?? client}
            </a>
            <span class="dim small">
              <Ago at={activeAt} />
            </span>
          </li>
        ))}
        {failing.length + shown.length + otherSessions.length === 0 && <li class="dim">Nothing.</li>}
      </ul>
    </Panel>
  );
}

function Notices({ status: { pause, trustNotice, automationNotices } }: Props): JSX.Element {
  const paused = pause && "Lorepin is paused here, and records nothing. `lorepin resume` ends that.";
  return (
    <>
      {[paused, trustNotice, ...automationNotices].map((text) => text && <Notice key={text} text={text} />)}
    </>
  );
}

function AtStart(): JSX.Element {
  const [brief, status] = [useQuery("brief"), useQuery("status")];
  const size = brief.data && <span class="dim small">{formatCount(brief.data.text.length)} characters</span>;
  return (
    <div class="with-aside">
      <Panel title="As the agent gets it" aside={size}>
        <Loaded query={brief}>{(data) => <ToldText {...data} />}</Loaded>
      </Panel>
      <div class="stack">
        {!brief.error && (
          <Loaded query={status}>
            {(data) => [Notices, Focus, Pending, GitState].map((Part) => <Part key={Part} status={data} />)}
          </Loaded>
        )}
      </div>
    </div>
  );
}

const START = {
  name: "start",
  title: "At the start",
  about: "What the next conversation here is told, word for word.",
  Body: AtStart,
};

const TABS = [
  START,
  {
    name: "rules",
    title: "Rules",
    about: "Standing instructions. Every conversation is told them.",
    Body: lazy(async () => (await import("./rules.tsx")).Rules),
  },
  {
    name: "open-work",
    title: "Open work",
    about: "Work that is uncommitted, stashed, failing or has open tasks. The brief lists it.",
    Body: lazy(async () => (await import("./open-work.tsx")).OpenWork),
  },
  {
    name: "prompt",
    title: "Try a prompt",
    about: "What a new conversation is told once it has your prompt. No agent is started.",
    Body: lazy(async () => (await import("./try-prompt.tsx")).TryPrompt),
  },
];

export function BriefView({ route }: { route: Route }): JSX.Element {
  const { name, about, Body } = TABS.find((it) => it.name === route.show) ?? START;
  return (
    <>
      <Heading title="Brief" about={about}>
        <Tabs
          label="What agents are told"
          options={TABS.map((it) => [it.name, it.title])}
          chosen={name}
          to={(show) => ({ view: "brief", show })}
        />
      </Heading>
      <Body />
    </>
  );
}
