import type { CueSource } from "@lorepin/session-memory/internal";
import { indexInBackground } from "./background.ts";
import { relatedTo } from "./related.ts";

/** The user is waiting, so only a few new conversations are indexed on the spot. */
const INDEX_MS = 150;

export const relatedCues: CueSource<{ prompt: string }> = async (moment) => {
  const { project, prompt, session, agent, installation, timeLimit, onError } = moment;
  const options = {
    session,
    recipient: { session, agent },
    indexMs: INDEX_MS,
    timeLimit,
    onError,
  };
  const { related, keys, isBehind } = await relatedTo(project, prompt, options);
  await indexInBackground(project, { installation, env: project.env }, isBehind).catch(onError);
  const subject = related.conversations[0] ?? related.files[0] ?? "notes";
  return related.text ? [{ reason: "related", subject, keys, text: related.text }] : [];
};
