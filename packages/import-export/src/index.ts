export { importExport } from "./feature.ts";
