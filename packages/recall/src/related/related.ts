// What a conversation is told at a prompt. Hooks load this folder, so only its operation may import zod.
import type { Project } from "@lorepin/core-store";
import { type CueRecipient, InjectionLog, workKeys } from "@lorepin/session-memory/internal";
import { type Findings, type FindOptions, findRelated } from "./find.ts";
import { renderRelated } from "./render.ts";

/** Files come alone if the prompt's words make one this likely to be changed. Once work is under way it takes more. */
const STRONG = { atStart: 0.05, later: 0.3 };

/** What a conversation is told for a prompt. All of it is empty if nothing bears on the prompt. */
export interface Related {
  text: string;
  /** Ids, best first. */
  conversations: string[];
  notes: string[];
  /** From the worktree's root, best first. */
  files: string[];
}

export const NOTHING_RELATED: Related = { text: "", conversations: [], notes: [], files: [] };

export interface RelatedAnswer extends Pick<Findings, "isBehind"> {
  related: Related;
  /** One for each thing that is told. */
  keys: string[];
}

const noteKey = (id: string): string => `note ${id}`;
const fileKey = (path: string): string => `file ${path}`;

const keysOf = ({ takenUp, work, notes, files }: Findings): string[] => [
  ...(takenUp ? Object.values(workKeys(takenUp.handoff)) : []),
  ...work.map(({ stored }) => workKeys(stored.handoff).summary),
  ...notes.map(({ id }) => noteKey(id)),
  ...files.map(fileKey),
];

/** Nothing takes the place of what was told before, or a repeated prompt would bring ever weaker matches. */
function withoutTold({ store }: Project, recipient: CueRecipient, found: Findings): Findings {
  const untold = new InjectionLog(store).undeliveredKeys(recipient, keysOf(found));
  const { takenUp, work, notes, files } = found;
  return {
    ...found,
    takenUp: takenUp && untold.has(workKeys(takenUp.handoff).whole) ? takenUp : undefined,
    work: work.filter(({ stored }) => untold.has(workKeys(stored.handoff).summary)),
    notes: notes.filter(({ id }) => untold.has(noteKey(id))),
    files: files.filter((path) => untold.has(fileKey(path))),
  };
}

function withoutWeakFiles(found: Findings): Findings {
  const { work, files, chances, isUnderWay } = found;
  const isStrong = (path: string): boolean =>
    (chances.get(path)?.byWords ?? 0) >= STRONG[isUnderWay ? "later" : "atStart"];
  if (isUnderWay) return { ...found, files: files.filter(isStrong) };
  return work.length > 0 || files.some(isStrong) ? found : { ...found, files: [] };
}

/** With a `recipient`, what they have been told before is left out. */
export async function relatedTo(
  project: Project,
  prompt: string,
  { recipient, ...options }: FindOptions & { recipient?: CueRecipient },
): Promise<RelatedAnswer> {
  const found = await findRelated(project, prompt, options);
  if (!found) return { related: NOTHING_RELATED, keys: [], isBehind: false };
  const told = withoutWeakFiles(recipient ? withoutTold(project, recipient, found) : found);
  const { takenUp, work, notes, files, isBehind } = told;
  const related = {
    text: await renderRelated(project, told),
    conversations: (takenUp ? [takenUp] : work.map(({ stored }) => stored)).map(
      ({ handoff }) => handoff.sessionId,
    ),
    notes: notes.map(({ id }) => id),
    files,
  };
  return { related, keys: keysOf(told), isBehind };
}
