// The route is kept in the URL's fragment, so that links, the back button and reloading all work.
import { useEffect, useState } from "preact/hooks";

type SearchKey = "query" | "kind" | "since" | "branch" | "path" | "file" | "line";

export type Route = Partial<Record<"project" | "view" | "id" | "near" | "show" | "days" | SearchKey, string>>;

const current = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Builds a link to a route, in the current project unless the route names another. */
export function href(route: Route): string {
  const given = Object.entries({ project: current().project, ...route }).filter(([, value]) => value);
  return `#${new URLSearchParams(given as string[][])}`;
}

/** Any id that `conversations show` takes will do. */
export const conversationHref = (id: string, where: Pick<Route, "near" | "show"> = {}): string =>
  href({ view: "conversations", id, ...where });

export const fileHref = (file: string, line?: number): string =>
  href({ view: "search", file, line: line?.toString() });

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
