import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import type { ApiError } from "../data/api.ts";
import { IDLE, LiveContext, usePolling, useQuery } from "../data/live.ts";
import { useRoute } from "../data/route.ts";
import { Loaded, Notice } from "../ui/common.tsx";
import { keepFocusIn } from "./focus.ts";
import { Sidebar } from "./sidebar.tsx";
import { Toasts } from "./toasts.tsx";
import { ALL_PROJECTS, VIEWS, type View } from "./views.ts";

const LIST_MS = 30_000;

const explainError = ({ status, message }: ApiError): string =>
  status === 401
    ? "This page lacks the server's token, which is new at each start. Open the address that `lorepin dashboard` printed."
    : status === 0
      ? "The server has stopped, so this may be out of date. Start it again with `lorepin dashboard`."
      : message;

function Shell({ projects }: { projects: ApiOutputs["projects"] }): JSX.Element {
  const [route, main] = [useRoute(), useRef<HTMLElement>(null)];
  const here = projects.find((it) => it.here)?.here;
  const project = route.project ?? here ?? projects.find(({ missing }) => !missing)?.root ?? "";
  const named =
    VIEWS.find(({ name }) => name === route.view) ?? (here || route.project ? VIEWS[0] : undefined);
  const view: View = (project && named) || ALL_PROJECTS;
  const { version, refresh, error } = usePolling(project);
  const name = projects.find(
    ({ root, glance }) => root === project || glance?.worktrees.includes(project),
  )?.name;
  useEffect(() => {
    document.title = [view.title, view !== ALL_PROJECTS && name, "Lorepin"].filter(Boolean).join(" · ");
  }, [view, name]);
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
      <Sidebar projects={projects} project={project} view={view} isLive={!error} />
      <main ref={main} tabIndex={-1}>
        {error && <Notice tone="bad" text={explainError(error)} />}
        <view.Body key={project} route={route} />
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
