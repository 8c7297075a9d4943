/** How an operation reaches a person while it runs. */
export interface Ui {
  /** Shows text ahead of the result, such as a plan before the question about it. */
  show(text: string): void;
  /** Writes a piece of a result that is too large to be given whole. */
  write(text: string): void;
  /** Prints a message that is no part of the result, such as that long work is starting. */
  aside(text: string): void;
  /** One line of live progress, for a person who is watching. */
  step(text: string): void;
  /** Runs work that must clean up before it stops. The signal fires when the user interrupts, as by Ctrl+C. */
  stoppable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /**
   * Asks a yes-or-no question, and returns `unattended` if there is nobody to ask. With `isRisky` the default answer is
   * no. With `isGuess` only a person can answer, and `--yes` does not.
   */
  confirm(
    question: string,
    unattended: boolean,
    options?: { isRisky: boolean; isGuess?: boolean },
  ): Promise<boolean>;
  /** Runs `work`, which reports how far it is as a number from 0 to 1. */
  progress<T>(label: string, work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
  /** Reads piped input: all of it, or with `onlyIfReady` only what arrives at once. */
  piped(onlyIfReady?: boolean): Promise<string>;
}

/** A `Ui` for when nobody is watching. It shows nothing and asks nothing. */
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

/** The colours and weights that a result can use. */
export type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** The width and the colours of the place that shows a result. */
export interface Style {
  columns: number;
  paint(colour: Colour, text: string): string;
}

/** Eighty columns, without colour. */
export const plainStyle: Style = { columns: 80, paint: (_colour, text) => text };
