import type { Sandbox, Step } from "@lorepin/testkit";
import { expect, vi } from "vitest";

/** Claude Code writes its transcript a tenth of a second late. No real model answers that soon, but a script does. */
export const written = (box: Sandbox, text: string) =>
  vi.waitFor(() => {
    const transcripts = box.home.at(".claude/projects").snapshot();
    expect(JSON.stringify(transcripts)).toContain(text);
  }, 10_000);

/** Gives the answer once the transcript has `text`. */
export const onceWritten = (box: Sandbox, text: string, answer: Step) => async () => {
  await written(box, text);
  return answer;
};
