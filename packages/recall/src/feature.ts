import { defineFeature, lazy } from "@lorepin/core-store";
import { notes } from "@lorepin/notes";
import { embeddingCollections } from "@lorepin/semantic-index";

const operations = lazy(() => import("./operations/recall.ts"));

/** Search over notes, conversations, session records, todos and commits. */
export const recall = defineFeature({
  name: "recall",
  needs: [notes],
  operations: { recall: operations("recallOperation") },
  tools: { default: [lazy(() => import("./operations/tools.ts"))("recallTool")] },
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
  extensions: [embeddingCollections.add(operations("memoryCollection"))],
});
