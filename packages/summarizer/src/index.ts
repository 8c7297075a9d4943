export { type CodeMap, type CodeMapOptions, withCodeMap } from "./code-map.ts";
export { Relations, type Risk } from "./graph/relations.ts";
export { readSource, type Source } from "./indexing/sources.ts";
export { type CodeSymbol, exportsOf, type Outline } from "./outline/outline.ts";
export { outlineSource } from "./outline/source.ts";
export { type Description, describe, renderDescription } from "./reading/description.ts";
export { codeCorpus, nearFiles } from "./search/meaning.ts";
export { type Hit, type SearchOptions, searchCode } from "./search/search.ts";
export { Summaries } from "./summaries/store.ts";
