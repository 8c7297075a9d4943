export { claudeMd } from "./feature.ts";
export {
  type BlockChange,
  type InstructionFile,
  openInstructionFile,
  removeBlock,
  writeBlock,
} from "./file.ts";
export type { InstructionMention } from "./mentions.ts";
export { staleMentions } from "./stale.ts";
export { chooseTarget } from "./target.ts";
