export { type Collection, type Corpus, collections, type Nearest } from "./corpus.ts";
export { semanticIndex } from "./feature.ts";
export { chosenModel, type EmbeddingModel } from "./model.ts";
export { nearestIn } from "./nearest.ts";
export { removeVectors, Vectors } from "./vectors.ts";
