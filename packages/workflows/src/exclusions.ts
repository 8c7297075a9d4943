// Exclusions for what is not given to one known client.
import { exclusionsFor } from "@lorepin/clients/exclusions";
import { type Context, locate, type Project, refusal } from "@lorepin/core-store";
import { type Exclusions, withExclusions } from "@lorepin/core-store/exclusions";
import { listFiles } from "@lorepin/core-store/files";

/** For what is stored for every agent to read, whoever stores it. */
export const allClientsExclusions = ({ location, env }: Project): Exclusions =>
  exclusionsFor(location, { env });

/** Only agents call tools, so a caller that names no client gets the rules of all. */
export function asAgent(context: Context): Context {
  const location = context.exclusions ? undefined : locate(context.cwd);
  return withExclusions(context, location && exclusionsFor(location, { env: context.env }));
}

/** An export holds the notes, summaries and comments of every file, and one that left some out would be no backup. */
export async function refusePrintingExport({ exclusions, git }: Project): Promise<void> {
  const exclusion = exclusions && (await listFiles(git)).map(exclusions).find(Boolean);
  if (exclusion)
    throw refusal(
      `An export is not printed for an agent here, because a file ${exclusion.reason}.`,
      "Write it to a file for the user with --out.",
    );
}
