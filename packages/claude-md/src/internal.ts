// What Lorepin's other packages use. None of it is public, and any release may change it.
export {
  describeSync,
  type InstructionsSyncResult,
  instructionFileOf,
  loadInstructionsSettings,
  syncInstructions,
} from "./sync.ts";
export { filesWithBlock } from "./target.ts";
