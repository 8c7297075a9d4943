// An event records what this user has shared, so that their own file can be told from an edited one or a teammate's.
import type { Project, ProjectEvent } from "@lorepin/core-store";
import { hashText, oneLine } from "@lorepin/core-store/internal";
import type { SharedDocument, SharedPart } from "./parse.ts";

const TYPE = "handoff_shared";

const keyOf = (block: string): string => String(hashText(oneLine(block)));

/** Newest first. Their data has the `file`, and the ids of its `conversations`. */
export const sharingEvents = ({ events }: Project, branch?: string): ProjectEvent[] =>
  events.list({ types: [TYPE], source: "lorepin", branch, limit: 200 });

export function recordSharing(
  { events }: Project,
  shared: { branch: string; file: string; text: string; conversations: string[] },
  { header, parts }: SharedDocument,
): void {
  const { branch, file, text, conversations } = shared;
  const data = {
    file,
    shared: header.shared ?? "",
    conversations: conversations.join(" "),
    whole: keyOf(text),
    blocks: parts.flatMap(({ blocks }) => blocks.map(keyOf)).join(" "),
  };
  events.append({ type: TYPE, message: file, branch, source: "lorepin", data });
}

/** Whether a text is just as this user's `handoff --share` wrote it. */
export const isAsWritten = (project: Project, branch: string, text: string): boolean =>
  sharingEvents(project, branch).some(({ data }) => data.whole === keyOf(text));

/** For a file that this user shared, what has been added or reworded since. For anyone else's it is `undefined`. */
export function editsToOwn(
  project: Project,
  branch: string,
  { header, parts }: SharedDocument,
): SharedPart[] | undefined {
  const own = sharingEvents(project, branch).find(({ data }) => data.shared === header.shared);
  if (!own) return undefined;
  const written = new Set(own.data.blocks?.split(" "));
  return parts
    .map(({ heading, blocks }) => ({ heading, blocks: blocks.filter((it) => !written.has(keyOf(it))) }))
    .filter(({ blocks }) => blocks.length > 0);
}
