import type { ComponentChildren, JSX } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, type Fault } from "../data/api.ts";
import { LiveContext } from "../data/live.ts";
import { Notice } from "./parts.tsx";

interface Props {
  title: string;
  /** The button that does it. */
  verb: string;
  isDangerous?: boolean;
  operation: string;
  /** Gives `undefined` if there is nothing to do. */
  inputOf(fields: Record<string, string>): object | undefined;
  onClose(): void;
  children?: ComponentChildren;
}

/** A form for one operation. If that fails it stays open, with all that was typed. */
export function Dialog({
  title,
  verb,
  isDangerous,
  operation,
  inputOf,
  onClose,
  children,
}: Props): JSX.Element {
  const { project, refresh, tell } = useContext(LiveContext);
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const [{ isBusy, fault }, setState] = useState<{ isBusy?: boolean; fault?: Fault }>({});
  const [typing, setTyping] = useState<"begun" | "warned">();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    const area = dialog.current?.querySelector("textarea");
    area?.setSelectionRange(area.value.length, area.value.length);
  }, []);
  const holdBack = (event: Event): void => {
    if (typing !== "begun") return;
    event.preventDefault();
    setTyping("warned");
  };
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (isBusy) return;
    setState({ isBusy: true });
    try {
      const input = inputOf(fieldsOf(event));
      const answer = input && (await call(operation, input, project));
      if (answer) tell([answer.text.split("\n")[0], ...answer.warnings].join(" "));
      refresh();
      dialog.current?.close();
    } catch (error) {
      setState({ fault: error as Fault });
    }
  };
  return (
    <dialog ref={dialog} onClose={onClose} onCancel={holdBack} aria-labelledby={id}>
      <form onSubmit={submit} onInput={() => setTyping("begun")}>
        <h2 id={id}>{title}</h2>
        {children}
        {fault && <Notice tone="bad" text={fault.message} />}
        {typing === "warned" && <Notice tone="bad" text="Press Escape again to drop what you typed." />}
        <div class="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={isDangerous ? "danger" : "primary"} aria-disabled={isBusy}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export const fieldsOf = ({ target }: SubmitEvent): Record<string, string> =>
  Object.fromEntries(new FormData(target as HTMLFormElement)) as Record<string, string>;

export function Choice(props: {
  name: string;
  label: string;
  options: [string, string][];
  chosen: string;
}): JSX.Element {
  // Set once: the page is drawn anew with each piece of news, which must not undo a choice.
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
