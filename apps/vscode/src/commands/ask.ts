import { type InputBoxOptions, window } from "vscode";
import { inMessage, messageOf } from "../text.ts";

/** An input box holds one line, and would drop the breaks of a longer text. */
const BREAK = "↵";

/**
 * Hands what the user types to `take`. If that fails the box comes back, with their words and the reason, so that
 * nothing typed is lost.
 */
export async function ask(
  options: InputBoxOptions & { mayBeEmpty?: boolean },
  take: (text: string) => Promise<unknown>,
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
      return void (await take(hasBreaks ? value.replaceAll(BREAK, "\n").trim() : value.trim()));
    } catch (error) {
      prompt = `That did not work. ${messageOf(error)}`;
    }
  }
}
