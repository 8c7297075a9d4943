export { END, START, withBlock, withoutBlock } from "./block.ts";
export { type BlockFacts, blockBody, factsIn, type LiveState, type StatedFact } from "./content.ts";
export {
  type BlockChange,
  type InstructionFile,
  openInstructionFile,
  readParts,
  removeBlock,
  writeBlock,
} from "./file.ts";
export type { Mention } from "./mentions.ts";
export { staleMentions } from "./stale.ts";
export { chooseTarget, filesWithBlock, instructionFiles } from "./target.ts";
