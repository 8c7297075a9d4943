import type { Eraser } from "@lorepin/core-store";

/** These caches name files that may have been forgotten. Each is filled again when it is next needed. */
export const eraser: Eraser = {
  scrub(store) {
    store.run("DELETE FROM git_comparisons");
    store.run("DELETE FROM todo_scans");
  },
};
