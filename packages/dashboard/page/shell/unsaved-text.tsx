// A checkout can be removed while its forms are being filled in. What was typed then stays on the page, in whichever
// project the user chooses next, until it is dismissed.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Panel } from "../ui/common.tsx";

const TEXT_FIELDS = "form :is(textarea, input:not([type]), input[type=text])";

export function UnsavedText({ isGone }: { isGone: boolean }): JSX.Element | null {
  const edited = useRef<HTMLInputElement[]>([]);
  const [text, setText] = useState("");
  useEffect(() => {
    const collect = (): void => {
      edited.current = edited.current.filter((it) => it.isConnected);
      const typed = edited.current.flatMap(({ value }) => value.trim() || []).join("\n\n");
      if (isGone && typed) setText(typed);
    };
    const onInput = ({ target }: Event): void => {
      const field = target as HTMLInputElement;
      if (field.matches(TEXT_FIELDS) && !edited.current.includes(field)) edited.current.push(field);
      collect();
    };
    collect();
    addEventListener("input", onInput);
    return () => removeEventListener("input", onInput);
  }, [isGone]);
  const dismiss = (
    <button type="button" onClick={() => setText("")}>
      Drop it
    </button>
  );
  return text ? (
    <Panel title="What you typed, which was not saved" aside={dismiss}>
      <p class="text">{text}</p>
    </Panel>
  ) : null;
}
