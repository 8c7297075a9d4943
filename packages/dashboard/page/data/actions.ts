// Makes the page's changes. Each one ends in a toast that names what it changed, and can offer to undo it.

import { clip, oneLine } from "@lorepin/core-store/text";
import { useContext } from "preact/hooks";
import { type ApiError, type ApiResult, type Call, callApi } from "./api.ts";
import { LiveContext, type PageContext } from "./live.ts";
import { showToast } from "./toast.ts";

/** The toast's text. Without one, the toast has the first line of the operation's own answer. */
export type Done<Data> = string | ((data: Data) => string);
/** The call that takes a change back, if the operation offers none itself. A change without one must ask first, in a `Dialog`. */
export type Undo<Data> = Call | ((data: Data) => Call | undefined);

/** Names a thing in a toast by the start of its text. */
export const quoted = (text: string): string => `“${clip(oneLine(text), 80)}”`;

/** Runs an operation and shows its toast. A failure is thrown. */
export async function perform<Data>(
  page: PageContext,
  [name, input]: Call,
  done?: Done<Data>,
  undo?: Undo<Data>,
): Promise<ApiResult<Data>> {
  const answer = await callApi<Data>(name, input, page.project).finally(page.refresh);
  if (answer.isUnchanged) {
    showToast({ text: [answer.text, ...answer.warnings].join(" ") });
    return answer;
  }
  const text = (typeof done === "function" ? done(answer.data) : done) ?? answer.text.replace(/\n.*/s, "");
  const inverse = (typeof undo === "function" ? undo(answer.data) : undo) ?? answer.undo;
  showToast({
    text: [text, ...answer.warnings].join(" "),
    undo: inverse && (() => void takeBack(page, inverse, text).catch(showFailure)),
  });
  return answer;
}

/** Its toast has no Undo, or a second Ctrl+Z would make the change again. */
async function takeBack(page: PageContext, [name, input]: Call, done: string): Promise<void> {
  const { warnings } = await callApi(name, input, page.project).finally(page.refresh);
  showToast({ text: [`Undone: ${done}`, ...warnings].join(" ") });
}

function showFailure({ message }: ApiError): undefined {
  showToast({ text: message, tone: "bad" });
}

type Action = <Data>(
  name: string,
  input: object,
  done?: Done<Data>,
  undo?: Undo<Data>,
) => Promise<ApiResult<Data> | undefined>;

const underWay = new Map<string, Promise<unknown>>();

/**
 * Returns a function that runs an operation and shows the outcome in a toast. It gives `undefined` on failure. A call
 * that is still under way is not sent again.
 */
export function useAction(): Action {
  const page = useContext(LiveContext);
  return <Data>(name: string, input: object, done?: Done<Data>, undo?: Undo<Data>) => {
    const key = JSON.stringify([page.project, name, input]);
    if (!underWay.has(key)) {
      const outcome = perform(page, [name, input], done, undo).catch(showFailure);
      underWay.set(
        key,
        outcome.finally(() => underWay.delete(key)),
      );
    }
    return underWay.get(key) as Promise<ApiResult<Data> | undefined>;
  };
}
