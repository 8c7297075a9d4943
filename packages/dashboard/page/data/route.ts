// Where the user is, kept in the address's fragment: links, the back button and a reload all work.
import { useEffect, useState } from "preact/hooks";

export type Route = Partial<Record<"project" | "view" | "id" | "query" | "show" | "days", string>>;

const current = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** In the same project, unless another is named. */
export function href(route: Route): string {
  const given = Object.entries({ project: current().project, ...route }).filter(([, value]) => value);
  return `#${new URLSearchParams(given as string[][])}`;
}

export function go(route: Route): void {
  location.hash = href(route);
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = (): void => setRoute(current());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
