import type { SpawnSyncReturns } from "node:child_process";
import { ClaudeTranscript, type Json, toldBy } from "./claude-transcript.ts";
import { HOOK } from "./sandbox.ts";

/** A conversation that calls the built hook, as a process. */
export class ClaudeSession extends ClaudeTranscript {
  hook(event: string, fields: Json = {}): SpawnSyncReturns<string> {
    return this.folder.run(process.execPath, [HOOK, "claude-code"], { input: this.payload(event, fields) });
  }

  /** Fires SessionStart and gives what the model would be told. */
  start(source = "startup"): string {
    return toldBy(this.hook("SessionStart", { source }).stdout);
  }

  end(reason = "other"): this {
    this.hook("SessionEnd", { reason });
    return this;
  }
}
