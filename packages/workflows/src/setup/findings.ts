import type { Context } from "@lorepin/core-store";

export interface Finding {
  status: "ok" | "warn" | "fail";
  message: string;
  /** What the message counts, one to a line. */
  items?: string[];
  /** How to mend it. */
  hint?: string;
}

/** Gives `undefined` if it has nothing to look at. */
export type Check = (context: Context) => Finding | undefined | Promise<Finding | undefined>;
