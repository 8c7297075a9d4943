import { clientName, transcriptName } from "@lorepin/clients/internal";
import { type DoctorCheck, locate } from "@lorepin/core-store";
import { isInitialized, plural } from "@lorepin/core-store/internal";
import { sessionsSchema } from "./sessions/schema.ts";

type UnknownRecords = { client: string; session: string; path: string; type: string; count: number };

const UNKNOWN = `SELECT client, session_id AS session, transcripts.path, value ->> 0 AS type, value ->> 1 AS count
  FROM transcripts JOIN sessions ON sessions.id = session_id, json_each(cursor, '$.unknown') ORDER BY count`;

/** Says which records the clients have written that no reader knows. */
export const checkTranscripts: DoctorCheck = ({ cwd, project }) => {
  const location = locate(cwd);
  if (!location || !isInitialized(location)) return undefined;
  const { store } = project();
  store.use(sessionsSchema);
  // A transcript that its client has moved was read under both paths.
  const byFile = new Map(
    store
      .all<UnknownRecords>(UNKNOWN)
      .map((it) => [`${it.session} ${transcriptName(it.path)} ${it.type}`, it]),
  );
  const byType = Map.groupBy(byFile.values(), ({ client, type }) => `${clientName(client)}: ${type}`);
  if (byType.size === 0) return undefined;
  const counts = Array.from(byType, ([name, rows]) => ({
    name,
    count: rows.reduce((sum, it) => sum + it.count, 0),
  }));
  return {
    status: "warn",
    message:
      "Transcripts hold records that Lorepin does not understand, so briefs and recall may miss something:",
    items: counts
      .sort((a, b) => b.count - a.count)
      .map(({ name, count }) => `${name} (${plural(count, "record")})`),
    hint: "Upgrade Lorepin. A release that understands them reads the transcripts again.",
  };
};
