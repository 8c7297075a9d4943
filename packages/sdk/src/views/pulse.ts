// An open page polls this every second to learn of changes, so it starts no process unless a git ref has moved.
import { join } from "node:path";
import { defineOperation, requireLocation } from "@lorepin/core-store";
import {
  configFiles,
  digest,
  fileStamp,
  storeStamp,
  TEAM_FOLDER,
  userStoreFile,
} from "@lorepin/core-store/internal";
import { refsFingerprint } from "@lorepin/git-tracker/internal";
import { AnchorCache } from "@lorepin/notes/internal";
import { findTranscripts, readNewWork } from "@lorepin/session-memory/internal";
import * as z from "zod";

const READ_MS = 200;

export const pulse = defineOperation({
  name: "pulse",
  summary: "Return a stamp that changes when the project's memory, its refs or the code that notes are on do",
  effect: "read",
  input: z.object({
    discover: z.boolean().default(false).describe("Also look for conversations that no hook has told of"),
  }),
  async run({ cwd, env, project }, { discover }) {
    const location = requireLocation(cwd);
    const { storeFile, commonDir, root } = location;
    // Take the stamps before opening the store: closing it checkpoints the write-ahead log, which changes the file.
    const stamps = [storeStamp(storeFile), storeStamp(userStoreFile(env)), refsFingerprint(commonDir)];
    const transcripts = discover ? await findTranscripts(project()) : [];
    await readNewWork(project(), { quick: { transcripts, deadline: Date.now() + READ_MS } });
    const configs = configFiles(location, env).map(({ file }) => file);
    const noteFiles = [TEAM_FOLDER, ...new AnchorCache(project()).paths()].map((path) => join(root, path));
    return digest([...stamps, ...[...configs, ...noteFiles].map(fileStamp)].join());
  },
  render: (stamp) => stamp,
});
