import { requireLocation } from "@lorepin/core-store";
import type { Folder } from "@lorepin/testkit";
import { type CodeMap, withCodeMap } from "../src/code-map.ts";

export const inMap = <T>(repo: Folder, work: (map: CodeMap) => T) =>
  withCodeMap(requireLocation(repo.path), { env: repo.env }, work);
