export { claudeMd } from "./feature.ts";
export { type InstructionFile, openInstructionFile, removeBlock, writeBlock } from "./file.ts";
export { staleMentions } from "./stale.ts";
export { chooseTarget } from "./target.ts";
