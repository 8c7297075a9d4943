// The window's projects, kept up to date. Where there is none, no process is started.
import { isInitialized } from "@lorepin/core-store/internal";
import pLimit from "p-limit";
import { commands, type Disposable, EventEmitter, type Uri, window, workspace } from "vscode";
import type { EngineClient } from "./engine.ts";
import { checkoutOf, EditorProject } from "./project.ts";
import { inLabel } from "./text.ts";

const POLL_MS = 2000;
/** The longer interval while Lorepin's process cannot be started. */
const RETRY_MS = 15_000;

/** Two folders of one checkout are one project. A repository inside a folder counts while one of its files is open. */
function openRoots(): string[] {
  if (!workspace.isTrusted) return [];
  const files = workspace.textDocuments.filter(({ uri }) => workspace.getWorkspaceFolder(uri));
  const locations = [...(workspace.workspaceFolders ?? []), ...files].flatMap(
    ({ uri }) => checkoutOf(uri) ?? [],
  );
  return [...new Set(locations.filter(isInitialized).map(({ root }) => root))];
}

export class EditorProjects implements Disposable {
  all: EditorProject[] = [];
  readonly #changed = new EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #engine: EngineClient;
  readonly #onError: (error: unknown) => void;
  readonly #oneAtATime = pLimit(1);
  #timer: NodeJS.Timeout | undefined;
  #isDisposed = false;

  constructor(engine: EngineClient, onError: (error: unknown) => void) {
    this.#engine = engine;
    this.#onError = onError;
  }

  /** Refreshes all projects, after any refresh that is under way, and schedules the next one. */
  refresh({ isForced = true } = {}): Promise<void> {
    return this.#oneAtATime(async () => {
      if (!this.#isDisposed) await this.#update(isForced).catch(this.#onError);
      clearTimeout(this.#timer);
      const wait = this.all.length > 0 && !this.#engine.pid ? RETRY_MS : POLL_MS;
      if (!this.#isDisposed) this.#timer = setTimeout(() => this.refresh({ isForced: false }), wait);
    });
  }

  async #update(isForced: boolean): Promise<void> {
    const isFirst = !this.#timer;
    const before = this.all;
    const now = openRoots().map(
      (root) => before.find((it) => it.root === root) ?? new EditorProject(root, this.#engine),
    );
    const changes = await Promise.all(now.map((it) => it.refresh(isForced)));
    this.all = now;
    const isSameList = now.length === before.length && now.every((it, at) => it === before[at]);
    if (!isFirst && isSameList && !changes.includes(true)) return;
    await commands.executeCommand("setContext", "lorepin.state", now.length > 0 ? "ready" : "none");
    this.#changed.fire();
  }

  of(uri: Uri | undefined): EditorProject | undefined {
    const root = uri && checkoutOf(uri)?.root;
    return this.all.find((it) => it.root === root);
  }

  /** Returns the only project, or that of the active file, or else the one that the user picks. */
  async choose(): Promise<EditorProject | undefined> {
    if (this.all.length === 0) await this.refresh();
    if (!workspace.isTrusted) throw new Error("Lorepin runs nothing until you trust this workspace.");
    if (this.all.length === 0)
      throw new Error("Lorepin is not set up here. Run “Lorepin: Set Up in This Folder”.");
    const obvious = this.all.length === 1 ? this.all[0] : this.of(window.activeTextEditor?.document.uri);
    const choices = this.all.map((project) => ({
      label: inLabel(project.name),
      description: inLabel(project.root),
      project,
    }));
    return obvious ?? (await window.showQuickPick(choices, { placeHolder: "Which project?" }))?.project;
  }

  dispose(): void {
    this.#isDisposed = true;
    clearTimeout(this.#timer);
    this.#changed.dispose();
  }
}
