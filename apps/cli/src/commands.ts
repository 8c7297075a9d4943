// This copy of Lorepin, and the commands that depend on where it is.
import { join } from "node:path";
import type { Launch } from "@lorepin/clients";
import type { Operation } from "@lorepin/core-store";
import manifest from "../package.json" with { type: "json" };
import { sibling } from "./sibling.ts";

export const launch: Launch = {
  node: process.execPath,
  cli: join(__dirname, "../bin/lorepin.cjs"),
  hook: join(__dirname, "lorepin-hook.cjs"),
};

export const daemonCommand =
  (name: "status" | "run" | "install" | "uninstall") => async (): Promise<Operation> =>
    sibling("daemon").daemonOperations({
      ...launch,
      version: manifest.version,
      bundle: join(__dirname, "daemon.cjs"),
    })[name];
