import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { href, type Route } from "../data/route.ts";
import { useShowMore } from "./common.tsx";

interface Props<Item> {
  items: Item[];
  route: Route;
  /** The items' name in the plural, such as "notes". */
  noun: string;
  entry(item: Item): ComponentChildren;
  detail(id: string): ComponentChildren;
}

/** A list beside the chosen item. A narrow window shows one of the two. */
export function SplitView<Item extends { id: string }>({
  items,
  route,
  noun,
  entry,
  detail,
}: Props<Item>): JSX.Element {
  const [shown, more] = useShowMore(items, 50);
  // The default selection stays put when a newer item arrives, or a click could act on an item that was never read.
  const first = useRef<string | undefined>(undefined);
  if (!items.some(({ id }) => id === first.current)) first.current = items[0]?.id;
  const [chosen, back] = [route.id ?? first.current, useRef<HTMLAnchorElement>(null)];
  useEffect(() => back.current?.focus(), [route.id]);
  return (
    <div class={`split ${route.id ? "has-choice" : ""}`}>
      <div class="entries">
        <ul aria-label={`The ${noun}`}>
          {shown.map((item) => (
            <li key={item.id}>
              <a href={href({ ...route, id: item.id })} aria-current={item.id === chosen}>
                {entry(item)}
              </a>
            </li>
          ))}
        </ul>
        {more}
      </div>
      <div key={chosen} class="detail stack">
        <a ref={back} class="back" href={href({ ...route, id: undefined })}>
          ‹ All {noun}
        </a>
        {chosen && detail(chosen)}
      </div>
    </div>
  );
}
