import type { JSX } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { LiveContext } from "../data/live.ts";
import { showToast, useToast } from "../data/toast.ts";
import { MessageText } from "../ui/common.tsx";
import { Icon } from "../ui/icons.tsx";

const TOAST_MS = 5000;

const isUndoKey = ({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): boolean =>
  key === "z" && (ctrlKey || metaKey) && !shiftKey && !(target as Element).closest("input, textarea, dialog");

/** A failure, and a change that can be undone, stay until they are dismissed or another toast comes. */
export function Toasts(): JSX.Element {
  const [toast, { project }] = [useToast(), useContext(LiveContext)];
  const undoButton = useRef<HTMLButtonElement>(null);
  useEffect(() => showToast(), [project]);
  useEffect(() => {
    const timer = toast && !toast.tone && !toast.undo ? setTimeout(showToast, TOAST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): unknown => isUndoKey(event) && undoButton.current?.click();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const undo = (): void => {
    showToast();
    toast?.undo?.();
  };
  return (
    <div class="toasts" aria-live="polite">
      {toast?.text && (
        <div class={`toast ${toast.tone ?? ""}`}>
          <p>
            <MessageText text={toast.text} />
          </p>
          {toast.undo && (
            <button ref={undoButton} type="button" aria-keyshortcuts="Control+Z Meta+Z" onClick={undo}>
              Undo
            </button>
          )}
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => showToast()}>
            <Icon name="remove" />
          </button>
        </div>
      )}
    </div>
  );
}
