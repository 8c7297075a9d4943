export { type LibraryOptions, withLibrary } from "./library.ts";
export { type Corpus, corpusOf, type Nearest, search } from "./search.ts";
