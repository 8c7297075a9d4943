import { type Context, defineOperation } from "@lorepin/core-store";
import { coversPath, emptyListText, oneLine, plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import { NOTE_KINDS, NOTE_STATES } from "../note.ts";
import { type Notebook, notebookOf } from "../notebook.ts";
import type { CheckedNote } from "../state/checker.ts";
import { isInEffect, type StoredNote } from "../store.ts";
import { teamProblems } from "../team/folder.ts";
import { resolveFilterPath } from "./filter-path.ts";
import { renderListedNote, renderWholeNote } from "./render.ts";

const flag = (description: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).describe(description);

const listing = z.object({
  check: flag("List the team's stale notes, and exit with 1 if there are any; works without init"),
  all: flag("Superseded and removed ones too"),
  kind: z.enum(NOTE_KINDS).optional().describe("Only of this kind"),
  state: z
    .enum([...NOTE_STATES, "stale"])
    .optional()
    .describe("Only in this state; stale means changed or gone"),
  about: z.string().min(1).optional().describe("Only on this file, folder or file#symbol"),
  tag: z.string().optional().describe("Only with this tag"),
  pinned: flag("Only the pinned ones, which every brief tells"),
  team: flag("Only shared ones"),
  limit: z.int().min(1).optional().describe("How many; all if not given"),
});

/** Returns the team notes that no other team note supersedes. The user's own notes do not count for the team. */
function teamNotesInEffect(all: StoredNote[]): StoredNote[] {
  const shared = all.filter(({ file }) => file);
  const byId = new Map(shared.map((note) => [note.id, note]));
  const replaced = new Set(
    shared.flatMap(({ id, replaces }) => replaces.filter((old) => !byId.get(old)?.replaces.includes(id))),
  );
  return shared.filter(({ id }) => !replaced.has(id));
}

function isAbout(context: Context, { project }: Notebook, about: string): (note: CheckedNote) => boolean {
  const [file = "", symbol] = about.split(/#(.*)/s);
  const path = resolveFilterPath(context, project, file);
  const isMeant = (it: string | null): boolean => it !== null && coversPath(path, it);
  return ({ anchors }) =>
    anchors.some(
      (it) =>
        (isMeant(it.path) || isMeant(it.movedFrom)) && (!symbol || `.${it.symbol}`.endsWith(`.${symbol}`)),
    );
}

async function list(
  context: Context,
  notebook: Notebook,
  input: z.output<typeof listing>,
): Promise<CheckedNote[]> {
  const { check, all, kind, about, tag, pinned, team } = input;
  const state = check ? "stale" : input.state;
  const stored = notebook.notes.all();
  const wanted = (
    check ? teamNotesInEffect(stored) : stored.filter((note) => all || isInEffect(note))
  ).filter(
    (note) =>
      (!kind || note.kind === kind) &&
      (!tag || note.tags.includes(tag.replace(/^#/, ""))) &&
      (!pinned || note.isPinned) &&
      (!team || note.file),
  );
  return (await notebook.check(wanted))
    .filter((note) => !state || note.state === state || (state === "stale" && note.state !== "current"))
    .filter(about ? isAbout(context, notebook, about) : Boolean)
    .slice(0, input.limit);
}

/** A clone that nobody has set up, as in CI, still has the team's notes. */
const worksWithoutInit = (): boolean => true;

export const listNotes = defineOperation({
  name: "notes list",
  summary: "List notes, newest first, and say which are stale",
  effect: "read",
  worksWithoutInit,
  input: listing,
  letters: { all: "a", kind: "k", tag: "t" },
  async run(context, input) {
    // A check that could not look at everything has not passed.
    const warn = (text: string): void => context.warn(text, { isFailure: input.check });
    const notebook = await notebookOf({ ...context, warn });
    for (const problem of teamProblems(notebook.project)) warn(problem);
    return list(context, notebook, input);
  },
  render(notes, { check, ...filters }, style) {
    const lines = notes.map(
      (note) => renderListedNote(note, style) + (check ? `\n  ${oneLine(note.file ?? "")}` : ""),
    );
    const isFiltered = Object.values({ ...filters, all: false, limit: 0 }).some(Boolean);
    if (!check) return lines.join("\n") || emptyListText("notes", isFiltered, "remember <text>");
    if (notes.length === 0) return "No team note is stale.";
    const advice = "If one still holds, run `lorepin notes confirm <id>`; if not, edit or remove it.";
    return [...lines, `${plural(notes.length, "stale team note")}. ${advice}`].join("\n");
  },
  failed: (notes, { check }) => check && notes.length > 0,
});

export const showNote = defineOperation({
  name: "notes show",
  summary: "Show a note in full",
  effect: "read",
  worksWithoutInit,
  input: z.object({ id: z.string().trim().min(1).describe("Its id, or enough of the start of it") }),
  positional: ["id"],
  async run(context, { id }) {
    const notebook = await notebookOf(context);
    return (await notebook.check([notebook.notes.find(id)]))[0] as CheckedNote;
  },
  render: (note, _input, style) => renderWholeNote(note, style),
});
