// When what has the keyboard's focus is taken off the page, the browser starts over at the top. This keeps the place.
const FOCUSABLE = "a, button, input, select, summary, [tabindex]";

const candidates = (main: HTMLElement): HTMLElement[] =>
  [...main.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (it) => it.checkVisibility() && !it.closest("dialog, .toasts"),
  );

/** An element with `data-focus` is followed to wherever it is made anew, as a card is in another column. */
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

/** Gives the way to stop. */
export function keepFocusIn(main: HTMLElement): () => void {
  let had: { element: HTMLElement; index: number; isByKeyboard: boolean } | undefined;
  const note = ({ target }: Event): void => {
    const element = target as HTMLElement;
    if (element.closest("dialog")) return;
    const index = candidates(main).indexOf(element);
    had = index < 0 ? undefined : { element, index, isByKeyboard: element.matches(":focus-visible") };
  };
  const observer = new MutationObserver(() => {
    if (!had || had.element.checkVisibility() || main.querySelector("dialog[open]")) return;
    if (document.activeElement === document.body || document.activeElement === had.element)
      successor(main, had).focus({ preventScroll: !had.isByKeyboard });
  });
  document.addEventListener("focusin", note);
  observer.observe(main, { childList: true, subtree: true, attributeFilter: ["class"] });
  return () => {
    document.removeEventListener("focusin", note);
    observer.disconnect();
  };
}
