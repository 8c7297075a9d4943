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
  /**
   * The live values of the fields that the form edits. A save is refused if one that it sets has changed since the form
   * was opened. The form then shows the new value, and saving again replaces that.
   */
  current?: Record<string, unknown>;
  done?: Done<Data>;
  undo?: Undo<Data>;
  onDone?(): void;
  onClose(): void;
  children?: ComponentChildren;
}

const asText = (value: unknown): string => [value].flat().join(", ");

const NewerValues = ({ values }: { values: [string, string][] }): JSX.Element => (
  <div class="notice warn" role="alert">
    <p>It was changed while you were editing, so nothing was saved.</p>
    {values.map(([name, value]) => (
      <p key={name} class="text">
        <strong>Its new {name}:</strong> {value || "(empty)"}
      </p>
    ))}
  </div>
);

/** A form for one operation. If that fails it stays open, with all that was typed. */
export function Dialog<Data>({
  title,
  action,
  isDangerous,
  operation,
  inputOf,
  current,
  done,
  undo,
  onDone,
  onClose,
  children,
}: Props<Data>): JSX.Element {
  const page = useContext(LiveContext);
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const [{ isBusy, failure }, setState] = useState<{ isBusy?: boolean; failure?: ApiError }>({});
  const [typing, setTyping] = useState<"begun" | "warned">();
  const [opened] = useState(current);
  /** The fields of a save that was refused because of another edit. */
  const [refused, setRefused] = useState<string[]>([]);
  const newer = refused.filter((name) => asText(current?.[name]) !== asText(opened?.[name]));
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
    let guarded: string[] = [];
    try {
      const input = inputOf(formFields(event));
      guarded = Object.keys(current ?? {}).filter((name) => input && name in input);
      const seen = guarded.map((name) => [name, (newer.includes(name) ? current : opened)?.[name]]);
      const was = current && Object.fromEntries(seen);
      if (input) await perform(page, [operation, { ...input, was }], done, undo);
      onDone?.();
      dialog.current?.close();
    } catch (error) {
      if ((error as ApiError).code === "CHANGED_MEANWHILE") setRefused(guarded);
      setState({ failure: error as ApiError });
    }
  };
  return (
    <dialog ref={dialog} onClose={onClose} onCancel={confirmCancel} aria-labelledby={id}>
      <form onSubmit={submit} onInput={() => setTyping("begun")}>
        <h2 id={id}>{title}</h2>
        <CheckoutName />
        {children}
        {newer.length > 0 && <NewerValues values={newer.map((name) => [name, asText(current?.[name])])} />}
        {failure && (failure.code !== "CHANGED_MEANWHILE" || newer.length === 0) && (
          <Notice tone="bad" text={failure.message} />
        )}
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
            {newer.length > 0 ? "Replace it with mine" : action}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export const formFields = ({ target }: SubmitEvent): Record<string, string> =>
  Object.fromEntries(new FormData(target as HTMLFormElement)) as Record<string, string>;

/** The form's values that differ from those that it was opened with, or `undefined` if none does. */
export function editedFields(
  fields: Record<string, string>,
  opened: Record<string, string>,
): Record<string, string> | undefined {
  const edited = Object.entries(fields).filter(([name, value]) => value !== opened[name]);
  return edited.length > 0 ? Object.fromEntries(edited) : undefined;
}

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
