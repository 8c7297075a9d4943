import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const KEY = "lorepin theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

const chosen = (): string => localStorage.getItem(KEY) ?? "system";

export function applyTheme(): void {
  document.documentElement.dataset.theme = chosen();
  changes.dispatchEvent(new Event("change"));
}

prefersDark.addEventListener("change", applyTheme);

/** Returns a value that changes with the theme, so that canvases know when to redraw. */
export function useThemeName(): string {
  const nameNow = (): string => `${chosen()} ${prefersDark.matches}`;
  const [name, setName] = useState(nameNow);
  useEffect(() => {
    const follow = (): void => setName(nameNow());
    changes.addEventListener("change", follow);
    return () => changes.removeEventListener("change", follow);
  }, []);
  return name;
}

export function ThemeSelect(): JSX.Element {
  useThemeName();
  const choose = (theme: string): void => {
    localStorage.setItem(KEY, theme);
    applyTheme();
  };
  return (
    <select aria-label="Theme" value={chosen()} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      <option value="system">System theme</option>
      <option value="light">Light theme</option>
      <option value="dark">Dark theme</option>
    </select>
  );
}
