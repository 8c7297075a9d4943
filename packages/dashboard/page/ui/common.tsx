// Small components that all views share. Stored text is only ever rendered as text nodes, never as markup.
import { ago, localTime } from "@lorepin/core-store/text";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { QueryState } from "../data/live.ts";
import { href, type Route } from "../data/route.ts";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

type WithChildren = { children?: ComponentChildren };

export const Badge = ({ tone = "plain", children }: WithChildren & { tone?: Tone }): JSX.Element => (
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

/** Renders one of Lorepin's own messages, with the parts in backticks as code. */
export const MessageText = ({ text }: { text: string }): JSX.Element => (
  <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
);

export const Notice = ({ tone = "warn", text }: { tone?: Tone; text: string }): JSX.Element => (
  <p class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
    <MessageText text={text} />
  </p>
);

export const Empty = ({ title, hint }: { title: string; hint: string }): JSX.Element => (
  <div class="empty">
    <p class="title">{title}</p>
    <p>
      <MessageText text={hint} />
    </p>
  </div>
);

export const Heading = ({
  title,
  about,
  children,
}: WithChildren & { title: string; about: string }): JSX.Element => (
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
}: WithChildren & { title: string; aside?: ComponentChildren }): JSX.Element => (
  <section class="panel">
    <header>
      <h2>{title}</h2>
      {aside}
    </header>
    {children}
  </section>
);

export function Loaded<Data>({
  query: { data, error, warnings = [] },
  waiting = "Loading…",
  children,
}: {
  query: QueryState<Data>;
  waiting?: string;
  children(data: Data): ComponentChildren;
}): JSX.Element {
  return (
    <>
      {/* The shell says that a checkout is gone, once for all its views. */}
      {error && error.status !== 410 && <Notice tone="bad" text={error.message} />}
      {warnings.map((text) => (
        <Notice key={text} text={text} />
      ))}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p class="loading" role="status">
          {waiting}
        </p>
      )}
    </>
  );
}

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

export function useShowMore<Item>(items: Item[], step: number): [Item[], JSX.Element | false] {
  const [size, setSize] = useState(step);
  const more = items.length > size && (
    <button type="button" class="more" onClick={() => setSize(size + Math.max(step, 50))}>
      Show more ({items.length - size})
    </button>
  );
  return [items.slice(0, size), more];
}

/** A scrollable area that can also be scrolled with the keyboard. */
export const Scroller = ({
  label,
  kind = "",
  children,
}: WithChildren & { label: string; kind?: string }): JSX.Element => (
  // biome-ignore lint/a11y: a scrolled area needs the focus, and is no landmark or form
  <div class={`scroller ${kind}`} tabIndex={0} role="group" aria-label={label}>
    {children}
  </div>
);
