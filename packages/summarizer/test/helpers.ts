import { requireLocation } from "@lorepin/core-store";
import { data } from "@lorepin/feature-testkit";
import type { Folder } from "@lorepin/testkit";
import { type CodeMap, withCodeMap } from "../src/code-map.ts";

export const inMap = <T>(repo: Folder, work: (map: CodeMap) => T) =>
  withCodeMap(requireLocation(repo.path), { env: repo.env }, work);

export const found = async (folder: Folder, query: string) =>
  (await data(folder, "search", { query })).map(({ path }) => path);
