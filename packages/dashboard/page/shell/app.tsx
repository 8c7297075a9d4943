import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import type { ApiError } from "../data/api.ts";
import { checkoutsOf, findCheckout } from "../data/checkouts.ts";
import { IDLE, LiveContext, usePolling, useQuery } from "../data/live.ts";
import { href, type Route, useRoute } from "../data/route.ts";
import { CheckoutContext, CheckoutName } from "../ui/checkout.tsx";
import { Loaded, Notice } from "../ui/common.tsx";
import { keepFocusIn } from "./focus.ts";
import { Sidebar } from "./sidebar.tsx";
import { Toasts } from "./toasts.tsx";
import { UnsavedText } from "./unsaved-text.tsx";
import { ALL_PROJECTS, VIEWS, type View } from "./views.ts";

const LIST_MS = 30_000;

const EXPLANATIONS: Record<number, string> = {
  0: "The server has stopped, so this may be out of date. Start it again with `lorepin dashboard`.",
  401: "This page lacks the server's token, which is new at each start. Open the address that `lorepin dashboard` printed.",
  410: "This checkout is no longer there, so nothing can be saved in it. Choose another project.",
};

const explainError = ({ status, message }: ApiError): string => EXPLANATIONS[status] ?? message;

/**
 * The project is the one in the address, or else the checkout that the dashboard was started in. It is written into the
 * address, so that neither a change to the list of projects nor a reload moves the page to another.
 */
function useProject(route: Route, projects: ApiOutputs["projects"]): string {
  const [here] = useState(projects.find((it) => it.here)?.here ?? "");
  useLayoutEffect(() => {
    if (!route.project && here) history.replaceState(null, "", href({ ...route, project: here }));
  }, [route]);
  return route.project ?? here;
}

function Shell({ projects }: { projects: ApiOutputs["projects"] }): JSX.Element {
  const [route, main] = [useRoute(), useRef<HTMLElement>(null)];
  const project = useProject(route, projects);
  const view: View = (project && (VIEWS.find(({ name }) => name === route.view) ?? VIEWS[0])) || ALL_PROJECTS;
  const { version, refresh, error } = usePolling(project);
  const checkouts = checkoutsOf(projects);
  const checkout = findCheckout(checkouts, project);
  const [isInProject, isGone] = [view !== ALL_PROJECTS, error?.status === 410];
  useEffect(() => {
    document.title = [view.title, isInProject && checkout.label, "Lorepin"].filter(Boolean).join(" · ");
  }, [view, checkout.label]);
  useEffect(() => keepFocusIn(main.current as HTMLElement), []);
  // When the view changes, move the focus to the new one instead of losing it.
  const shown = useRef(view);
  useLayoutEffect(() => {
    if (shown.current === view) return;
    shown.current = view;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [view]);
  return (
    <LiveContext.Provider value={{ project, version, refresh }}>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Sidebar checkouts={checkouts} chosen={checkout} view={view} isLive={!error || isGone} />
      <main ref={main} tabIndex={-1}>
        {error && (isInProject || !isGone) && <Notice tone="bad" text={explainError(error)} />}
        <UnsavedText isGone={isGone} />
        <CheckoutContext.Provider value={checkout}>
          {isInProject && <CheckoutName />}
          <view.Body key={project} route={route} />
        </CheckoutContext.Provider>
        <Toasts />
      </main>
    </LiveContext.Provider>
  );
}

/** Listing projects opens each of them, so the list reloads on a timer and on a project switch, not on each change. */
export function App(): JSX.Element {
  const { project } = useRoute();
  const [version, setVersion] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setVersion((it) => it + 1), LIST_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <LiveContext.Provider value={{ ...IDLE, version: `${version} ${project}` }}>
      <ProjectLoader />
    </LiveContext.Provider>
  );
}

function ProjectLoader(): JSX.Element {
  const query = useQuery("projects");
  if (query.data) return <Shell projects={query.data} />;
  return (
    <main class="alone">
      <h1>Lorepin</h1>
      {query.error ? (
        <Notice tone="bad" text={explainError(query.error)} />
      ) : (
        <Loaded query={query}>{() => null}</Loaded>
      )}
    </main>
  );
}
