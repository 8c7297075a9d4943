import type { Ui } from "@lorepin/core-store";

/** Work that is over by then gets no progress bar. */
const PROGRESS_AFTER_MS = 150;

const interrupt = (): never => process.exit(130);

/** Prompts and progress go to stderr, and only to a terminal. */
export function terminalUi({ json, yes }: { json?: boolean; yes?: boolean }): Ui {
  const output = process.stderr;
  const isInteractive = process.stdin.isTTY && output.isTTY;
  return {
    show(text) {
      // With --json the result holds the same, and only a person about to be asked needs it now.
      if (!json) process.stdout.write(`${text}\n`);
      else if (isInteractive) output.write(`${text}\n`);
    },
    async confirm(message, unattended) {
      if (yes || !isInteractive) return yes || unattended;
      const { confirm } = await import("@clack/prompts");
      const answer = await confirm({ message, output, withGuide: false });
      return typeof answer === "boolean" ? answer : interrupt();
    },
    async progress(label, work) {
      if (!output.isTTY) return work(() => undefined);
      const bar = (await import("@clack/prompts")).progress({
        max: 100,
        output,
        withGuide: false,
        onCancel: interrupt,
      });
      const showFrom = Date.now() + PROGRESS_AFTER_MS;
      let shown: number | undefined;
      try {
        return await work((fraction) => {
          if (Date.now() < showFrom) return;
          if (shown === undefined) bar.start(label);
          bar.advance(fraction * 100 - (shown ?? 0));
          shown = fraction * 100;
        });
      } finally {
        if (shown !== undefined) bar.clear();
      }
    },
  };
}
