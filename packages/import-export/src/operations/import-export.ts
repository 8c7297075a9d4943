import { renameSync, statSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type Context, defineOperation, LorepinError, type Project, refusal } from "@lorepin/core-store";
import {
  areDifferentRepositories,
  currentPause,
  describeClone,
  ifExists,
  listFiles,
  plural,
  type RepositoryIdentity,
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
import { IMPORTERS, importTool } from "../importers/tools.ts";
import { fileStartsWith, loadTables, mergeStaged, withStaged } from "../merge-staged.ts";
import { type ImportResult, renderImportResult } from "../report.ts";

const TOOL_NAMES = Object.keys(IMPORTERS).join(", ");

/** Writes a file that appears whole or not at all, and that only its owner can read. */
async function writeAtomically(
  file: string,
  fill: (write: (text: string) => void) => number,
): Promise<number> {
  using draft = tempFileFor(file);
  await using handle = await open(draft.file, "wx", 0o600);
  const rows = fill((text) => writeFileSync(handle.fd, text));
  await handle.sync();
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
    const stats = ifExists(() => statSync(file));
    if (file === project.store.file || stats?.isFile() === false)
      throw refusal(`${file} cannot be replaced by an export.`, "Name another file.");
    requireFolder(dirname(file));
    const isOther = stats?.size && !(await fileStartsWith(file, '{"lorepin":"export"'));
    if (isOther && !(await context.ui.confirm(`${file} is no export. Replace it?`, false, { isRisky: true })))
      throw refusal(`${file} exists, and is no export.`, "Name another file, or add --yes to replace it.");
    return { file, rows: await writeAtomically(file, fill) };
  },
  render: (done) =>
    done
      ? `Wrote ${plural(done.rows, "row")} to ${done.file}. It holds your conversations, so keep it private.`
      : "",
});

/** Whether the file is of another repository, going by an export's header or by a snapshot's folder. */
async function isForeign(
  project: Project,
  file: string,
  repository: RepositoryIdentity | null,
): Promise<boolean> {
  const clone = await describeClone(project.location, project.git);
  if (repository) return areDifferentRepositories(repository, clone);
  const folder = snapshotFolders(project.env).find(({ path }) => realPath(path) === dirname(realPath(file)));
  return folder !== undefined && relationOf(folder, clone) === "different";
}

async function importFile(context: Context, given: string, dryRun: boolean): Promise<ImportResult> {
  const [file, project] = [resolve(context.cwd, given), context.project()];
  if (!ifExists(() => statSync(file))?.isFile())
    throw new LorepinError("NOT_FOUND", `${file} is not there, or is no plain file.`, {
      hint: `Name an export, a snapshot, or one of ${TOOL_NAMES}.`,
    });
  const counts = await withStaged(context, file, async (staged, repository) => {
    const problem = "a repository with another first commit or origin";
    const needsAsking = !dryRun && (await isForeign(project, file, repository));
    if (
      needsAsking &&
      !(await context.ui.confirm(`That is the memory of ${problem}. Import it here?`, false))
    )
      throw refusal(`${file} is of ${problem}.`, "Add --yes if it belongs here.");
    return mergeStaged(context, staged, { dryRun });
  });
  if (!dryRun) saveWithheld(project);
  const advice = currentPause(project.store) ? ["The project is paused; `lorepin resume` ends that."] : [];
  return { source: file, dryRun, counts, unreadable: [], advice };
}

/** The `import` operation. */
export const importData = defineOperation({
  name: "import",
  summary: "Import an export or a snapshot, or the data of devctx, claude-project or ContextFS",
  effect: "write",
  catchUp: { when: ({ dryRun }) => !dryRun, with: "conversations" },
  worksPaused: true,
  input: z.object({
    source: z.string().min(1).describe(`A file, or one of ${TOOL_NAMES}`),
    dryRun: z.boolean().default(false).describe("Count what would come in, and change nothing"),
  }),
  positional: ["source"],
  run: (context, { source, dryRun }) =>
    Object.hasOwn(IMPORTERS, source)
      ? importTool(context, source, dryRun)
      : importFile(context, source, dryRun),
  render: renderImportResult,
});

/** An export covers every file, or it would be no backup. So it is not printed for an agent that may not see one. */
async function refusePrintingExport({ exclusions, git }: Project): Promise<void> {
  const exclusion = exclusions && (await listFiles(git)).map(exclusions).find(Boolean);
  if (exclusion)
    throw refusal(
      `An export is not printed for an agent here, because a file ${exclusion.reason}.`,
      "Write it to a file for the user with --out.",
    );
}
