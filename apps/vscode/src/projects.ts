// The window's projects, kept up to date. Where there is none, no process is started.
import { basename } from "node:path";
import type { Location } from "@lorepin/core-store";
import { isInitialized } from "@lorepin/core-store/internal";
import pLimit from "p-limit";
import { commands, type Disposable, EventEmitter, type Uri, workspace } from "vscode";
import type { EngineClient } from "./engine.ts";
import { checkoutOf, EditorProject } from "./project.ts";

/** Watching instead would need the store, git's refs and every file with a note, and misses changes on some disks. */
const POLL_MS = 2000;
/** The longer interval while Lorepin's process cannot be started. */
const RETRY_MS = 15_000;

/** Two folders of one checkout are one project. A repository inside a folder counts while one of its files is open. */
function openCheckouts(): Location[] {
  if (!workspace.isTrusted) return [];
  const files = workspace.textDocuments.filter(({ uri }) => workspace.getWorkspaceFolder(uri));
  const locations = [...(workspace.workspaceFolders ?? []), ...files].flatMap(
    ({ uri }) => checkoutOf(uri) ?? [],
  );
  return [...new Map(locations.map((it) => [it.root, it])).values()];
}

/** Worktrees and clones share their project's name. Their folder's name tells them apart, or else its path. */
function labelOf({ name, root }: EditorProject, all: EditorProject[]): string {
  const namesakes = all.filter((it) => it.name === name && it.root !== root);
  const folder = basename(root);
  if (namesakes.some((it) => basename(it.root) === folder)) return `${name} (${root})`;
  return namesakes.length > 0 && folder !== name ? `${name} (${folder})` : name;
}

export class EditorProjects implements Disposable {
  all: EditorProject[] = [];
  /** The roots of the window's other repositories. */
  notSetUp: string[] = [];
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
    const { ready = [], other = [] } = Object.groupBy(openCheckouts(), (it) =>
      isInitialized(it) ? "ready" : "other",
    );
    const now = ready.map(
      ({ root }) => before.find((it) => it.root === root) ?? new EditorProject(root, this.#engine),
    );
    const changes = await Promise.all(now.map((it) => it.refresh(isForced)));
    const roots = (): string => JSON.stringify([this.all.map(({ root }) => root), this.notSetUp]);
    const rootsBefore = roots();
    [this.all, this.notSetUp] = [now, other.map(({ root }) => root)];
    for (const project of now) project.label = labelOf(project, now);
    if (!isFirst && roots() === rootsBefore && !changes.includes(true)) return;
    await commands.executeCommand("setContext", "lorepin.state", now.length > 0 ? "ready" : "none");
    this.#changed.fire();
  }

  of(uri: Uri | undefined): EditorProject | undefined {
    const root = uri && checkoutOf(uri)?.root;
    return this.all.find((it) => it.root === root);
  }

  /** The root of the repository that holds a file, if that is one of `notSetUp`. */
  notSetUpOf(uri: Uri | undefined): string | undefined {
    const root = uri && checkoutOf(uri)?.root;
    return this.notSetUp.find((it) => it === root);
  }

  at(root: string): EditorProject {
    const project = this.all.find((it) => it.root === root);
    if (!project) throw new Error(`${root} is no longer open in this window, or no longer set up.`);
    return project;
  }

  get hasSeveral(): boolean {
    return this.all.length + this.notSetUp.length > 1;
  }

  dispose(): void {
    this.#isDisposed = true;
    clearTimeout(this.#timer);
    this.#changed.dispose();
  }
}
