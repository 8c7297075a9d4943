export { type Corpus, type EmbeddingCollection, embeddingCollections, type NearestSearch } from "./corpus.ts";
export { semanticIndex } from "./feature.ts";
export { chosenModel, type EmbeddingModel } from "./model.ts";
export { nearestIn } from "./nearest.ts";
export { removeVectors, Vectors } from "./vectors.ts";
