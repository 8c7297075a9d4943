import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Location, locate } from "@lorepin/core-store";

/** The checkout that holds a folder, which may have been deleted since. */
export const checkoutOf = (folder: string): Location | undefined =>
  existsSync(folder) || dirname(folder) === folder ? locate(folder) : checkoutOf(dirname(folder));
