import { clip } from "@lorepin/core-store/text";
import type { Answers } from "@lorepin/workflows/answers";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ONCE, useAnswer } from "../data/live.ts";
import { go, href, type Route } from "../data/route.ts";
import { Code, linesOf } from "../parts/code.tsx";
import { fieldsOf } from "../parts/dialog.tsx";
import { Ago, Badge, Branch, Empty, Heading, Loaded, Panel } from "../parts/parts.tsx";

const [SNIPPET, AROUND] = [280, 12];

type Hit = Answers["search"][number];
type Memory = Answers["recall"][number];

/** Matches the start of each word of the query, since the index goes by stems. */
function patternOf(query: string): RegExp {
  const words = query
    .match(/[\p{L}\p{N}_]{3,}/gu)
    ?.filter((it) => !/^(?:the|and|for|why|how|was|did|are)$/i.test(it));
  const stems = words?.slice(0, 20).map((it) => it.replace(/(?<=.{3})(?:ing|ed|es|s)$/i, ""));
  return new RegExp(`(${stems?.join("|") || "(?!)"})`, "iu");
}

const marked = (text: string, pattern: RegExp): ComponentChildren =>
  text.split(pattern).map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));

function Around({ path, line }: { path: string; line: number }): JSX.Element {
  const lines = `${Math.max(1, line - AROUND)}-${line + AROUND}`;
  return (
    <Loaded asked={useAnswer("read", { file: `./${path}`, lines }, ONCE)}>
      {({ excerpts: [{ text = "", start = 1 } = {}] }) => (
        <Code
          label={`${path} around line ${line}`}
          lines={linesOf(text, start).map((it) => (it.number === line ? { ...it, kind: "marked" } : it))}
        />
      )}
    </Loaded>
  );
}

function CodeHit({ hit: { path, purpose, matches }, pattern }: { hit: Hit; pattern: RegExp }): JSX.Element {
  const [opened, setOpened] = useState<number>();
  return (
    <li>
      <p class="path strong">{marked(path, pattern)}</p>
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
            <span class="one-line">{marked(text, pattern)}</span>
          </button>
          {opened === line && <Around path={path} line={line} />}
        </div>
      ))}
    </li>
  );
}

function MemoryHit({ hit, pattern }: { hit: Memory; pattern: RegExp }): JSX.Element {
  const { id, kind, label, text, at, branch, state } = hit;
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
      </p>
      <p class={isWhole ? "text" : ""}>{marked(isWhole ? text : snippet, pattern)}</p>
      {snippet !== text && (
        <button type="button" class="quiet" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? "Less" : "All of it"}
        </button>
      )}
    </li>
  );
}

function Results({ query }: { query: string }): JSX.Element {
  const [code, memory] = [
    useAnswer("search", { query, limit: 12 }, ONCE),
    useAnswer("recall", { query, limit: 12 }, ONCE),
  ];
  const [pattern, waiting] = [
    patternOf(query),
    "Searching… The first search builds an index, which takes longer.",
  ];
  const list = (items: JSX.Element[]): JSX.Element =>
    items.length > 0 ? (
      <ol class="hits">{items}</ol>
    ) : (
      <p class="dim">Nothing matches. Try other words, or fewer.</p>
    );
  return (
    <div class="halves">
      <Panel title="Code">
        <Loaded asked={code} waiting={waiting}>
          {(hits) => list(hits.map((hit) => <CodeHit key={hit.path} hit={hit} pattern={pattern} />))}
        </Loaded>
      </Panel>
      <Panel title="Memory">
        <Loaded asked={memory} waiting={waiting}>
          {(hits) =>
            list(hits.map((hit) => <MemoryHit key={hit.kind + hit.id} hit={hit} pattern={pattern} />))
          }
        </Loaded>
      </Panel>
    </div>
  );
}

export function Search({ route: { query = "" } }: { route: Route }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [round, setRound] = useState(0);
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(() => void Object.assign(field.current ?? {}, { value: query }), [query]);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = fieldsOf(event).query?.trim();
    if (typed === query) setRound(round + 1);
    go({ view: "search", query: typed });
  };
  return (
    <>
      <Heading title="Search" about="The code, and all that was said, noted and committed." />
      <search>
        <form class="bar" onSubmit={submit}>
          <input
            ref={field}
            id="query"
            name="query"
            type="search"
            aria-label="Search"
            placeholder="A question, a name, an error message"
            autocomplete="off"
          />
          <button type="submit" class="primary">
            Search
          </button>
        </form>
      </search>
      {query ? (
        <Results key={`${round} ${query}`} query={query} />
      ) : (
        <Empty
          title="Ask in your own words"
          hint="Such as “where are refunds rounded” or “why did we drop the cache”. The key `/` brings you here from any view."
        />
      )}
    </>
  );
}
