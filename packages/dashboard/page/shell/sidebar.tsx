import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { href, navigate } from "../data/route.ts";
import { Icon } from "../ui/icons.tsx";
import { ThemeSelect } from "../ui/theme.tsx";
import { ALL_PROJECTS, VIEWS, type View } from "./views.ts";

type Cards = ApiOutputs["projects"];

const lastPart = (root: string): string => root.split(/[\\/]/).at(-1) ?? root;

function checkoutsOf(projects: Cards): [root: string, name: string][] {
  return projects
    .filter(({ missing }) => !missing)
    .flatMap(({ name, root, glance }): [string, string][] => {
      const hasSameName = projects.some((other) => other.name === name && other.root !== root);
      const others = (glance?.worktrees ?? []).map((it): [string, string] => [
        it,
        `${lastPart(it)} (${name})`,
      ]);
      return [[root, hasSameName ? `${name} (${root})` : name], ...others];
    });
}

function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  if (key === "Escape" && (target as Element).matches("main input:not(dialog *)")) {
    event.preventDefault();
    document.querySelector("main")?.focus({ preventScroll: true });
  }
  if (ctrlKey || metaKey || altKey || (target as Element).closest("input, textarea, select, dialog")) return;
  const view = key === "/" ? "search" : VIEWS.find((it) => it.key === key)?.name;
  if (!view) return;
  event.preventDefault();
  const field = key === "/" && document.querySelector<HTMLElement>("#query");
  if (field) field.focus();
  else navigate({ view });
}

export function Sidebar(props: {
  projects: Cards;
  project: string;
  view: View;
  isLive: boolean;
}): JSX.Element {
  const { projects, project, view, isLive } = props;
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const choose = (root: string): void =>
    navigate({ project: root, view: view === ALL_PROJECTS ? "brief" : view.name });
  return (
    <header class="sidebar">
      <p class="brand">
        <img src="icon.svg" alt="" width={24} height={24} /> Lorepin
      </p>
      {project && (
        <select
          aria-label="Project"
          value={project}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {checkoutsOf(projects).map(([root, name]) => (
            <option key={root} value={root}>
              {name}
            </option>
          ))}
        </select>
      )}
      <nav aria-label="Views">
        {VIEWS.map(
          (it) =>
            (project || it === ALL_PROJECTS) && (
              <a
                key={it.name}
                href={href({ view: it.name })}
                aria-current={it === view && "page"}
                aria-keyshortcuts={it.key}
              >
                <Icon name={it.name} />
                {it.title}
                <kbd data-key={it.key} />
              </a>
            ),
        )}
      </nav>
      <div class="foot">
        <span class={`state ${isLive ? "good" : "bad"}`}>{isLive ? "Live" : "Offline"}</span>
        <ThemeSelect />
      </div>
    </header>
  );
}
