// What Lorepin's other packages use. None of it is public, and any release may change it.

export { HOOK_TOOL } from "@lorepin/clients/internal";
export type {
  EditorAnswer,
  EditorExtension,
  EditorFeature,
  EditorOperations,
  EditorProcess,
} from "./editor-protocol.ts";
export { runCues } from "./hooks/cues.ts";
export type { CueCall } from "./hooks/deliver.ts";
export { hookLocation, hookParentFolder, type ParentFolder } from "./hooks/location.ts";
export { runParentHook } from "./hooks/parent-folder.ts";
export { runPromptCues } from "./hooks/prompt.ts";
export { runReadGuard } from "./hooks/read-guard.ts";
export { runSessionHook } from "./hooks/session.ts";
export { type InputArguments, operationsOf } from "./open.ts";
export { promptsWith } from "./prompts.ts";
export { repointStartScript } from "./setup/repoint.ts";
export { toolsetNames } from "./tools.ts";
export type { EditorNote, ProjectOverview } from "./views/overview.ts";
export { withCore } from "./with-core.ts";
