import { data } from "@lorepin/feature-testkit";
import type { Folder } from "@lorepin/testkit";

/** The texts that `recall` finds. */
export const recalled = async (folder: Folder, query: string, kind?: string) =>
  (await data(folder, "recall", { query, kind })).map(({ text }) => text);

/** Options for operations that write clients' settings, which name these files but do not start them. */
export const INSTALLED = {
  installation: {
    version: "1.0.0",
    node: process.execPath,
    cli: "/opt/lorepin/bin/lorepin.cjs",
    hook: "/opt/lorepin/dist/lorepin-hook.cjs",
  },
};
