import { join } from "node:path";
import type { Installation } from "@lorepin/core-store";
import manifest from "../package.json" with { type: "json" };

/** This copy of Lorepin. */
export const installation: Installation = {
  version: manifest.version,
  node: process.execPath,
  cli: join(__dirname, "../bin/lorepin.cjs"),
  hook: join(__dirname, "lorepin-hook.cjs"),
};
