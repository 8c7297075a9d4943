/** How an operation reaches a person while it runs. */
export interface Ui {
  /** Shows text ahead of the result, such as a plan before the question about it. */
  show(text: string): void;
  /** Writes a piece of a result that is too large to be given whole. */
  write(text: string): void;
  /** Tells of something large that is about to be done. It is no part of the result. */
  aside(text: string): void;
  /** One line of live progress, for a person who is watching. */
  step(text: string): void;
  /** Runs work that has to tidy up: asked to stop, as by Ctrl+C, it is told through the signal. */
  stoppable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /**
   * Gives `unattended` when there is nobody to ask. For what `isRisky`, Enter alone means no. What `isGuess` only a
   * person can answer, and `--yes` does not.
   */
  confirm(
    question: string,
    unattended: boolean,
    options?: { isRisky: boolean; isGuess?: boolean },
  ): Promise<boolean>;
  /** Runs `work`, which reports how far it is as a number from 0 to 1. */
  progress<T>(label: string, work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
  /** What another program pipes in: all of it, or with `isHurried` what comes at once. */
  piped(isHurried?: boolean): Promise<string>;
}

export const unattendedUi: Ui = {
  show: () => undefined,
  write: () => undefined,
  aside: () => undefined,
  step: () => undefined,
  stoppable: (work) => work(new AbortController().signal),
  confirm: async (_question, unattended) => unattended,
  progress: (_label, work) => work(() => undefined),
  piped: async () => "",
};

export type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** What the place that shows a result can do. */
export interface Style {
  columns: number;
  paint(colour: Colour, text: string): string;
}

export const plainStyle: Style = { columns: 80, paint: (_colour, text) => text };
