// node handoff/main.ts <a transcript of a coding agent>
import { fitSections } from "@lorepin/core-store";
import { handoffFromTranscript, handoffSections } from "@lorepin/session-memory";

const handoff = await handoffFromTranscript(process.argv[2] ?? "");
console.log(fitSections(handoffSections(handoff), 2000, "The transcript has the rest."));
