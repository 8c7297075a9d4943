import { clip } from "@lorepin/core-store/text";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { ONCE, useQuery } from "../data/live.ts";
import { href, navigate, type Route } from "../data/route.ts";
import { CodeBlock, numberLines } from "../ui/code.tsx";
import { Ago, Badge, Branch, Empty, Heading, Loaded, Panel } from "../ui/common.tsx";
import { formFields } from "../ui/dialog.tsx";

const [SNIPPET, AROUND] = [280, 12];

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

function Excerpt({ path, line }: { path: string; line: number }): JSX.Element {
  const lines = `${Math.max(1, line - AROUND)}-${line + AROUND}`;
  return (
    <Loaded query={useQuery("read", { file: `./${path}`, lines }, ONCE)}>
      {({ excerpts: [{ text = "", start = 1 } = {}] }) => (
        <CodeBlock
          label={`${path} around line ${line}`}
          lines={numberLines(text, start).map((it) => (it.number === line ? { ...it, kind: "marked" } : it))}
        />
      )}
    </Loaded>
  );
}

function CodeRow({ hit: { path, purpose, matches }, pattern }: { hit: Hit; pattern: RegExp }): JSX.Element {
  const [opened, setOpened] = useState<number>();
  return (
    <li>
      <p class="path strong">{highlight(path, pattern)}</p>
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
          {opened === line && <Excerpt path={path} line={line} />}
        </div>
      ))}
    </li>
  );
}

function MemoryRow({ hit, pattern }: { hit: Memory; pattern: RegExp }): JSX.Element {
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
      <p class={isWhole ? "text" : ""}>{highlight(isWhole ? text : snippet, pattern)}</p>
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
    useQuery("search", { query, limit: 12 }, ONCE),
    useQuery("recall", { query, limit: 12 }, ONCE),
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
        <Loaded query={code} waiting={waiting}>
          {(hits) => list(hits.map((hit) => <CodeRow key={hit.path} hit={hit} pattern={pattern} />))}
        </Loaded>
      </Panel>
      <Panel title="Memory">
        <Loaded query={memory} waiting={waiting}>
          {(hits) =>
            list(hits.map((hit) => <MemoryRow key={hit.kind + hit.id} hit={hit} pattern={pattern} />))
          }
        </Loaded>
      </Panel>
    </div>
  );
}

export function SearchView({ route: { query = "" } }: { route: Route }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [round, setRound] = useState(0);
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(() => void Object.assign(field.current ?? {}, { value: query }), [query]);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = formFields(event).query?.trim();
    if (typed === query) setRound(round + 1);
    navigate({ view: "search", query: typed });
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
