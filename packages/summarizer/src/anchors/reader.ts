// Prints, for those who must not hold the parser themselves: it is loaded by its path, once there is text to read.
import type { CodeReader } from "@lorepin/core-store";
import { printsFile } from "../assets.ts";
import { withoutOptimisers } from "../optimisers.ts";

type Prints = typeof import("./prints.ts");

const load = (): Prints => process.getBuiltinModule("node:module").createRequire(printsFile())(printsFile());

export const codeReader: CodeReader = {
  async printsOf(path, text, names, deadline) {
    using _ = withoutOptimisers(text.length);
    return await load().printsOf(path, text, names, deadline);
  },
  async namesLike(path, text, given) {
    using _ = withoutOptimisers(text.length);
    return await load().namesLike(path, text, given);
  },
};

export const spansOf: Prints["spansOf"] = (path, text) => load().spansOf(path, text);
