export { recall } from "./feature.ts";
export { recallTool } from "./operations/tools.ts";
