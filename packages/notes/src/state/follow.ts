// Where code went that is no longer at its anchor's path.
import { posix } from "node:path";
import { type Anchor, isFolder, type Trace } from "../note.ts";
import { blame } from "./blame.ts";
import { type Code, once } from "./code.ts";
import { lastNameOf, since } from "./history.ts";

/** How many files are parsed in search of one anchor. */
const MAX_OPENED = 40;
/** What two paths have in common counts for this much, beside 1 for each folder. */
const SAME = { name: 100, ending: 50 };

/** What differs between a commit and the worktree. */
interface Changes {
  since: string;
  renamed: Map<string, string>;
  added: Set<string>;
  touched: Set<string>;
}

function parseChanges(since: string, output: string, untracked: string[]): Changes {
  const changes: Changes = {
    since,
    renamed: new Map(),
    added: new Set(untracked),
    touched: new Set(untracked),
  };
  for (const [, from, to, status, other] of output.matchAll(
    /R\d*\0([^\0]+)\0([^\0]+)\0|(\w)\d*\0([^\0]+)\0/gy,
  )) {
    const path = to ?? other ?? "";
    if (from) changes.renamed.set(from, path);
    if (from || status === "A") changes.added.add(path);
    changes.touched.add(path);
  }
  return changes;
}

/** By word, the files that have it. One pass over the worktree serves any number of anchors. */
async function filesHaving({ git }: Code, words: string[]): Promise<Map<string, Set<string>>> {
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

/** More is nearer: the same name, then the same kind of file, then the folders that they share. */
function nearness(path: string, to: string): number {
  const folders = to.split("/").slice(0, -1);
  const shared = path.split("/").filter((part) => folders.includes(part)).length;
  const stem = (it: string): string => posix.parse(it).name;
  return (
    SAME.name * Number(stem(path) === stem(to)) +
    SAME.ending * Number(posix.extname(path) === posix.extname(to)) +
    shared
  );
}

export class Follower {
  readonly #code: Code;
  readonly #having: () => Promise<Map<string, Set<string>>>;
  /** `undefined` for a commit that this clone does not have. */
  readonly #changesSince: (commit: string) => Promise<Changes | undefined>;

  constructor(code: Code, lost: Anchor[]) {
    const { git } = code;
    const having = once(() => filesHaving(code, lost.map(({ clue }) => clue).filter(Boolean)));
    const untracked = once(() => git(["ls-files", "-z", "--others", "--exclude-standard"]));
    this.#code = code;
    this.#having = () => having("");
    this.#changesSince = once(async (commit) => {
      if (!(await git(["rev-parse", "--quiet", "--verify", `${commit}^{commit}`], { accept: [1] })))
        return undefined;
      const diff = await git(["diff-index", "-z", "--name-status", "-M", commit, "--"]);
      return parseChanges(commit, diff, (await untracked("")).split("\0").filter(Boolean));
    });
  }

  /** `goneFrom` is where an earlier search ended without finding it. */
  async follow(anchor: Anchor, goneFrom?: string): Promise<Trace> {
    const having = [...((await this.#having()).get(anchor.clue) ?? [])].filter(
      (path) => path !== anchor.path,
    );
    if (goneFrom && anchor.clue && having.length === 0) return { path: goneFrom, print: undefined };
    const changes = await this.#changesFor(anchor);
    if (isFolder(anchor)) return this.#followFolder(anchor, changes);
    const renamed = changes?.renamed.get(anchor.path) ?? (await this.#renamedInSteps(anchor));
    const inRenamed = renamed && (await this.#code.printAt({ ...anchor, path: renamed }));
    if (renamed && inRenamed && inRenamed.print === anchor.print)
      return { path: renamed, print: anchor.print };
    const traces = await this.#newcomers(anchor, having, changes);
    const same = traces.find(({ print }) => print === anchor.print);
    if (same) return same;
    if (renamed && inRenamed) return { path: renamed, print: inRenamed.print };
    // Moved and edited: only if nothing else can be meant.
    const heirs = traces.filter(
      ({ path }) => nearness(path, anchor.path) >= (anchor.symbol ? SAME.ending : SAME.name),
    );
    const [gone, [heir, another]] = [{ path: renamed ?? anchor.path, print: undefined }, heirs];
    return changes && heir && !another && (await this.#wasThereAtRemoval(heir, anchor, gone)) ? heir : gone;
  }

  /** After a squash the noted commit is in no other clone. Then it is what has changed since just before the removal. */
  async #changesFor(anchor: Anchor): Promise<Changes | undefined> {
    const changes = anchor.base ? await this.#changesSince(anchor.base) : undefined;
    if (changes || isFolder(anchor)) return changes;
    const removal = await blame(
      this.#code,
      { ...anchor, base: null },
      { path: anchor.path, print: undefined },
    );
    const before = removal === "uncommitted" ? await this.#code.head() : removal && `${removal.sha}^`;
    return before ? this.#changesSince(before) : undefined;
  }

  /** A namesake that came later is another thing. */
  async #wasThereAtRemoval({ path }: Trace, anchor: Anchor, gone: Trace): Promise<boolean> {
    const removal = await blame(this.#code, anchor, gone);
    if (removal === null || removal === "uncommitted") return removal !== null;
    const [then] = await this.#code.stored([{ path, object: `${removal.sha}:${path}` }]);
    return (await this.#code.printIn(then, anchor.symbol)) !== undefined;
  }

  async #renamedInSteps({ path, base }: Anchor): Promise<string | undefined> {
    const last = this.#code.file(path) ? path : await lastNameOf(this.#code, since(base), path);
    return last === path ? undefined : last;
  }

  /** The files that have something of its name, and did not when it was pinned. */
  async #newcomers(anchor: Anchor, having: string[], changes: Changes | undefined): Promise<Trace[]> {
    const { symbol } = anchor;
    const eligible = symbol ? changes?.touched : changes?.added;
    // A file may have lost its clue, or never had one.
    const alike = symbol
      ? []
      : [...(eligible ?? [])].filter(
          (it) => nearness(it, anchor.path) >= (anchor.clue ? SAME.name : SAME.ending),
        );
    const paths = [...new Set([...having.filter((path) => eligible?.has(path) ?? true), ...alike])]
      .sort((a, b) => nearness(b, anchor.path) - nearness(a, anchor.path))
      .slice(0, MAX_OPENED);
    const traces: Trace[] = [];
    for (const path of paths) {
      const now = await this.#code.printAt({ path, symbol });
      if (!now) continue;
      const before = changes && ([...changes.renamed].find(([, to]) => to === path)?.[0] ?? path);
      const [old] = before
        ? await this.#code.stored([{ path: before, object: `${changes?.since}:${before}` }])
        : [];
      const had = await this.#code.printIn(old, symbol);
      if (!had || (now.print === anchor.print && had.print !== now.print && symbol))
        traces.push({ path, print: now.print });
    }
    return traces;
  }

  #followFolder({ path, print }: Anchor, changes: Changes | undefined): Trace {
    const targets = [...(changes?.renamed ?? [])].flatMap(([from, to]) => {
      const rest = from.slice(path.length);
      return from.startsWith(path) && to.endsWith(`/${rest}`) ? to.slice(0, -rest.length) : [];
    });
    const [target = ""] = targets;
    const isWhole = target !== "" && targets.every((it) => it === target);
    return isWhole ? { path: target, print } : { path, print: undefined };
  }
}
