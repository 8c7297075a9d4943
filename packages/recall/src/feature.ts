import { defineFeature, lazy } from "@lorepin/core-store";
import { notes } from "@lorepin/notes";
import { embeddingCollections } from "@lorepin/semantic-index";
import { promptCues } from "@lorepin/session-memory/internal";

const operations = lazy(() => import("./operations/recall.ts"));
const why = lazy(() => import("./why/operation.ts"));

/** Search over the project's memory, the earlier work that bears on a prompt, and the history of lines. */
export const recall = defineFeature({
  name: "recall",
  needs: [notes],
  operations: {
    recall: operations("recallOperation"),
    related: lazy(() => import("./related/operation.ts"))("relatedOperation"),
    why: why("whyOperation"),
  },
  tools: { default: [lazy(() => import("./operations/tools.ts"))("recallTool"), why("whyTool")] },
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
  extensions: [
    embeddingCollections.add(operations("memoryCollection")),
    promptCues.add(lazy(() => import("./related/prompt-cues.ts"))("relatedCues")),
  ],
});
