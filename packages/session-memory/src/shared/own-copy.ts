// An event records what this user has shared, so that their own file can be told from an edited one or a teammate's.
import type { Project, ProjectEvent } from "@lorepin/core-store";
import { hashText, oneLine } from "@lorepin/core-store/internal";
import type { SharedDocument, SharedPart } from "./parse.ts";

const TYPE = "handoff_shared";

const keyOf = (block: string): string => String(hashText(oneLine(block)));

/** Newest first. Their data has the `file`, the ids of its `conversations`, and the commit of the `previous` version that it built on. */
export const sharingEvents = ({ events }: Project, branch?: string): ProjectEvent[] =>
  events.list({ types: [TYPE], source: "lorepin", branch, limit: 200 });

export function recordSharing(
  { events }: Project,
  shared: { branch: string; file: string; text: string; conversations: string[]; previous?: string },
  { header, parts }: SharedDocument,
): void {
  const { branch, file, text, conversations, previous = "" } = shared;
  const data = {
    file,
    shared: header.shared ?? "",
    conversations: conversations.join(" "),
    previous,
    whole: keyOf(text),
    blocks: parts.flatMap(({ blocks }) => blocks.map(keyOf)).join(" "),
  };
  events.append({ type: TYPE, message: file, branch, source: "lorepin", data });
}

/** The share of this user's that wrote just that text, if one did. */
export const sharingAsWritten = (project: Project, branch: string, text: string): ProjectEvent | undefined =>
  sharingEvents(project, branch).find(({ data }) => data.whole === keyOf(text));

/** The share of this user's that a file goes back to, whether or not it has been edited since. */
export const ownSharing = (
  project: Project,
  branch: string,
  { header }: SharedDocument,
): ProjectEvent | undefined =>
  sharingEvents(project, branch).find(({ data }) => data.shared === header.shared);

/** What has been added or reworded since the user shared a file. */
export function editsSince(own: ProjectEvent, { parts }: SharedDocument): SharedPart[] {
  const written = new Set(own.data.blocks?.split(" "));
  return parts
    .map(({ heading, blocks }) => ({ heading, blocks: blocks.filter((it) => !written.has(keyOf(it))) }))
    .filter(({ blocks }) => blocks.length > 0);
}
