import { localTime, plural } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import { conversationHref, href, type Route } from "../data/route.ts";
import { Badge, Branch, Empty, Heading, Loaded, MessageText, Tabs, type Tone } from "../ui/common.tsx";

const [STEP, MAX_ENTRIES] = [100, 5000];
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

type TimelineEntry = ApiOutputs["timeline"][number];

const KINDS: [string, string][] = [
  ["all", "All"],
  ["sessions", "Sessions"],
  ["git", "Git"],
  ["other", "Other"],
];

function toneOf(entry: TimelineEntry): Tone {
  if (entry.kind === "conversation") return "info";
  if (/fail|down|error|paused/.test(entry.type)) return "bad";
  return /done|completed|applied|_up$|merge|push|milestone|deploy/.test(entry.type) ? "good" : "plain";
}

function ConversationRow({ it }: { it: TimelineEntry & { kind: "conversation" } }): JSX.Element {
  const { opens, isResumed, client, branch, goal, report, files, commits, failing } = it;
  const done = [
    files.length > 0 && plural(files.length, "file"),
    commits.length > 0 && plural(commits.length, "commit"),
  ].filter(Boolean);
  return (
    <div class="panel conversation">
      <p class="meta">
        <Badge tone="info">{client}</Badge>
        <Branch name={branch} />
        {isResumed && <Badge>resumed</Badge>}
        {failing.map((check) => (
          <Badge key={check} tone="bad">
            {check} fails
          </Badge>
        ))}
      </p>
      <p class="strong">
        <a href={conversationHref(opens)}>{goal ?? (isResumed ? "The work goes on" : "A conversation")}</a>
      </p>
      {report && (
        <p class="dim">
          <MessageText text={report} />
        </p>
      )}
      {done.length > 0 && (
        <details>
          <summary>{done.join(" and ")}</summary>
          <ul class="lines">
            {files.map((path) => (
              <li key={path} class="path">
                {path}
              </li>
            ))}
            {commits.map((subject) => (
              <li key={subject}>{subject}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

function EventRow({ it }: { it: TimelineEntry & { kind: "event" } }): JSX.Element {
  const { type, message, branch, data, source, opens } = it;
  const task = source === "lorepin" && data.dispatch;
  const link = task ? href({ view: "dispatches", id: task }) : opens && conversationHref(opens);
  return (
    <p class="happening">
      <Badge tone={toneOf(it)}>{type.replaceAll("_", " ")}</Badge>{" "}
      {link ? <a href={link}>{message}</a> : <bdi>{message}</bdi>}{" "}
      {source === "git" && data.sha && <span class="path dim">{data.sha.slice(0, 7)}</span>}{" "}
      <Branch name={branch} />
    </p>
  );
}

function Days({ entries }: { entries: TimelineEntry[] }): JSX.Element {
  const dayOf = ({ at }: TimelineEntry): string =>
    new Date(at).toLocaleDateString("en", {
      weekday: "long",
      month: "long",
      day: "numeric",
      year: "numeric",
    });
  return (
    <>
      {[...Map.groupBy(entries, dayOf)].map(([day, own]) => (
        <section key={day} class="day">
          <h2>{day}</h2>
          <ol>
            {own.map((it) => (
              <li key={it.id} class={`${it.kind}-row ${toneOf(it)}`}>
                <time dateTime={it.at}>{localTime(Date.parse(it.at)).slice(-5)}</time>
                {it.kind === "event" ? <EventRow it={it} /> : <ConversationRow it={it} />}
              </li>
            ))}
          </ol>
        </section>
      ))}
    </>
  );
}

function EntryList({ kind }: { kind: string }): JSX.Element {
  const [limit, setLimit] = useState(STEP);
  return (
    <Loaded query={useQuery("timeline", { kind, limit, timeZone }, { keepsLast: true })}>
      {(entries) => (
        <div class="timeline">
          <Days entries={entries} />
          {entries.length === 0 && (
            <Empty
              title="Nothing has happened yet"
              hint="Conversations and commits appear here by themselves. `lorepin log` adds an event of your own."
            />
          )}
          {entries.length === limit && limit < MAX_ENTRIES && (
            <button type="button" class="more" onClick={() => setLimit(limit + STEP)}>
              Show older
            </button>
          )}
        </div>
      )}
    </Loaded>
  );
}

export const TimelineView = ({ route: { show = "all" } }: { route: Route }): JSX.Element => (
  <>
    <Heading title="Timeline" about="Conversations, what git did in this clone, and other events.">
      <Tabs label="Kinds" options={KINDS} chosen={show} to={(kind) => ({ view: "timeline", show: kind })} />
    </Heading>
    <EntryList key={show} kind={show} />
  </>
);
