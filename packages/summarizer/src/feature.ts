import { defineFeature, lazy } from "@lorepin/core-store";
import { embeddingCollections } from "@lorepin/semantic-index";
import { summarizerSchema } from "./schema.ts";

const search = lazy(() => import("./operations/search.ts"));
const tools = lazy(() => import("./operations/tools.ts"));

/** The map of the code: search, outlines, reading and summaries. It needs a repository, and no `init`. */
export const summarizer = defineFeature({
  name: "summarizer",
  schemas: [summarizerSchema],
  operations: {
    search: search("search"),
    refs: lazy(() => import("./operations/refs.ts"))("refs"),
    outline: lazy(() => import("./operations/outline.ts"))("outline"),
    read: lazy(() => import("./operations/read.ts"))("readOperation"),
    summarize: lazy(() => import("./operations/summarize.ts"))("summarize"),
    index: lazy(() => import("./operations/index-code.ts"))("index"),
  },
  tools: { default: [tools("searchTool"), tools("readTool"), tools("refsTool"), tools("summarizeTool")] },
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  extensions: [embeddingCollections.add(search("codeCollection"))],
});
