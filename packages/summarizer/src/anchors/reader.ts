// The parser must stay out of the hooks' bundle, so it is loaded by its path when it is first needed.
import { announceWorkload } from "@lorepin/core-store/internal";
import { fingerprintsFile } from "../assets.ts";

type Parser = typeof import("./fingerprints.ts");

async function parsing<T>(text: string, work: (parser: Parser) => Promise<T>): Promise<T> {
  // It is loaded first, since V8 refuses cached bytecode once a listener has changed its flags.
  const parser = process.getBuiltinModule("node:module").createRequire(fingerprintsFile())(
    fingerprintsFile(),
  );
  using _ = announceWorkload("parsing", text.length);
  return await work(parser);
}

/** Reads fingerprints and symbols from a file's text. */
export const codeReader: Pick<Parser, "fingerprintsOf" | "matchingSymbolNames" | "symbolSpans"> = {
  fingerprintsOf: (path, text, names, deadline) =>
    parsing(text, (parser) => parser.fingerprintsOf(path, text, names, deadline)),
  matchingSymbolNames: (path, text, given) =>
    parsing(text, (parser) => parser.matchingSymbolNames(path, text, given)),
  symbolSpans: (path, text) => parsing(text, (parser) => parser.symbolSpans(path, text)),
};
