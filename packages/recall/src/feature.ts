import { defineFeature, lazy } from "@lorepin/core-store";
import { notes } from "@lorepin/notes";
import { embeddingCollections } from "@lorepin/semantic-index";

const operations = lazy(() => import("./operations/recall.ts"));
const why = lazy(() => import("./why/operation.ts"));

/** Search over notes, conversations, session records, todos and commits, and the history of lines. */
export const recall = defineFeature({
  name: "recall",
  needs: [notes],
  operations: { recall: operations("recallOperation"), why: why("whyOperation") },
  tools: { default: [lazy(() => import("./operations/tools.ts"))("recallTool"), why("whyTool")] },
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
  extensions: [embeddingCollections.add(operations("memoryCollection"))],
});
