import type { ComponentChildren, JSX } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Done, perform, type Undo } from "../data/actions.ts";
import type { ApiError } from "../data/api.ts";
import { LiveContext } from "../data/live.ts";
import { CheckoutName } from "./checkout.tsx";
import { Notice } from "./common.tsx";

interface Props<Data> {
  title: string;
  action: string;
  isDangerous?: boolean;
  operation: string;
  /** Builds the operation's input from the form, or returns `undefined` if there is nothing to do. */
  inputOf(fields: Record<string, string>): object | undefined;
  done?: Done<Data>;
  undo?: Undo<Data>;
  onClose(): void;
  children?: ComponentChildren;
}

/** A form for one operation. If that fails it stays open, with all that was typed. */
export function Dialog<Data>({
  title,
  action,
  isDangerous,
  operation,
  inputOf,
  done,
  undo,
  onClose,
  children,
}: Props<Data>): JSX.Element {
  const page = useContext(LiveContext);
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const [{ isBusy, failure }, setState] = useState<{ isBusy?: boolean; failure?: ApiError }>({});
  const [typing, setTyping] = useState<"begun" | "warned">();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    const area = dialog.current?.querySelector("textarea");
    area?.setSelectionRange(area.value.length, area.value.length);
  }, []);
  const confirmCancel = (event: Event): void => {
    if (typing !== "begun") return;
    event.preventDefault();
    setTyping("warned");
  };
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (isBusy) return;
    setState({ isBusy: true });
    try {
      const input = inputOf(formFields(event));
      if (input) await perform(page, [operation, input], done, undo);
      dialog.current?.close();
    } catch (error) {
      setState({ failure: error as ApiError });
    }
  };
  return (
    <dialog ref={dialog} onClose={onClose} onCancel={confirmCancel} aria-labelledby={id}>
      <form onSubmit={submit} onInput={() => setTyping("begun")}>
        <h2 id={id}>{title}</h2>
        <CheckoutName />
        {children}
        {failure && <Notice tone="bad" text={failure.message} />}
        {typing === "warned" && (
          <div role="status">
            <Notice text="Press Escape again to drop what you typed." />
          </div>
        )}
        <div class="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={isDangerous ? "danger" : "primary"} aria-disabled={isBusy}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export const formFields = ({ target }: SubmitEvent): Record<string, string> =>
  Object.fromEntries(new FormData(target as HTMLFormElement)) as Record<string, string>;

export function SelectField(props: {
  name: string;
  label: string;
  options: [string, string][];
  chosen: string;
}): JSX.Element {
  // The choice is kept in state, so that a live update does not reset it.
  const [value, setValue] = useState(props.chosen);
  return (
    <label>
      <span>{props.label}</span>
      <select name={props.name} value={value} onChange={({ currentTarget }) => setValue(currentTarget.value)}>
        {props.options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
