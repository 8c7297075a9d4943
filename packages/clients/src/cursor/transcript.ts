import type { TranscriptReader } from "../transcripts/reader.ts";
import { readStep, stepOf, stepReader } from "../transcripts/steps.ts";
import { agentTranscriptFormat, subagentTranscriptsOf } from "./agent-transcript.ts";
import { cliStoreFormat } from "./cli-store.ts";
import { unreadableListFormat } from "./editor-list.ts";
import { editorStoreFormat, editorSubagentsOf, withContents } from "./editor-store.ts";
import { CURSOR } from "./hooks.ts";

export const cursorReader: TranscriptReader = {
  ...stepReader(CURSOR),
  read: (record, state, path) => readStep(withContents(stepOf(record), path), state),
  formats: [agentTranscriptFormat, cliStoreFormat, editorStoreFormat, unreadableListFormat],
  subagentFiles(path) {
    if (editorStoreFormat.matches(path)) return editorSubagentsOf(path);
    return agentTranscriptFormat.matches(path) ? subagentTranscriptsOf(path) : [];
  },
};
