import { defineOperation } from "@lorepin/core-store";
import * as z from "zod";
import { Relations } from "../graph/relations.ts";
import { describe, renderDescription } from "../reading/description.ts";
import { outlineFolder, renderFolder } from "../reading/folder.ts";
import { asPerson, fromSummaries, showAnnotations, targetOf, withMap } from "./context.ts";

export const outline = defineOperation({
  name: "outline",
  summary: "Show a file's purpose, risk, dependencies and symbols, or what is in a folder",
  effect: "read",
  input: z.object({
    file: z.string().min(1).describe("A file or a folder"),
    full: z.boolean().default(false).describe("Every symbol, with its parameters"),
  }),
  positional: ["file"],
  async run(context, { file }) {
    const target = await targetOf(asPerson(context), file);
    const result = await withMap(asPerson(context), async (map) => {
      if ("folder" in target) return outlineFolder(map, target.folder);
      const summary = fromSummaries(context, (summaries) => summaries.of(target.source.hash));
      return describe(target.source, await map.outline(target.source), new Relations(map), summary);
    });
    await showAnnotations(context, result.path);
    return result;
  },
  render: (result, { full }) =>
    "folders" in result ? renderFolder(result) : renderDescription(result, full),
});
