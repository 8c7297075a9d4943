import type { Eraser } from "@lorepin/core-store";
import { forgetComparisons } from "./compare.ts";
export const eraser: Eraser = { scrub: (store) => void forgetComparisons(store) };
