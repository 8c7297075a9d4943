// This copy of Lorepin, and the commands that depend on where it is.

import { join } from "node:path";
import type { Copy } from "@lorepin/workflows/catalog";
import manifest from "../package.json" with { type: "json" };
import { sibling } from "./sibling.ts";
import type { Surroundings } from "./tree.ts";

export const launch: Copy = {
  version: manifest.version,
  node: process.execPath,
  cli: join(__dirname, "../bin/lorepin.cjs"),
  hook: join(__dirname, "lorepin-hook.cjs"),
};

export const daemon = (): ReturnType<Surroundings["daemon"]> =>
  sibling("daemon").daemonOperations({ ...launch, bundle: join(__dirname, "daemon.cjs") });
