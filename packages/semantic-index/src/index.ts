export { chosenModel, DEFAULT_MODEL, type Model } from "./model.ts";
export { disable, enable } from "./setup.ts";
export { removeVectors, Vectors } from "./vectors.ts";
