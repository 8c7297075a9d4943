import type { Eraser } from "@lorepin/core-store";

/** Cached comparisons name files that may have been forgotten. Git is asked again when one is next needed. */
export const eraser: Eraser = { scrub: (store) => void store.run("DELETE FROM git_comparisons") };
