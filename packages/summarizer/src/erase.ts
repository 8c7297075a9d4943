import type { Eraser } from "@lorepin/core-store";

export const eraser: Eraser = {
  /** Drops what the read guard has noted of each conversation and its subagents. */
  scrub(store, _scrub, { sessions }) {
    for (const session of sessions)
      for (const table of ["guarded_files", "served_outlines"])
        store.run(`DELETE FROM ${table} WHERE instr(reader || ' ', ? || ' ') = 1`, session);
  },
};
