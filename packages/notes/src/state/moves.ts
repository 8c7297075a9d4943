// Finds code that is no longer at its anchor's path.
import { posix } from "node:path";
import { memoize } from "@lorepin/core-store/internal";
import { type Anchor, type AnchorLocation, isFolder } from "../note.ts";
import { blame } from "./blame.ts";
import type { WorktreeCode } from "./code.ts";
import { lastNameOf, since } from "./history.ts";

/** How many files are parsed in search of one anchor. */
const MAX_OPENED = 40;
/** Weights for `pathSimilarity`. Each shared folder counts 1. */
const SAME = { name: 100, ending: 50 };

/** What differs between a commit and the worktree. */
interface WorktreeChanges {
  since: string;
  renamed: Map<string, string>;
  added: Set<string>;
  touched: Set<string>;
}

function parseChanges(since: string, output: string, untracked: string[]): WorktreeChanges {
  const [added, touched] = [new Set(untracked), new Set(untracked)];
  const changes: WorktreeChanges = { since, renamed: new Map(), added, touched };
  const entries = output.matchAll(/R\d*\0([^\0]+)\0([^\0]+)\0|(\w)\d*\0([^\0]+)\0/gy);
  for (const [, from, to, status, other] of entries) {
    const path = to ?? other ?? "";
    if (from) changes.renamed.set(from, path);
    if (from || status === "A") changes.added.add(path);
    changes.touched.add(path);
  }
  return changes;
}

/** Returns the files that contain each word. One pass over the worktree serves any number of anchors. */
async function filesHaving({ git }: WorktreeCode, words: string[]): Promise<Map<string, Set<string>>> {
  const files = new Map(words.map((word) => [word, new Set<string>()]));
  if (files.size === 0) return files;
  const plain = ["--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules"];
  const output = await git(["grep", ...plain, "--untracked", "-I", "-o", "-z", "-w", "-F", "-f", "-"], {
    input: `${[...files.keys()].join("\n")}\n`,
    accept: [1],
  });
  for (const [, path = "", word = ""] of output.matchAll(/([^\0]+)\0(.*)\n/gy)) files.get(word)?.add(path);
  return files;
}

/** Scores two paths by the same name first, then by the same extension, then by the folders that they share. */
function pathSimilarity(path: string, to: string): number {
  const folders = to.split("/").slice(0, -1);
  const shared = path.split("/").filter((part) => folders.includes(part)).length;
  const stem = (it: string): string => posix.parse(it).name;
  return (
    SAME.name * Number(stem(path) === stem(to)) +
    SAME.ending * Number(posix.extname(path) === posix.extname(to)) +
    shared
  );
}

export class MoveFinder {
  readonly #code: WorktreeCode;
  readonly #having: () => Promise<Map<string, Set<string>>>;
  /** `undefined` for a commit that this clone does not have. */
  readonly #changesSince: (commit: string) => Promise<WorktreeChanges | undefined>;

  constructor(code: WorktreeCode, lost: Anchor[]) {
    const { git } = code;
    const having = memoize(() => filesHaving(code, lost.map(({ clue }) => clue).filter(Boolean)));
    const untracked = memoize(() => git(["ls-files", "-z", "--others", "--exclude-standard"]));
    this.#code = code;
    this.#having = () => having("");
    this.#changesSince = memoize(async (commit) => {
      if (!(await git(["rev-parse", "--quiet", "--verify", `${commit}^{commit}`], { accept: [1] })))
        return undefined;
      const diff = await git(["diff-index", "-z", "--name-status", "-M", commit, "--"]);
      return parseChanges(commit, diff, (await untracked("")).split("\0").filter(Boolean));
    });
  }

  /** `goneFrom` is where an earlier search ended without finding it. */
  async follow(anchor: Anchor, goneFrom?: string): Promise<AnchorLocation> {
    const having = [...((await this.#having()).get(anchor.clue) ?? [])].filter(
      (path) => path !== anchor.path,
    );
    if (goneFrom && anchor.clue && having.length === 0) return { path: goneFrom, print: undefined };
    const changes = await this.#changesFor(anchor);
    if (isFolder(anchor)) return this.#followFolder(anchor, changes);
    const renamed = changes?.renamed.get(anchor.path) ?? (await this.#renamedInHistory(anchor));
    const inRenamed = renamed && (await this.#code.fingerprintAt({ ...anchor, path: renamed }));
    if (renamed && inRenamed && inRenamed.print === anchor.print)
      return { path: renamed, print: anchor.print };
    const traces = await this.#newDefinitions(anchor, having, changes);
    const same = traces.find(({ print }) => print === anchor.print);
    if (same) return same;
    if (renamed && inRenamed) return { path: renamed, print: inRenamed.print };
    // The code may have been moved and edited. Accept that only if there is exactly one candidate.
    const successors = traces.filter(
      ({ path }) => pathSimilarity(path, anchor.path) >= (anchor.symbol ? SAME.ending : SAME.name),
    );
    const [gone, [successor, another]] = [{ path: renamed ?? anchor.path, print: undefined }, successors];
    return changes && successor && !another && (await this.#wasThereAtRemoval(successor, anchor, gone))
      ? successor
      : gone;
  }

  /** Returns the changes since the anchor's commit. If a squash has dropped that, it uses the one before the removal. */
  async #changesFor(anchor: Anchor): Promise<WorktreeChanges | undefined> {
    const changes = anchor.base ? await this.#changesSince(anchor.base) : undefined;
    if (changes || isFolder(anchor)) return changes;
    const gone = { path: anchor.path, print: undefined };
    const removal = await blame(this.#code, { ...anchor, base: null }, gone);
    const before = removal === "uncommitted" ? await this.#code.head() : removal && `${removal.sha}^`;
    return before ? this.#changesSince(before) : undefined;
  }

  /** Code of the same name that was added after the removal is unrelated. */
  async #wasThereAtRemoval({ path }: AnchorLocation, anchor: Anchor, gone: AnchorLocation): Promise<boolean> {
    const removal = await blame(this.#code, anchor, gone);
    if (removal === null || removal === "uncommitted") return removal !== null;
    const [then] = await this.#code.stored([{ path, object: `${removal.sha}:${path}` }]);
    return (await this.#code.fingerprintIn(then, anchor.symbol)) !== undefined;
  }

  async #renamedInHistory({ path, base }: Anchor): Promise<string | undefined> {
    const last = this.#code.file(path) ? path : await lastNameOf(this.#code, since(base), path);
    return last === path ? undefined : last;
  }

  /** Finds the files that have the anchor's symbol or name now, and did not when the anchor was made. */
  async #newDefinitions(
    anchor: Anchor,
    having: string[],
    changes: WorktreeChanges | undefined,
  ): Promise<AnchorLocation[]> {
    const { symbol } = anchor;
    const eligible = symbol ? changes?.touched : changes?.added;
    // A file may have lost its clue, or never had one.
    const threshold = anchor.clue ? SAME.name : SAME.ending;
    const alike = symbol
      ? []
      : [...(eligible ?? [])].filter((it) => pathSimilarity(it, anchor.path) >= threshold);
    const paths = [...new Set([...having.filter((path) => eligible?.has(path) ?? true), ...alike])]
      .sort((a, b) => pathSimilarity(b, anchor.path) - pathSimilarity(a, anchor.path))
      .slice(0, MAX_OPENED);
    const traces: AnchorLocation[] = [];
    for (const path of paths) {
      const now = await this.#code.fingerprintAt({ path, symbol });
      if (!now) continue;
      const before = changes && ([...changes.renamed].find(([, to]) => to === path)?.[0] ?? path);
      const [old] = before
        ? await this.#code.stored([{ path: before, object: `${changes?.since}:${before}` }])
        : [];
      const had = await this.#code.fingerprintIn(old, symbol);
      if (!had || (now.print === anchor.print && had.print !== now.print && symbol))
        traces.push({ path, print: now.print });
    }
    return traces;
  }

  #followFolder({ path, print }: Anchor, changes: WorktreeChanges | undefined): AnchorLocation {
    const targets = [...(changes?.renamed ?? [])].flatMap(([from, to]) => {
      const rest = from.slice(path.length);
      return from.startsWith(path) && to.endsWith(`/${rest}`) ? to.slice(0, -rest.length) : [];
    });
    const [target = ""] = targets;
    const isWhole = target !== "" && targets.every((it) => it === target);
    return isWhole ? { path: target, print } : { path, print: undefined };
  }
}
