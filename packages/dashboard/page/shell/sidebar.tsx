import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Checkout } from "../data/checkouts.ts";
import { href, navigate } from "../data/route.ts";
import { Icon } from "../ui/icons.tsx";
import { ThemeSelect } from "../ui/theme.tsx";
import { ALL_PROJECTS, VIEWS, type View } from "./views.ts";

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
  checkouts: Checkout[];
  chosen: Checkout;
  view: View;
  isLive: boolean;
}): JSX.Element {
  const { checkouts, chosen, view, isLive } = props;
  const project = chosen.root;
  const options = project && !checkouts.includes(chosen) ? [chosen, ...checkouts] : checkouts;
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
      {options.length > 0 && (
        <select
          aria-label="Project"
          value={project}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {!project && <option value="">Choose a project</option>}
          {options.map(({ root, label }) => (
            <option key={root} value={root}>
              {label}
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
