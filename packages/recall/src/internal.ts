// What the benchmarks use to fit the weights. None of it is public, and any release may change it.

export { withRecallIndex } from "./open-index.ts";
export { RECALL_WEIGHTS } from "./rank.ts";
export { findRelated } from "./related/find.ts";
export { FILE_WEIGHTS, likelyFiles, scoreWork, WORK_WEIGHTS } from "./related/likelihood.ts";
export { search } from "./search.ts";
