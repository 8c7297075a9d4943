// The window's projects, kept up to date. Where there is none, no process is started.
import { isInitialized } from "@lorepin/core-store/internal";
import { commands, type Disposable, EventEmitter, type Uri, window, workspace } from "vscode";
import type { Engine } from "./engine.ts";
import { checkoutOf, Project } from "./project.ts";
import { inLabel } from "./text.ts";

const POLL_MS = 2000;
/** A process that cannot start is not tried as often. */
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

export class Projects implements Disposable {
  all: Project[] = [];
  readonly #changed = new EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #engine: Engine;
  readonly #onError: (error: unknown) => void;
  #turn: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isDisposed = false;

  constructor(engine: Engine, onError: (error: unknown) => void) {
    this.#engine = engine;
    this.#onError = onError;
  }

  /** Looks now, after any look that is under way, and again in a while. */
  refresh({ isForced = true } = {}): Promise<void> {
    const isFirst = !this.#turn;
    this.#turn = (this.#turn ?? Promise.resolve())
      .then(() => (this.#isDisposed ? undefined : this.#look(isForced, isFirst)))
      .catch(this.#onError)
      .finally(() => {
        clearTimeout(this.#timer);
        const wait = this.all.length > 0 && !this.#engine.pid ? RETRY_MS : POLL_MS;
        if (!this.#isDisposed) this.#timer = setTimeout(() => this.refresh({ isForced: false }), wait);
      });
    return this.#turn;
  }

  async #look(isForced: boolean, isFirst: boolean): Promise<void> {
    const before = this.all;
    const now = openRoots().map(
      (root) => before.find((it) => it.root === root) ?? new Project(root, this.#engine),
    );
    const changes = await Promise.all(now.map((it) => it.refresh({ isForced })));
    this.all = now;
    if (
      !isFirst &&
      !changes.includes(true) &&
      now.length === before.length &&
      now.every((it, at) => it === before[at])
    )
      return;
    await commands.executeCommand("setContext", "lorepin.state", now.length > 0 ? "ready" : "none");
    this.#changed.fire();
  }

  of(uri: Uri | undefined): Project | undefined {
    const root = uri && checkoutOf(uri)?.root;
    return this.all.find((it) => it.root === root);
  }

  /** That of the file at hand, or the only one, or the one that the user picks. */
  async choose(): Promise<Project | undefined> {
    if (this.all.length === 0) await this.refresh();
    if (!workspace.isTrusted) throw new Error("Lorepin runs nothing until you trust this workspace.");
    if (this.all.length === 0)
      throw new Error("Lorepin is not set up here. Run “Lorepin: Set Up in This Folder”.");
    const plain = this.all.length === 1 ? this.all[0] : this.of(window.activeTextEditor?.document.uri);
    const choices = this.all.map((project) => ({
      label: inLabel(project.name),
      description: inLabel(project.root),
      project,
    }));
    return plain ?? (await window.showQuickPick(choices, { placeHolder: "Which project?" }))?.project;
  }

  dispose(): void {
    this.#isDisposed = true;
    clearTimeout(this.#timer);
    this.#changed.dispose();
  }
}
