export { type LibraryOptions, withLibrary } from "./library.ts";
export { corpusOf, search } from "./search.ts";
export { purgeIndex } from "./shelving.ts";
