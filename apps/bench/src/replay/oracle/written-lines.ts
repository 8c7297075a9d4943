// Which conversation wrote a line, from the full text of the edits in its transcript. Lorepin keeps none of that text.

import type { Conversation, Git, Project } from "../projects.ts";
import { blocksOf, subagentRecordIn, textOf } from "../records.ts";

/** A shorter line, such as `return nil`, cannot be told from its like. */
const MIN_LENGTH = 20;
const COMMITS_AT_ONCE = 100;

interface WrittenText {
  at: number;
  path: string;
  lines: string[];
}

export interface WrittenLine {
  line: number;
  conversation: string;
}

const trimmedLines = (text = ""): string[] => text.split("\n").map((line) => line.trim());

function textsOfPatch(patch: string, at: number): WrittenText[] {
  return patch
    .split(/^\*\*\* (?:Add|Update) File: /m)
    .slice(1)
    .map((section) => {
      const [path = "", ...rows] = section.split("\n");
      const side = (sign: string): string[] =>
        rows.filter((row) => row[0] === sign).map((row) => row.slice(1).trim());
      const removed = side("-");
      return { at, path, lines: side("+").filter((line) => !removed.includes(line)) };
    });
}

/** The lines that each successful call of an editing tool added. */
function textsWrittenIn({ lines, start, facts }: Conversation): WrittenText[] {
  const calls = new Map<string | undefined, WrittenText[]>();
  const done: WrittenText[] = [];
  for (const { record, at } of lines.filter((line) => line.at >= start)) {
    const { payload } = record;
    if (payload?.name === "apply_patch") calls.set(payload.call_id, textsOfPatch(payload.input ?? "", at));
    if (
      payload?.success ||
      (payload?.type?.endsWith("call_output") && textOf(payload.output).includes("Success."))
    )
      done.push(...(calls.get(payload.call_id) ?? []));
    for (const block of blocksOf((subagentRecordIn(record) ?? record).message?.content)) {
      const { input } = block;
      if (block.type === "tool_result" && !block.is_error) done.push(...(calls.get(block.tool_use_id) ?? []));
      if (!input?.file_path) continue;
      const added = (input.edits ?? [input]).flatMap(({ old_string, new_string = input.content }) => {
        const old = trimmedLines(old_string);
        return trimmedLines(new_string).filter((line) => !old.includes(line));
      });
      calls.set(block.id, [{ at, path: input.file_path, lines: added }]);
    }
  }
  return done.map((text) => ({ ...text, path: text.path.replace(`${facts.cwd}/`, "") }));
}

/** When each of the wanted lines first came into any file. */
function firstCommitted(git: Git, wanted: Set<string>): Map<string, number> {
  const times = new Map<string, number>();
  const commits = git(["rev-list", "--no-merges", "HEAD"]).split("\n");
  let at = 0;
  for (let start = 0; start < commits.length; start += COMMITS_AT_ONCE) {
    const some = commits.slice(start, start + COMMITS_AT_ONCE);
    for (const row of git(["show", "-U0", "--format=@time %ct", ...some]).split("\n")) {
      if (row.startsWith("@time ")) at = Number(row.slice(6)) * 1000;
      const text = row.slice(1).trim();
      // The text is copied, since a slice would keep the whole output in memory.
      if (row[0] === "+" && wanted.has(text))
        times.set(structuredClone(text), Math.min(at, times.get(text) ?? at));
    }
  }
  return times;
}

/**
 * For each file of the last commit, the lines whose writer is certain: the line occurs once in the file, only one
 * conversation added it there, and no earlier commit had it in any file, as one would if it was only moved or copied.
 */
export function survivingLines({ conversations }: Project, git: Git): Map<string, WrittenLine[]> {
  const writers = new Map<string, Map<string, { at: number; ids: Set<string> }>>();
  for (const conversation of conversations)
    for (const { at, path, lines } of textsWrittenIn(conversation)) {
      const inFile = writers.get(path) ?? new Map();
      writers.set(path, inFile);
      for (const line of lines)
        inFile.set(line, {
          at: inFile.get(line)?.at ?? at,
          ids: new Set(inFile.get(line)?.ids).add(conversation.id),
        });
    }
  const firstSeen = firstCommitted(
    git,
    new Set([...writers.values()].flatMap((inFile) => [...inFile.keys()])),
  );
  const surviving = new Map<string, WrittenLine[]>();
  for (const path of git(["ls-tree", "-r", "-z", "--name-only", "HEAD"]).split("\0")) {
    const inFile = writers.get(path);
    if (!inFile) continue;
    const lines = trimmedLines(git(["cat-file", "blob", `HEAD:${path}`]));
    const counts = Map.groupBy(lines, (text) => text);
    const written = lines.flatMap((text, index) => {
      const { at = 0, ids = [] } = inFile.get(text) ?? {};
      const [conversation, another] = ids;
      const isCertain =
        text.length >= MIN_LENGTH &&
        counts.get(text)?.length === 1 &&
        !another &&
        (firstSeen.get(text) ?? at) >= at - 1000;
      return conversation && isCertain ? { line: index + 1, conversation } : [];
    });
    if (written.length > 0) surviving.set(path, written);
  }
  return surviving;
}

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Returns a function that says whether a conversation's editing tools wrote a text, in any file and however it was
 * formatted. For a short text it returns `undefined`.
 */
export function writingCheck({ conversations }: Project): (id: string, text: string) => boolean | undefined {
  const written = new Map(
    conversations.map((it) => [
      it.id,
      lettersOf(
        textsWrittenIn(it)
          .flatMap(({ lines }) => lines)
          .join(""),
      ),
    ]),
  );
  return (id, text) =>
    text.trim().length < MIN_LENGTH ? undefined : Boolean(written.get(id)?.includes(lettersOf(text)));
}
