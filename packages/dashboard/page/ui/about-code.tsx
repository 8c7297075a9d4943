// Says why some code is as it is, and where its symbols are used.

import { plural, shortSha } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { ONCE, useQuery } from "../data/live.ts";
import { conversationHref, fileHref, href } from "../data/route.ts";
import { Ago, Badge, Loaded, useShowMore } from "./common.tsx";

const STEP = 5;

type Range = { start: number; end: number };
type CodeSymbol = ApiOutputs["outline"]["symbols"][number];

/** What can be asked about. `part` is what follows the path in a place. */
interface Subject {
  label: string;
  part: string;
  symbol?: string;
}

const linesOf = (ranges: Range[]): string => {
  const listed = ranges.slice(0, 4).map(({ start, end }) => (start === end ? start : `${start}–${end}`));
  const isOne = ranges.length === 1 && ranges[0]?.start === ranges[0]?.end;
  return `${isOne ? "line" : "lines"} ${listed.join(", ")}${ranges.length > 4 ? " and more" : ""}`;
};

function Why({ place }: { place: string }): JSX.Element {
  const [limit, setLimit] = useState(STEP);
  return (
    <Loaded query={useQuery("why", { place, limit }, { ...ONCE, keepsLast: true })}>
      {({ conversations, commits, notes, uncommitted, isShallow, omitted }) => (
        <ul class="reasons">
          {conversations.flatMap(({ id, at, requests }) =>
            requests.map(({ request, message, agreedTo, lines }) => (
              <li key={`${id} ${lines[0]?.start}`}>
                <a href={conversationHref(message ?? id)}>{request ?? "A conversation"}</a>
                {agreedTo && <p class="dim">You agreed to: {agreedTo}</p>}
                <p class="meta">
                  <Badge tone="info">request</Badge> <span>{linesOf(lines)}</span> <Ago at={at} />
                </p>
              </li>
            )),
          )}
          {conversations.length === 0 && (
            <li class="dim">No recorded conversation is known to have written this.</li>
          )}
          {notes.map(({ id, text, state }) => (
            <li key={id}>
              <a class="clamp" href={href({ view: "notes", id })}>
                {text}
              </a>
              <p class="meta">
                <Badge tone={state === "current" ? "good" : "warn"}>
                  {state === "current" ? "note" : "stale note"}
                </Badge>
              </p>
            </li>
          ))}
          {commits.map(({ sha, subject, author, at, lines }) => (
            <li key={sha}>
              <p>{subject}</p>
              <p class="meta">
                <Badge>{shortSha(sha)}</Badge>{" "}
                <span>
                  {author}, {linesOf(lines)}
                </span>{" "}
                <Ago at={at} />
              </p>
            </li>
          ))}
          {uncommitted.length > 0 && <li class="dim">Not committed: {linesOf(uncommitted)}.</li>}
          {isShallow && <li class="dim">This clone is shallow, so a line may be older than its commit.</li>}
          {Object.values(omitted).some(Boolean) && (
            <li>
              <button type="button" class="more" onClick={() => setLimit(Math.min(1000, limit * 4))}>
                Show more reasons
              </button>
            </li>
          )}
        </ul>
      )}
    </Loaded>
  );
}

function UseList({ uses }: { uses: ApiOutputs["refs"] }): JSX.Element {
  const [shown, more] = useShowMore(uses, 8);
  return (
    <>
      <p class="dim small">{uses.length > 0 ? plural(uses.length, "use") : "No use was found."}</p>
      <ul class="reasons">
        {shown.map(({ path, line, text, certain }) => (
          <li key={`${path}:${line}`}>
            <p>
              <a class="path" href={fileHref(path, line)}>
                {path}:{line}
              </a>{" "}
              {!certain && <Badge>possible</Badge>}
            </p>
            <p class="path dim one-line">{text}</p>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

const Uses = ({ name }: { name: string }): JSX.Element => (
  <Loaded query={useQuery("refs", { name }, ONCE)}>{(uses) => <UseList uses={uses} />}</Loaded>
);

function subjectOf({ owner, name }: CodeSymbol): Subject {
  const symbol = owner ? `${owner}.${name}` : name;
  return { label: symbol, part: `#${symbol}`, symbol };
}

interface Props {
  path: string;
  /** The lines that are shown. Without them, the whole file is meant. */
  range?: Range;
  marked?: number;
}

function Answers({ path, range, marked, symbols }: Props & { symbols: CodeSymbol[] }): JSX.Element {
  const named = symbols.filter(({ isLocal }) => !isLocal);
  const around = (line: number): CodeSymbol | undefined =>
    named.findLast(({ start, end, docStart = start }) => docStart <= line && line <= end);
  const lineSubject = (line: number): Subject => {
    const symbol = around(line);
    return { ...(symbol && subjectOf(symbol)), label: `line ${line}`, part: `:${line}` };
  };
  const shown = range
    ? { label: linesOf([range]), part: `:${range.start}-${range.end}` }
    : { label: "the whole file", part: "" };
  const visible = named.filter(({ start, end }) => !range || (start <= range.end && range.start <= end));
  // It opens on the symbol that has the marked line, or that holds all of the lines.
  const first = marked
    ? around(marked)
    : visible.findLast(
        ({ start, end, docStart = start }) => range && docStart <= range.start && range.end <= end,
      );
  const [chosen, setChosen] = useState<Subject>(first ? subjectOf(first) : shown);
  const subjects = new Map(
    [shown, ...visible.map(subjectOf), chosen].map((it): [string, Subject] => [it.part, it]),
  );
  const chooseLine = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    if (currentTarget.value && currentTarget.reportValidity())
      setChosen(lineSubject(currentTarget.valueAsNumber));
  };
  return (
    <div class="stack">
      <div class="bar">
        <label>
          About
          <select
            value={chosen.part}
            onChange={({ currentTarget }) => setChosen(subjects.get(currentTarget.value) ?? shown)}
          >
            {[...subjects.values()].map(({ label, part }) => (
              <option key={part} value={part}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label>
          or line
          <input type="number" min={1} onChange={chooseLine} />
        </label>
      </div>
      <div key={chosen.part} class="answers">
        <div>
          <p class="strong">Why</p>
          <Why place={`./${path}${chosen.part}`} />
        </div>
        <div>
          <p class="strong">Uses{chosen.symbol && ` of ${chosen.symbol}`}</p>
          {chosen.symbol ? (
            <Uses name={`./${path}#${chosen.symbol}`} />
          ) : (
            <p class="dim">
              {visible.length > 0 ? "Choose a symbol to see where it is used." : "There is no symbol here."}
            </p>
          )}
        </div>
      </div>
    </div>
  );
}

export function AboutCode(props: Props): JSX.Element {
  // An outline's warnings are the file's notes, which Why lists with their links.
  const { data, error } = useQuery("outline", { file: `./${props.path}` }, ONCE);
  return <Loaded query={{ data, error }}>{({ symbols }) => <Answers {...props} symbols={symbols} />}</Loaded>;
}
