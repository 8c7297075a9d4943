// The parser must stay out of the hooks' bundle, so it is loaded by its path when it is first needed.
import { announceWorkload } from "@lorepin/core-store/internal";
import { fingerprintsFile } from "../assets.ts";

type Parser = typeof import("./fingerprints.ts");

const load = (): Parser =>
  process.getBuiltinModule("node:module").createRequire(fingerprintsFile())(fingerprintsFile());

/** Reads fingerprints and symbols from a file's text. */
export const codeReader: Pick<Parser, "fingerprintsOf" | "matchingSymbolNames" | "symbolSpans"> = {
  async fingerprintsOf(path, text, names, deadline) {
    using _ = announceWorkload("parsing", text.length);
    return await load().fingerprintsOf(path, text, names, deadline);
  },
  async matchingSymbolNames(path, text, given) {
    using _ = announceWorkload("parsing", text.length);
    return await load().matchingSymbolNames(path, text, given);
  },
  symbolSpans: (path, text) => load().symbolSpans(path, text),
};
