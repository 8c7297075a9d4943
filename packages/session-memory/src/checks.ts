import { identifyTranscript, readTranscript } from "@lorepin/clients";
import { clientName, transcriptName } from "@lorepin/clients/internal";
import { type DoctorCheck, locate, type Project } from "@lorepin/core-store";
import { catchUp, ignoreFileErrors, isInitialized, plural } from "@lorepin/core-store/internal";
import { findTranscripts } from "./capture/find-transcripts.ts";
import { SessionRegistry } from "./sessions/registry.ts";

type UnknownRecords = { client: string; session: string; path: string; type: string; count: number };

const UNKNOWN = `SELECT client, session_id AS session, transcripts.path, value ->> 0 AS type, value ->> 1 AS count
  FROM transcripts JOIN sessions ON sessions.id = session_id, json_each(cursor, '$.unknown') ORDER BY count`;

/** A file that holds only a title or the like names no conversation either, and nothing is lost with it. */
function isUnidentified(path: string): boolean {
  if (identifyTranscript(path)) return false;
  const [first] = readTranscript(path);
  return Boolean(first?.entries.length || first?.cursor.unknown?.length);
}

/** Describes the transcripts that belong to no session because no reader can tell whose they are. */
async function describeUnidentified(project: Project): Promise<string[]> {
  const { store, location } = project;
  const all = await findTranscripts(project);
  const paths: string[] = [];
  for (const path of new SessionRegistry(store).unregisteredPaths(all))
    if (await ignoreFileErrors(location, () => isUnidentified(path))) paths.push(path);
  return paths.length > 0
    ? [`${plural(paths.length, "transcript")} of unknown format, such as ${paths[0]}`]
    : [];
}

/** Says which records the clients have written that no reader knows. */
export const checkTranscripts: DoctorCheck = async (context) => {
  const location = locate(context.cwd);
  if (!location || !isInitialized(location)) return undefined;
  await catchUp(context, "conversations");
  const { store } = context.project();
  const unidentified = await describeUnidentified(context.project());
  // A transcript that its client has moved was read under both paths.
  const byFile = new Map(
    store
      .all<UnknownRecords>(UNKNOWN)
      .map((it) => [`${it.session} ${transcriptName(it.path)} ${it.type}`, it]),
  );
  const byType = Map.groupBy(byFile.values(), ({ client, type }) => `${clientName(client)}: ${type}`);
  if (byType.size + unidentified.length === 0) return undefined;
  const counts = Array.from(byType, ([name, rows]) => ({
    name,
    count: rows.reduce((sum, it) => sum + it.count, 0),
  }));
  return {
    status: "warn",
    message:
      "Transcripts hold records that Lorepin does not understand, so briefs and recall may miss something:",
    items: [
      ...unidentified,
      ...counts
        .sort((a, b) => b.count - a.count)
        .map(({ name, count }) => `${name} (${plural(count, "record")})`),
    ],
    hint: "Upgrade Lorepin. A release that understands them reads the transcripts again.",
  };
};
