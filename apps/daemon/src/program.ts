import type { Installation } from "@lorepin/core-store";
/** The copy of Lorepin that is running. */
export interface Program extends Installation {
  /** The file that holds the daemon's code. An upgrade replaces it. */
  bundle: string;
}
