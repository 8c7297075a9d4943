// Starts a command that agents run in place of grep. Like a hook, it keeps the bytecode of all that it called.
import { withCachedBundle } from "./sibling.ts";

export const run = (command: string): Promise<void> =>
  withCachedBundle<typeof import("./main.ts")>("lorepin", command, ({ main }) => main(process));
