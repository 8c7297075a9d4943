import { closeSync, fsyncSync, openSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Context, defineOperation, LorepinError, type Project, refusal } from "@lorepin/core-store";
import {
  currentPause,
  describeClone,
  ifExists,
  listFiles,
  marksDiffer,
  plural,
  type RepositoryMarks,
  realPath,
  relationOf,
  requireAllFeatures,
  requireFolder,
  saveWithheld,
  snapshotFolders,
  tempFileFor,
  writeExport,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { importTool, TOOLS } from "../importers/tools.ts";
import { fileStartsWith, loadTables, mergeStaged, withStaged } from "../merge-staged.ts";
import { type Imported, renderImported } from "../report.ts";

/** It appears whole or not at all, and only its owner can read it. */
function writeWhole(file: string, fill: (write: (text: string) => void) => number): number {
  using draft = tempFileFor(file);
  const descriptor = openSync(draft.file, "wx", 0o600);
  let rows: number;
  try {
    rows = fill((text) => writeFileSync(descriptor, text));
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  renameSync(draft.file, file);
  return rows;
}

export const exportStore = defineOperation({
  name: "export",
  summary: "Write all of the project's memory as JSON Lines, for a backup or another machine",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    out: z.string().min(1).optional().describe("The file to write; standard output if none is given"),
  }),
  letters: { out: "o" },
  async run(context, { out }) {
    const project = context.project();
    if (!out) await refusePrintingExport(project);
    requireAllFeatures(project.store, context.features);
    const tables = await loadTables(context.features);
    const repository = await describeClone(project.location, project.git);
    const fill = (write: (text: string) => void): number =>
      writeExport(project.store, tables, repository, write);
    if (!out) return void fill(context.ui.write);
    const file = realPath(resolve(context.cwd, out));
    if (file === project.store.file || ifExists(() => statSync(file))?.isFile() === false)
      throw refusal(`${file} cannot be replaced by an export.`, "Name another file.");
    requireFolder(dirname(file));
    const isOther = ifExists(() => statSync(file).size > 0 && !fileStartsWith(file, '{"lorepin":"export"'));
    if (isOther && !(await context.ui.confirm(`${file} is no export. Replace it?`, false, { isRisky: true })))
      throw refusal(`${file} exists, and is no export.`, "Name another file, or add --yes to replace it.");
    return { file, rows: writeWhole(file, fill) };
  },
  render: (done) =>
    done
      ? `Wrote ${plural(done.rows, "row")} to ${done.file}. It holds your conversations, so keep it private.`
      : "",
});

/** An export names its repository, and a snapshot's folder does. */
async function isForeign(
  project: Project,
  file: string,
  repository: RepositoryMarks | null,
): Promise<boolean> {
  const clone = await describeClone(project.location, project.git);
  if (repository) return marksDiffer(repository, clone);
  const folder = snapshotFolders(project.env).find(({ path }) => realPath(path) === dirname(realPath(file)));
  return folder !== undefined && relationOf(folder, clone) === "different";
}

async function importFile(context: Context, given: string, dryRun: boolean): Promise<Imported> {
  const [file, project] = [resolve(context.cwd, given), context.project()];
  if (!ifExists(() => statSync(file))?.isFile())
    throw new LorepinError("NOT_FOUND", `${file} is not there, or is no plain file.`, {
      hint: `Name an export, a snapshot, or one of ${Object.keys(TOOLS).join(", ")}.`,
    });
  const counts = await withStaged(context, file, async (staged, repository) => {
    const question =
      "That is the memory of a repository with another first commit or origin. Import it here?";
    if (
      !dryRun &&
      (await isForeign(project, file, repository)) &&
      !(await context.ui.confirm(question, false))
    )
      throw refusal(
        `${file} is of a repository with another first commit or origin.`,
        "Add --yes if it belongs here.",
      );
    return mergeStaged(context, staged, { dryRun });
  });
  if (!dryRun) saveWithheld(project);
  const advice = currentPause(project.store) ? ["The project is paused; `lorepin resume` ends that."] : [];
  return { source: file, dryRun, counts, unreadable: [], advice };
}

export const importData = defineOperation({
  name: "import",
  summary: "Bring in an export or a snapshot, or what devctx, claude-project or ContextFS stored",
  effect: "write",
  catchUp: { when: ({ dryRun }) => !dryRun, with: "conversations" },
  worksPaused: true,
  input: z.object({
    source: z
      .string()
      .min(1)
      .describe(`A file, or one of ${Object.keys(TOOLS).join(", ")}`),
    dryRun: z.boolean().default(false).describe("Count what would come in, and change nothing"),
  }),
  positional: ["source"],
  async run(context, { source, dryRun }) {
    return Object.hasOwn(TOOLS, source)
      ? importTool(context, source, dryRun)
      : importFile(context, source, dryRun);
  },
  render: renderImported,
});

/** An export holds the notes, summaries and comments of every file, and one that left some out would be no backup. */
async function refusePrintingExport({ exclusions, git }: Project): Promise<void> {
  const exclusion = exclusions && (await listFiles(git)).map(exclusions).find(Boolean);
  if (exclusion)
    throw refusal(
      `An export is not printed for an agent here, because a file ${exclusion.reason}.`,
      "Write it to a file for the user with --out.",
    );
}
