// The small pieces that every view is made of. Stored text only ever becomes a text node.
import { ago, localTime } from "@lorepin/core-store/text";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Asked } from "../data/live.ts";
import { href, type Route } from "../data/route.ts";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

type Holder = { children?: ComponentChildren };

export const Badge = ({ tone = "plain", children }: Holder & { tone?: Tone }): JSX.Element => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Branch = ({ name }: { name: string | null }): JSX.Element | null =>
  name ? <span class="branch">{name}</span> : null;

export function Ago({ at }: { at: string | number }): JSX.Element {
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={localTime(date.getTime())}>
      {ago(at)}
    </time>
  );
}

/** For Lorepin's own sentences, which set commands in backticks. */
export const Said = ({ text }: { text: string }): JSX.Element => (
  <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
);

export const Notice = ({ tone = "warn", text }: { tone?: Tone; text: string }): JSX.Element => (
  <p class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
    <Said text={text} />
  </p>
);

export const Empty = ({ title, hint }: { title: string; hint: string }): JSX.Element => (
  <div class="empty">
    <p class="title">{title}</p>
    <p>
      <Said text={hint} />
    </p>
  </div>
);

export const Heading = ({
  title,
  about,
  children,
}: Holder & { title: string; about: string }): JSX.Element => (
  <header class="heading">
    <div>
      <h1>{title}</h1>
      <p class="dim">{about}</p>
    </div>
    {children && <div class="row">{children}</div>}
  </header>
);

export const Panel = ({
  title,
  aside,
  children,
}: Holder & { title: string; aside?: ComponentChildren }): JSX.Element => (
  <section class="panel">
    <header>
      <h2>{title}</h2>
      {aside}
    </header>
    {children}
  </section>
);

export function Loaded<Data>({
  asked: { data, fault, warnings = [] },
  waiting = "Loading…",
  children,
}: {
  asked: Asked<Data>;
  waiting?: string;
  children(data: Data): ComponentChildren;
}): JSX.Element {
  return (
    <>
      {fault && <Notice tone="bad" text={fault.message} />}
      {warnings.map((text) => (
        <Notice key={text} text={text} />
      ))}
      {data !== undefined && children(data)}
      {data === undefined && !fault && (
        <p class="loading" role="status">
          {waiting}
        </p>
      )}
    </>
  );
}

/** Links, of which one is the current. */
export function Tabs(props: {
  label: string;
  options: [string, string][];
  chosen: string;
  to(value: string): Route;
}): JSX.Element {
  return (
    <nav class="tabs" aria-label={props.label}>
      {props.options.map(([value, name]) => (
        <a key={value} href={href(props.to(value))} aria-current={value === props.chosen}>
          {name}
        </a>
      ))}
    </nav>
  );
}

/** The first of many, and a button for more. */
export function useFirst<Item>(items: Item[], step: number): [Item[], JSX.Element | false] {
  const [size, setSize] = useState(step);
  const more = items.length > size && (
    <button type="button" class="more" onClick={() => setSize(size + Math.max(step, 50))}>
      Show more ({items.length - size})
    </button>
  );
  return [items.slice(0, size), more];
}

/** What may be wider or longer than its place can be scrolled by keyboard too. */
export const Scroller = ({
  label,
  kind = "",
  children,
}: Holder & { label: string; kind?: string }): JSX.Element => (
  // biome-ignore lint/a11y: a scrolled area needs the focus, and is no landmark or form
  <div class={`scroller ${kind}`} tabIndex={0} role="group" aria-label={label}>
    {children}
  </div>
);
