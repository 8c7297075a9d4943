// One checkout that is open in the window, and what was last seen of its memory.

import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { type Location, locate } from "@lorepin/core-store";
import { existingPath } from "@lorepin/core-store/internal";
import type { ProjectOverview } from "@lorepin/sdk/internal";
import { type TextDocument, Uri, workspace } from "vscode";
import type { EngineClient, EngineInput, EngineOperation, EngineResult } from "./engine.ts";
import { messageOf } from "./text.ts";

/** How often to search for conversations that no hook has reported, which is slow. */
const DISCOVER_MS = 30_000;

const MAX_CONVERSATIONS = 1000;

const realPathOf = ({ fsPath }: Uri): string => existingPath(fsPath) ?? fsPath;

/** The checkout that contains a file or a folder. */
export const checkoutOf = (uri: Uri): Location | undefined =>
  uri.scheme === "file" ? (locate(uri.fsPath) ?? locate(dirname(realPathOf(uri)))) : undefined;

function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return isAbsolute(path) || path.split(sep)[0] === ".." ? undefined : path.replaceAll(sep, "/");
}

export class EditorProject {
  readonly root: string;
  /** Its name, with whatever tells it from the window's other checkouts. */
  label: string;
  overview: ProjectOverview | undefined;
  /** The error, if the last refresh failed. */
  error: string | undefined;
  /** The warnings of the last refresh, such as a team's note that cannot be read. */
  warnings: string[] = [];
  readonly #engine: EngineClient;
  #stamp = "";
  #discoveredAt = 0;

  constructor(root: string, engine: EngineClient) {
    this.root = root;
    this.label = basename(root);
    this.#engine = engine;
  }

  get name(): string {
    return this.overview?.name ?? basename(this.root);
  }

  run<Of extends EngineOperation>(name: Of, ...input: EngineInput<Of>): Promise<EngineResult<Of>> {
    return this.#engine.run(name, this.root, ...input);
  }

  /** Lists far more conversations than the overview has. */
  async conversations(): Promise<EngineResult<"conversations list">["data"]> {
    return (await this.run("conversations list", { limit: MAX_CONVERSATIONS })).data;
  }

  /** Returns whether anything that is shown has changed. */
  async refresh(isForced: boolean): Promise<boolean> {
    const discover = Math.abs(Date.now() - this.#discoveredAt) > DISCOVER_MS;
    if (discover) this.#discoveredAt = Date.now();
    const shown = (): string => JSON.stringify([this.overview, this.error, this.warnings]);
    try {
      const { data: stamp } = await this.run("pulse", { discover });
      if (stamp === this.#stamp && !isForced && !this.error) return false;
      const [before, { data, warnings }] = [shown(), await this.run("overview")];
      [this.#stamp, this.overview, this.warnings, this.error] = [stamp, data, warnings, undefined];
      return shown() !== before;
    } catch (cause) {
      const before = this.error;
      this.error = messageOf(cause);
      return this.error !== before;
    }
  }

  /** A file's path from the root, or `undefined` if it is outside this checkout or in a nested one. */
  pathOf(uri: Uri): string | undefined {
    return checkoutOf(uri)?.root === this.root ? pathWithin(this.root, realPathOf(uri)) : undefined;
  }

  /** The open documents among `files` that have unsaved edits. */
  unsavedAmong(files: { path: string }[]): { path: string; document: TextDocument }[] {
    return workspace.textDocuments.flatMap((document) => {
      const path = document.isDirty && this.pathOf(document.uri);
      return path && files.some((it) => it.path === path) ? { path, document } : [];
    });
  }

  /** Operations work on the files on disk, so they need the editor's changes saved. */
  async save(files: { path: string }[]): Promise<void> {
    for (const { path, document } of this.unsavedAmong(files))
      if (!(await document.save())) throw new Error(`${path} could not be saved.`);
  }

  /** The URI that the window uses for a file, whose folder may have been opened through a symbolic link. */
  uriOf(path: string): Uri {
    const file = join(this.root, path);
    for (const { uri } of workspace.workspaceFolders ?? []) {
      const within = pathWithin(realPathOf(uri), file);
      if (within !== undefined) return Uri.joinPath(uri, within);
    }
    return Uri.file(file);
  }
}
