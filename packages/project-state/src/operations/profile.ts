import { defineOperation, LorepinError, refusal } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import * as z from "zod";
import { profileLines, readProfile, updateProfile } from "../profile.ts";

const MAX_BLOCKERS = 20;

const isEmpty = (input: object): boolean => Object.values(input).every((value) => value === undefined);
const words = (max: number): z.ZodString => z.string().trim().max(max);

/** Removes the one blocker that equals or contains the words. */
function unblock(blockers: string[], words: string): string[] {
  const holding = blockers.filter((it) => it.toLowerCase().includes(words.toLowerCase()));
  const found = blockers.includes(words) ? [words] : holding;
  if (found.length === 1) return blockers.filter((it) => it !== found[0]);
  const problem = found.length === 0 ? "No blocker holds" : "Several blockers hold";
  throw new LorepinError("NOT_FOUND", `${problem} the words "${clip(oneLine(words), 80)}".`, {
    hint: "See them with `lorepin project`, and give words that only one has.",
  });
}

/** The `project` operation, which shows or changes the profile. */
export const profileOperation = defineOperation({
  name: "project",
  summary: "Show or set the name, stage and blockers of the whole project",
  effect: "write",
  catchUp: "git",
  changes: "profile",
  onlyReads: isEmpty,
  input: z.object({
    name: words(100).optional().describe('The project\'s name; "" goes back to the one that Lorepin found'),
    description: words(1000).optional().describe('What the project is; "" goes back to what Lorepin found'),
    stage: words(200).optional().describe('The project\'s stage, such as "private beta"; "" removes it'),
    block: z.array(words(300).min(1)).optional().describe("Add something that holds the project up"),
    unblock: z.array(words(300).min(1)).optional().describe("Remove the blocker that contains these words"),
  }),
  async run(context, { block, unblock: lifted, ...fields }) {
    const project = context.project();
    if (!block && !lifted && isEmpty(fields)) return readProfile(project);
    const branch = await project.branch();
    return project.store.transaction(() => {
      const old = readProfile(project);
      const blockers = (lifted ?? []).reduce(unblock, [...new Set([...old.blockers, ...(block ?? [])])]);
      if (blockers.length > MAX_BLOCKERS) {
        throw refusal(
          `A project can have at most ${MAX_BLOCKERS} blockers.`,
          "Remove one first, or keep this as a blocked todo.",
        );
      }
      updateProfile(project, { ...fields, blockers: (block ?? lifted) && blockers });
      if (fields.stage && fields.stage !== old.stage)
        project.events.append({ type: "stage", message: fields.stage, branch, source: "lorepin" });
      return readProfile(project);
    });
  },
  render: (found) =>
    profileLines(found)
      .map(([label, value]) => `${label.padEnd(16)}${value}`)
      .join("\n"),
});
