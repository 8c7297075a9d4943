/** The copy of Lorepin that is running. */
export interface Program {
  node: string;
  /** The file that starts its command line. */
  cli: string;
  /** The file that holds the daemon's code. An upgrade replaces it. */
  bundle: string;
  version: string;
}
