// What Lorepin's other packages use. None of it is public, and any release may change it.

export { type LineRange, type OpenedPlace, openPlace } from "./anchors/open-place.ts";
export type { CodePlace, Fingerprint, PlaceFinder } from "./anchors/place.ts";
export { placeFinder } from "./anchors/places.ts";
export { codeReader } from "./anchors/reader.ts";
export { guardFile } from "./guard.ts";
export { holdsSecret } from "./indexing/secrets.ts";
export { refsTool, searchTool } from "./operations/tools.ts";
export { roleOf } from "./roles.ts";
export { rankPassages } from "./search/matches.ts";
export { lookUpName } from "./search/name-search.ts";
export { parseCodeQuery } from "./search/query.ts";
export { type TaskSignals, taskSignals } from "./search/task-signals.ts";
export { fileScorer, SEARCH_WEIGHTS } from "./search/weights.ts";
export { rankFiles } from "./search/word-search.ts";
export { filesShownFor, LARGE_FILE_BYTES, recordFileSeen } from "./seen.ts";
export { ServedOutlines } from "./served.ts";
export { wasmFiles } from "./wasm.ts";
