import { clip } from "@lorepin/core-store/text";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { ONCE, useQuery } from "../data/live.ts";
import { conversationHref, fileHref, href, type Route } from "../data/route.ts";
import { Ago, Badge, Branch, Loaded, Panel } from "../ui/common.tsx";
import { Excerpt } from "../ui/excerpt.tsx";

const [SNIPPET, AROUND, FIRST_HITS] = [280, 12, 12];
/** The most that the two operations return. */
const MAX_HITS = { search: 200, recall: 1000 };
/** How the id of a conversation, a message, a hand-off or a commit is written. */
const ID = /^(?:m\d+|ses_\w+|h?[\da-f][\da-f-]{6,})$/;

type Hit = ApiOutputs["search"][number];
type Memory = ApiOutputs["recall"][number];

/** Matches the start of each word of the query, since the index goes by stems. */
function patternOf(query: string): RegExp {
  const words = query
    .match(/[\p{L}\p{N}_]{3,}/gu)
    ?.filter((it) => !/^(?:the|and|for|why|how|was|did|are)$/i.test(it));
  const stems = words?.slice(0, 20).map((it) => it.replace(/(?<=.{3})(?:ing|ed|es|s)$/i, ""));
  return new RegExp(`(${stems?.join("|") || "(?!)"})`, "iu");
}

const highlight = (text: string, pattern: RegExp): ComponentChildren =>
  text.split(pattern).map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));

function CodeRow({ hit: { path, purpose, matches }, pattern }: { hit: Hit; pattern: RegExp }): JSX.Element {
  const [opened, setOpened] = useState<number>();
  return (
    <li>
      <p class="path strong">
        <a href={fileHref(path, matches[0]?.line)}>{highlight(path, pattern)}</a>
      </p>
      {purpose && <p class="dim small clamp">{purpose}</p>}
      {matches.map(({ line, text }) => (
        <div key={line}>
          <button
            type="button"
            class="match"
            aria-expanded={opened === line}
            onClick={() => setOpened(opened === line ? undefined : line)}
          >
            <span class="dim">{line}</span>
            <span class="one-line">{highlight(text, pattern)}</span>
          </button>
          {opened === line && <Excerpt path={path} line={line} around={AROUND} />}
        </div>
      ))}
    </li>
  );
}

function MemoryRow({ hit, pattern }: { hit: Memory; pattern: RegExp }): JSX.Element {
  const { id, kind, label, text, at, branch, state, opens } = hit;
  const [isWhole, setIsWhole] = useState(false);
  const start = text.length > SNIPPET ? Math.max(0, text.search(pattern) - 60) : 0;
  const snippet = (start > 0 ? "…" : "") + clip(text.slice(start), SNIPPET);
  return (
    <li>
      <p class="meta">
        <Badge tone={kind === "note" ? "info" : "plain"}>{kind}</Badge>
        {state && state !== "current" && <Badge tone="warn">stale</Badge>}
        {label && label !== kind && <span>{label.replaceAll("_", " ")}</span>}
        <Branch name={branch} />
        <Ago at={at} />
        {kind === "note" && <a href={href({ view: "notes", id })}>Open</a>}
        {kind === "todo" && <a href={href({ view: "todos" })}>Open the board</a>}
        {opens && <a href={conversationHref(opens)}>Open the conversation</a>}
      </p>
      <p class={isWhole ? "text" : ""}>{highlight(isWhole ? text : snippet, pattern)}</p>
      {snippet !== text && (
        <button type="button" class="quiet" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? "Less" : "All of it"}
        </button>
      )}
    </li>
  );
}

/** One more hit than is shown is asked for, which tells whether there are more. */
function Hits<Name extends keyof typeof MAX_HITS>(props: {
  title: string;
  operation: Name;
  input: object;
  row(hit: ApiOutputs[Name][number]): JSX.Element;
}): JSX.Element {
  const { title, operation, input, row } = props;
  const [count, setCount] = useState(FIRST_HITS);
  const limit = Math.min(count + 1, MAX_HITS[operation]);
  const query = useQuery(operation, { ...input, limit }, { ...ONCE, keepsLast: true });
  return (
    <Panel title={title}>
      <Loaded query={query} waiting="Searching… The first search builds an index, which takes longer.">
        {(hits) => (
          <>
            {hits.length > 0 ? (
              <ol class="hits">{hits.slice(0, count).map(row)}</ol>
            ) : (
              <p class="dim">Nothing matches. Try other words, or fewer filters.</p>
            )}
            {hits.length > count && (
              <button
                type="button"
                class="more"
                aria-label={`Show more of the ${title.toLowerCase()}`}
                onClick={() => setCount(count * 2)}
              >
                Show more
              </button>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Results({ route: { query = "", path, kind, since, branch } }: { route: Route }): JSX.Element {
  const pattern = patternOf(query);
  return (
    <>
      {ID.test(query) && (
        <p>
          <a href={conversationHref(query)}>Open the conversation that has the id {query}</a>
        </p>
      )}
      <div class="halves">
        {query && (
          <Hits
            title="Code"
            operation="search"
            input={{ query, path }}
            row={(hit) => <CodeRow key={hit.path} hit={hit} pattern={pattern} />}
          />
        )}
        <Hits
          key={`${kind} ${since} ${branch}`}
          title="Memory"
          operation="recall"
          input={{ query, kind, since, branch, file: path }}
          row={(hit) => <MemoryRow key={hit.kind + hit.id} hit={hit} pattern={pattern} />}
        />
      </div>
    </>
  );
}
