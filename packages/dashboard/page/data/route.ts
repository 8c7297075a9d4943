// The route is kept in the URL's fragment, so that links, the back button and reloading all work.
import { useEffect, useState } from "preact/hooks";

export type Route = Partial<Record<"project" | "view" | "id" | "query" | "show" | "days", string>>;

const current = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Builds a link to a route, in the current project unless the route names another. */
export function href(route: Route): string {
  const given = Object.entries({ project: current().project, ...route }).filter(([, value]) => value);
  return `#${new URLSearchParams(given as string[][])}`;
}

export function navigate(route: Route): void {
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
