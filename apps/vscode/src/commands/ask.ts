import { CancellationError, type InputBoxOptions, window } from "vscode";
import { inMessage, messageOf } from "../text.ts";

/** An input box holds one line, and would drop the breaks of a longer text. */
const BREAK = "↵";

/** Passes what the user types to `submit`. If that throws, the box opens again with their text and the error. */
export async function ask(
  options: InputBoxOptions & { mayBeEmpty?: boolean },
  submit: (text: string) => Promise<unknown>,
): Promise<void> {
  const hasBreaks = options.value?.includes("\n");
  let [value, { prompt }] = [options.value?.replace(/\r?\n/g, BREAK), options];
  for (;;) {
    value = await window.showInputBox({
      ...options,
      value,
      prompt: prompt && inMessage(prompt),
      ignoreFocusOut: true,
    });
    if (value === undefined || (!value.trim() && !options.mayBeEmpty)) return;
    try {
      return void (await submit(hasBreaks ? value.replaceAll(BREAK, "\n").trim() : value.trim()));
    } catch (error) {
      if (error instanceof CancellationError) throw error;
      prompt = `That did not work. ${messageOf(error)}`;
    }
  }
}
