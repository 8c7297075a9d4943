// The patch format that OpenAI's models write, which several clients accept.

import type { Fact } from "./entry.ts";
import { type EditMarks, marksOfDiff } from "./marks.ts";
import { editFact } from "./redact.ts";

export function patchFacts(patch: string, cwd: string): Fact[] {
  return patch.split(/^\*\*\* (?=(?:Add|Update|Delete) File: )/m).flatMap((section) => {
    const [, verb, path] = section.match(/^(Add|Update|Delete) File: (.+)/) ?? [];
    const movedTo = section.match(/^\*\*\* Move to: (.+)/m)?.[1];
    return path ? changeFacts(cwd, path, verb?.toLowerCase(), movedTo, marksOfDiff(section)) : [];
  });
}

export function changeFacts(
  cwd: string,
  path: string,
  type: unknown,
  movedTo: string | undefined,
  marks: EditMarks,
): Fact[] {
  const deleted = type === "delete";
  const removal = deleted || movedTo ? editFact(cwd, path, { marks: [], deleted: true }) : [];
  return deleted
    ? removal
    : [...removal, ...editFact(cwd, movedTo || path, { ...marks, created: type === "add" || undefined })];
}
