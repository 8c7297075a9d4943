import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Eraser } from "@lorepin/core-store";

export const eraser: Eraser = {
  removeCaches({ dataDir }) {
    for (const name of readdirSync(dataDir)) if (name.startsWith("recall-")) rmSync(join(dataDir, name));
  },
};
