import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { navigate, type Route } from "../data/route.ts";
import { Empty, Heading } from "../ui/common.tsx";
import { formFields } from "../ui/dialog.tsx";
import { lazy } from "../ui/lazy.tsx";

const Results = lazy(async () => (await import("./search-results.tsx")).Results);
const Excerpt = lazy(async () => (await import("../ui/excerpt.tsx")).Excerpt);

const FIELDS = ["query", "path", "kind", "since", "branch"] as const;
const KINDS = {
  "": "Everything",
  message: "All messages",
  user: "Your messages",
  agent: "Agents' replies",
  handoff: "Hand-offs",
  note: "Notes",
  commit: "Commits",
  todo: "Todos",
  record: "Session records",
  event: "Events",
  memory: "Agents' memory files",
};
const TIMES = { "": "Any time", yesterday: "Since yesterday", "7d": "Last 7 days", "30d": "Last 30 days" };

const Choice = ({ name, label, options }: { name: string; label: string; options: object }): JSX.Element => (
  <select
    name={name}
    aria-label={label}
    onChange={({ currentTarget }) => currentTarget.form?.requestSubmit()}
  >
    {Object.entries(options).map(([value, text]) => (
      <option key={value} value={value}>
        {text}
      </option>
    ))}
  </select>
);

function Outcome({ route }: { route: Route }): JSX.Element {
  const { file, line } = route;
  if (file)
    return (
      <section class="panel">
        <h2 class="path strong">{file}</h2>
        <Excerpt key={`${file} ${line}`} path={file} line={Number(line) || undefined} around={15} />
      </section>
    );
  if (FIELDS.some((name) => route[name])) return <Results route={route} />;
  return (
    <Empty
      title="Ask in your own words"
      hint="Such as “where are refunds rounded” or “why did we drop the cache”. The key `/` brings you here from any view."
    />
  );
}

export function SearchView({ route }: { route: Route }): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const [round, setRound] = useState(0);
  const field = (name: string): HTMLInputElement =>
    form.current?.elements.namedItem(name) as HTMLInputElement;
  const values = FIELDS.map((name) => route[name] ?? "");
  useLayoutEffect(() => void (route.file || field("query").focus()), []);
  useLayoutEffect(() => {
    for (const name of FIELDS) field(name).value = route[name] ?? "";
  }, values);
  useLayoutEffect(() => scrollTo(0, 0), [route.file, route.line]);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = Object.fromEntries(
      Object.entries(formFields(event)).map(([name, it]) => [name, it.trim()]),
    );
    if (FIELDS.every((name, index) => typed[name] === values[index])) setRound(round + 1);
    navigate({ view: "search", ...typed });
  };
  return (
    <>
      <Heading title="Search" about="The code, and all that was said, noted and committed." />
      <search>
        <form ref={form} class="filters" onSubmit={submit}>
          <div class="bar">
            <input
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
          </div>
          <div class="row small">
            <input name="path" aria-label="File or folder" placeholder="Any file or folder" />
            <fieldset class="row" aria-label="In the memory">
              <span class="dim">In the memory:</span>
              <Choice name="kind" label="Kind" options={KINDS} />
              <Choice name="since" label="Time" options={TIMES} />
              <input name="branch" aria-label="Branch" placeholder="Any branch" />
            </fieldset>
          </div>
        </form>
      </search>
      <Outcome key={`${round} ${route.query} ${route.path}`} route={route} />
    </>
  );
}
