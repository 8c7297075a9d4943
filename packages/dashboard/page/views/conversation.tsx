// Reads one conversation. It opens with one part, and the parts before and after it are fetched on request.

import { localTime } from "@lorepin/core-store/text";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { useQuery } from "../data/live.ts";
import { conversationHref, href } from "../data/route.ts";
import { Badge, Branch, Loaded, Notice } from "../ui/common.tsx";
import { isMarked, Steps } from "./conversation-steps.tsx";

/** Only the last part grows. The others change when something is rewound or forgotten, which is rare. */
const SETTLED_MS = 20_000;

type Part = ApiOutputs["conversations part"];
type Side = "earlier" | "later";

function NextPart({ id, side, edge }: { id: string; side: Side; edge: number }): JSX.Element {
  const atMostEveryMs = useRef(0);
  const input = { id, [side === "earlier" ? "before" : "from"]: edge };
  const query = useQuery("conversations part", input, { atMostEveryMs: atMostEveryMs.current });
  atMostEveryMs.current = query.data?.later ? SETTLED_MS : 0;
  return (
    <Loaded query={query}>
      {(part) => (
        <>
          {side === "earlier" && <More part={part} side={side} />}
          <Steps steps={part.steps} />
          {side === "later" && <More part={part} side={side} />}
        </>
      )}
    </Loaded>
  );
}

function More({ part, side }: { part: Part; side: Side }): JSX.Element | null {
  const edge = part[side];
  // A part that was the last one when it loaded is followed by new messages without a click.
  const [isOpen, setIsOpen] = useState(edge === null);
  if (edge === null) return null;
  if (isOpen) return <NextPart id={part.id} side={side} edge={edge} />;
  return (
    <div class="row">
      <button type="button" onClick={() => setIsOpen(true)}>
        Show {side} messages
      </button>
      <a href={conversationHref(part.id, { show: side === "later" ? "end" : undefined })}>
        Go to the {side === "later" ? "end" : "start"}
      </a>
    </div>
  );
}

function Summary({ part }: { part: Part }): JSX.Element {
  const { id, title, clientName, branch, startedAt, endedAt, forkedFrom } = part;
  const times = [startedAt, endedAt].flatMap((at) => (at ? localTime(Date.parse(at)) : []));
  return (
    <header class="panel">
      <h2 class="lead">{title}</h2>
      <p class="meta">
        <Badge tone="info">{clientName}</Badge>
        <Branch name={branch} />
        <span>{[...new Set(times)].join(" to ")}</span>
        <span class="path">{id}</span>
      </p>
      {forkedFrom && (
        <p class="dim small">
          {forkedFrom.isCertain ? "It was forked from " : "It begins with the same messages as "}
          <a href={conversationHref(forkedFrom.id)}>another conversation</a>.
        </p>
      )}
    </header>
  );
}

function OpenedPart({ part, end }: { part: Part; end: boolean }): JSX.Element {
  const { marked, steps } = part;
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const all = article.current?.querySelectorAll<HTMLElement>(
      end ? ".turns > li" : ".turns > [aria-current]",
    );
    const wanted = [...(all ?? [])].at(-1);
    wanted?.focus({ preventScroll: true });
    if (wanted) wanted.scrollIntoView();
    else scrollTo(0, 0);
  }, []);
  return (
    <article ref={article} class="stack">
      <Summary part={part} />
      {marked && !steps.some((step) => isMarked(step, marked)) && (
        <Notice text="That message was in a turn that has been rewound. This is what surrounds it." />
      )}
      <More part={part} side="earlier" />
      <Steps steps={steps} marked={marked} />
      <More part={part} side="later" />
    </article>
  );
}

export function Reader({ id, near, end }: { id: string; near?: string; end: boolean }): JSX.Element {
  const [input, setInput] = useState<object>({ id, near, end });
  const query = useQuery("conversations part", input, { keepsLast: true });
  // The last part is asked for only once, or each new message would push its first one off the page.
  useLayoutEffect(() => {
    if (end && query.data) setInput({ id: query.data.id, from: query.data.earlier ?? undefined });
  }, [query.data?.id]);
  return (
    <div class="reader stack">
      <p>
        <a href={href({ view: "conversations" })}>‹ All conversations</a>
      </p>
      <Loaded query={query}>{(part) => <OpenedPart part={part} end={end} />}</Loaded>
    </div>
  );
}
