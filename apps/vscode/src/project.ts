// One checkout that is open in the window, and what was last seen of its memory.

import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { type Location, locate } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import type { ProjectOverview } from "@lorepin/sdk/internal";
import { Uri, workspace } from "vscode";
import type { Answer, Engine, Input, Name } from "./engine.ts";
import { messageOf } from "./text.ts";

/** Conversations that no hook has told of take longer to look for. */
const DISCOVER_MS = 30_000;

const realPathOf = ({ fsPath }: Uri): string => ifExists(() => realpathSync.native(fsPath)) ?? fsPath;

/** Of a file or a folder. */
export const checkoutOf = (uri: Uri): Location | undefined =>
  uri.scheme === "file" ? (locate(uri.fsPath) ?? locate(dirname(realPathOf(uri)))) : undefined;

function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return isAbsolute(path) || path.split(sep)[0] === ".." ? undefined : path.replaceAll(sep, "/");
}

export class Project {
  readonly root: string;
  overview: ProjectOverview | undefined;
  /** Why it cannot be read just now. */
  fault: string | undefined;
  /** Such as a team's note that cannot be read. */
  warnings: string[] = [];
  readonly #engine: Engine;
  #stamp = "";
  #discoveredAt = 0;

  constructor(root: string, engine: Engine) {
    this.root = root;
    this.#engine = engine;
  }

  get name(): string {
    return this.overview?.name ?? basename(this.root);
  }

  run<Of extends Name>(name: Of, ...input: Input<Of>): Promise<Answer<Of>> {
    return this.#engine.run(name, this.root, ...input);
  }

  /** Gives whether anything that is shown has changed. */
  async refresh({ isForced }: { isForced: boolean }): Promise<boolean> {
    const discover = Math.abs(Date.now() - this.#discoveredAt) > DISCOVER_MS;
    if (discover) this.#discoveredAt = Date.now();
    const shown = (): string => JSON.stringify([this.overview, this.fault, this.warnings]);
    try {
      const { data: stamp } = await this.run("pulse", { discover });
      if (stamp === this.#stamp && !isForced && !this.fault) return false;
      const [before, { data, warnings }] = [shown(), await this.run("overview")];
      [this.#stamp, this.overview, this.warnings, this.fault] = [stamp, data, warnings, undefined];
      return shown() !== before;
    } catch (error) {
      const before = this.fault;
      this.fault = messageOf(error);
      return this.fault !== before;
    }
  }

  /** From the root, if the file is in this checkout, and in no other within it. */
  pathOf(uri: Uri): string | undefined {
    return checkoutOf(uri)?.root === this.root ? pathWithin(this.root, realPathOf(uri)) : undefined;
  }

  /** As the window knows the file, which may have been opened through a link. */
  uriOf(path: string): Uri {
    const file = join(this.root, path);
    for (const { uri } of workspace.workspaceFolders ?? []) {
      const within = pathWithin(realPathOf(uri), file);
      if (within !== undefined) return Uri.joinPath(uri, within);
    }
    return Uri.file(file);
  }
}
