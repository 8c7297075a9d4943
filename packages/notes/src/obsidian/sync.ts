// Copies notes and session records into the user's vault. A page that the user has edited is never changed again.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Context, Project, Store } from "@lorepin/core-store";
import { explain, LorepinError, loadSettings } from "@lorepin/core-store";
import { digest, homeFolder, ifExists, oneLine, projectId, slug } from "@lorepin/core-store/internal";
import { readProfile } from "@lorepin/project-state";
import { RecordStore } from "@lorepin/session-memory";
import { writeFileSync } from "atomically";
import { notebookOf } from "../notebook.ts";
import { obsidianSettings } from "../settings.ts";
import { knownNoteIds } from "../store.ts";
import { INDEX, noteSubject, pagesOf, recordSubject, type VaultContents } from "./pages.ts";

/** What `syncVault` has done. */
export interface VaultSync {
  /** The project's folder in the vault. */
  file: string;
  change: "copied";
  written: number;
  removed: number;
  /** Pages that would have been replaced or removed, had the user not changed them. */
  kept: string[];
}

type VaultPageRow = { file: string; subject: string; digest: string };

const writtenPages = (store: Store): VaultPageRow[] =>
  store.all("SELECT file, subject, digest FROM vault_pages");

/** Tools that sync a vault may change its line ends. */
const digestOf = (file: string): string | undefined =>
  ifExists(() => digest(readFileSync(file, "utf8").replaceAll("\r\n", "\n")));

function vaultOf({ env }: Context, { vault = "" }: typeof obsidianSettings.defaults): string {
  const folder = resolve(vault.replace(/^~/, () => homeFolder(env)));
  if (existsSync(folder)) return folder;
  throw new LorepinError("NO_SUCH_FOLDER", `There is no vault at ${folder}.`, {
    hint: "Make the folder, or change obsidian.vault with `lorepin config set`.",
  });
}

/** Returns the project's folder in the vault. If another project has taken its name, part of the id is added. */
function folderFor(parent: string, { id, name }: VaultContents["project"], written: VaultPageRow[]): string {
  const own = written.find(({ subject, file }) => subject === INDEX && join(file, "../..") === parent);
  if (own) return join(own.file, "..");
  const index = ifExists(() => readFileSync(join(parent, name, `${name}.md`), "utf8"));
  return join(parent, index === undefined || index.includes(id) ? name : `${name} ${id.slice(0, 6)}`);
}

/** Returns the pages whose note or record is no longer in the store. */
function orphansIn({ store }: Project): VaultPageRow[] {
  const records = new RecordStore(store).list({ limit: -1 }).map(({ id }) => recordSubject(id));
  const subjects = new Set([INDEX, ...knownNoteIds(store).map(noteSubject), ...records]);
  return writtenPages(store).filter(({ subject }) => !subjects.has(subject));
}

function removeOrphans(project: Project): Pick<VaultSync, "removed" | "kept"> {
  const result = { removed: 0, kept: [] as string[] };
  for (const { file, digest } of orphansIn(project)) {
    const found = digestOf(file);
    if (found === digest) {
      rmSync(file);
      result.removed++;
    } else if (found) result.kept.push(file);
    project.store.run("DELETE FROM vault_pages WHERE file = ?", file);
  }
  return result;
}

async function contentsOf(context: Context, project: Project): Promise<VaultContents> {
  const notebook = await notebookOf(context);
  return {
    project: { id: projectId(project.store), name: slug(readProfile(project).name ?? "") || "Project" },
    notes: await notebook.check(
      notebook.notes.all().sort((a, b) => b.createdAt.localeCompare(a.createdAt) || a.id.localeCompare(b.id)),
    ),
    records: new RecordStore(project.store).list({ limit: -1 }),
  };
}

/** Updates the project's pages in the Obsidian vault. Unless `addsPages`, it only updates those written before. */
export async function syncVault(
  context: Context,
  settings: typeof obsidianSettings.defaults,
  { addsPages = true } = {},
): Promise<VaultSync> {
  const [project, vault] = [context.project(), vaultOf(context, settings)];
  const contents = await contentsOf(context, project);
  const result = { written: 0, ...removeOrphans(project) };
  const earlier = writtenPages(project.store);
  const folder = folderFor(join(vault, settings.folder), contents.project, earlier);
  const known = new Map(
    earlier.filter(({ file }) => file.startsWith(folder + sep)).map((it) => [it.subject, it]),
  );
  const pages = pagesOf(contents).filter(({ subject }) => addsPages || known.has(subject));
  // A page keeps its name, so that the user's links to it still work.
  const files = new Map(
    pages.map(({ subject, name }) => [subject, known.get(subject)?.file ?? join(folder, `${name}.md`)]),
  );
  const link = (subject: string, title?: string): string | undefined => {
    const file = files.get(subject);
    return (
      file && `[[${relative(vault, file).split(sep).join("/").slice(0, -3)}${title ? `|${title}` : ""}]]`
    );
  };
  for (const page of pages) {
    const [file, text] = [files.get(page.subject) as string, page.text(link)];
    const [found, wanted, last] = [digestOf(file), digest(text), known.get(page.subject)?.digest];
    if (found !== undefined && found !== wanted && found !== last) {
      result.kept.push(file);
      continue;
    }
    if (found !== wanted) {
      writeFileSync(file, text);
      result.written++;
    }
    if (last !== wanted)
      project.store.run("INSERT OR REPLACE INTO vault_pages VALUES (?, ?, ?)", file, page.subject, wanted);
  }
  return { file: folder, change: "copied", ...result };
}

/** Removes the pages of what was forgotten, and rewrites those that mentioned it. No page is added. */
export async function forgetPages(context: Context): Promise<void> {
  const project = context.project();
  if (writtenPages(project.store).length === 0) return;
  try {
    const obsidian = await loadSettings(obsidianSettings, undefined, context.env);
    const { kept, file: folder } = obsidian.vault
      ? await syncVault(context, obsidian, { addsPages: false })
      : { ...removeOrphans(project), file: undefined };
    for (const { subject, file } of writtenPages(project.store))
      if (subject === INDEX && dirname(file) !== folder && existsSync(file))
        context.warn(
          `The pages in ${oneLine(dirname(file))} are no longer updated, and may still mention it.`,
        );
    for (const file of kept)
      context.warn(`You have changed ${oneLine(file)}, so it was left as it is, and may still mention it.`);
  } catch (error) {
    context.warn(`The vault may still mention it, in pages to remove by hand: ${explain(error)}`, {
      isFailure: true,
    });
    // A page's file name holds the first words of the forgotten note.
    for (const { file } of orphansIn(project))
      project.store.run("DELETE FROM vault_pages WHERE file = ?", file);
  }
}
