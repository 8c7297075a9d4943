import { defineFeature, lazy } from "@lorepin/core-store";

const semantic = lazy(() => import("./operations.ts"));

/** Blends meaning into recall and search, once the user has enabled that. */
export const semanticIndex = defineFeature({
  name: "semantic-index",
  operations: {
    "semantic status": semantic("status"),
    "semantic enable": semantic("enableOperation"),
    "semantic index": semantic("index"),
    "semantic disable": semantic("disableOperation"),
  },
  groups: { semantic: "Let recall and search match by meaning, with a local model" },
});
