// What Lorepin's other packages use. None of it is public, and any release may change it.

export { describeUnreached } from "./clients.ts";
export { writeRule } from "./file.ts";
export { filesListing } from "./rule-list.ts";
export { instructionsSettings } from "./settings.ts";
export {
  describeSync,
  type InstructionsSyncResult,
  instructionFileOf,
  loadInstructionsSettings,
  syncInstructions,
} from "./sync.ts";
export { filesReadBy, filesWithBlock, instructionFiles } from "./target.ts";
