export { importExport } from "./feature.ts";
export type { ImportOffer } from "./offers.ts";
