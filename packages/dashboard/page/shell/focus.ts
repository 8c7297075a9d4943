// Restores the keyboard focus when the focused element is removed. The browser would reset it to the top of the page.
const FOCUSABLE = "a, button, input, select, summary, [tabindex]";

const candidates = (main: HTMLElement): HTMLElement[] =>
  [...main.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (it) => it.checkVisibility() && !it.closest("dialog, .toasts"),
  );

/** Picks the element to focus next: the one with the same `data-focus`, or else the one in the same position. */
function successor(
  main: HTMLElement,
  { element, index }: { element: HTMLElement; index: number },
): HTMLElement {
  const all = candidates(main);
  const name = element.dataset.focus ?? "";
  const [owner] = name.split(" ");
  const same =
    name &&
    (all.find((it) => it.dataset.focus === name) ?? all.find((it) => it.dataset.focus === `${owner} edit`));
  return same || (all[Math.min(index, all.length - 1)] ?? main);
}

export function keepFocusIn(main: HTMLElement): () => void {
  let focused: { element: HTMLElement; index: number; isByKeyboard: boolean } | undefined;
  const remember = ({ target }: Event): void => {
    const element = target as HTMLElement;
    if (element.closest("dialog")) return;
    const index = candidates(main).indexOf(element);
    focused = index < 0 ? undefined : { element, index, isByKeyboard: element.matches(":focus-visible") };
  };
  const observer = new MutationObserver(() => {
    if (!focused || focused.element.checkVisibility() || main.querySelector("dialog[open]")) return;
    if (document.activeElement === document.body || document.activeElement === focused.element)
      successor(main, focused).focus({ preventScroll: !focused.isByKeyboard });
  });
  document.addEventListener("focusin", remember);
  observer.observe(main, { childList: true, subtree: true, attributeFilter: ["class"] });
  return () => {
    document.removeEventListener("focusin", remember);
    observer.disconnect();
  };
}
