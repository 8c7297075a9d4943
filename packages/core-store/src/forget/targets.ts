import type { ForgetTarget } from "../contracts.ts";
import type { Store } from "../store/store.ts";
import { addTombstone, forgetWords } from "../tombstones.ts";

/** Makes a `ForgetTarget` for one row, whose text is also erased wherever it is quoted. */
export const rowTarget = (
  kind: string,
  { id, text }: { id: string; text: string },
  more?: (store: Store) => void,
): ForgetTarget => ({
  kind,
  id,
  text,
  addTombstones(store) {
    addTombstone(store, kind, id);
    forgetWords(store, text);
    return void more?.(store);
  },
});

/** The rows of a query whose id starts with `prefix`. Two are enough to show that it is ambiguous. */
export const rowsStartingWith = (
  store: Store,
  select: string,
  prefix: string,
): { id: string; text: string }[] => store.all(`${select} WHERE instr(id, ?) = 1 LIMIT 2`, prefix);
