import { isLorepinError } from "@lorepin/core-store";
import { CancellationError, type InputBoxOptions, window } from "vscode";
import { inMessage, messageOf, quoted } from "../text.ts";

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

/** Edits `value`. If someone changed it meanwhile, the box says to what, and only saving once more replaces that. */
export function askToEdit(
  options: Parameters<typeof ask>[0],
  readCurrent: () => Promise<string | null | undefined>,
  save: (text: string, was: string | null) => Promise<unknown>,
): Promise<void> {
  let was = options.value || null;
  return ask(options, async (text) => {
    try {
      await save(text, was);
    } catch (error) {
      if (!isLorepinError(error, "CHANGED_MEANWHILE")) throw error;
      was = (await readCurrent()) ?? null;
      throw new Error(`It was changed meanwhile to ${quoted(was ?? "", 300)}. Save again to replace that.`);
    }
  });
}
