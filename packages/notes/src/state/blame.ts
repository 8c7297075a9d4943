// Which commit made an anchor's code differ from what its note was written for.
import { redact } from "@lorepin/core-store";
import { type Anchor, isFolder, type Trace } from "../note.ts";
import { type Code, NEVER_SEEN } from "./code.ts";
import { type Blob, isAncestor, pathsBetween, type Step, since, stepsOver } from "./history.ts";

/** How many commits' files are fetched from git at once. */
const BATCH = 8;

export interface Culprit {
  sha: string;
  subject: string;
}

/** Null if what was noted is not in this branch's history, as far as this clone has it. */
export type Cause = Culprit | "uncommitted" | null;

const culpritOf = ({ sha, subject }: Step): Culprit => ({ sha, subject: redact(subject) });
const blobsOf = (steps: Step[]): Blob[][] => steps.flatMap(({ before, after }) => [before, after]);

async function printsIn(code: Code, blobs: Blob[], symbol: Anchor["symbol"]): Promise<string[]> {
  const prints: string[] = [];
  for (const version of await code.stored(blobs))
    prints.push((await code.printIn(version, symbol))?.print ?? "");
  return prints.filter(Boolean);
}

/** The newest commit that `holds` before and not after. Failing that, the first that changed the code at all. */
async function culpritAmong(
  code: Code,
  steps: Step[],
  symbol: Anchor["symbol"],
  holds: (prints: string[]) => boolean,
): Promise<{ exact?: Step; first?: Step; isPartial?: boolean }> {
  let first: Step | undefined;
  for (const [index, step] of steps.entries()) {
    if (index % BATCH === 0) await code.stored(blobsOf(steps.slice(index, index + BATCH)).flat());
    // A partial clone lacks old versions, which is not to say that they lacked the code.
    if ((await code.stored(blobsOf([step]).flat())).includes(undefined)) return { isPartial: true };
    const [before, after] = [
      await printsIn(code, step.before, symbol),
      await printsIn(code, step.after, symbol),
    ];
    // A merge that took the code as one side had it has changed nothing.
    const isTaken =
      after.length > 0 ? after.every((it) => before.includes(it)) : before.length < step.parents;
    if (step.parents > 1 && isTaken) continue;
    if (holds(before) && !holds(after)) return { exact: step };
    if (before.join() !== after.join()) first = step;
  }
  return { first };
}

async function blameFolder(code: Code, path: string): Promise<Cause> {
  if (await code.git(["--literal-pathspecs", "ls-tree", "HEAD", "--", path])) return "uncommitted";
  const [last] = await stepsOver(code, ["HEAD"], [path], 1);
  return last ? culpritOf(last) : null;
}

/** Whether HEAD has only gone on from a commit, and left these files as they were. */
export async function isUntouchedSince(code: Code, commit: string, paths: string[]): Promise<boolean> {
  if (!(await isAncestor(code, commit))) return false;
  const changed = (await code.git(["diff-tree", "-r", "-z", "--name-only", commit, "HEAD", "--"])).split(
    "\0",
  );
  return !changed.some((it) => paths.some((path) => it.startsWith(path)));
}

export async function blame(code: Code, anchor: Anchor, now: Trace): Promise<Cause> {
  const { base, path, symbol, print } = anchor;
  if (print === NEVER_SEEN) return null;
  const head = await code.head();
  if (head === null || head === base) return "uncommitted";
  if (isFolder(anchor)) return blameFolder(code, path);
  // Of what is gone, it is the removal that is asked for, and not an edit before it.
  const holds = (prints: string[]): boolean => (now.print ? prints.includes(print) : prints.length > 0);
  const atHead = [...new Set([path, now.path])].map((it) => ({ path: it, object: `${head}:${it}` }));
  const steps = await stepsOver(code, since(base), await pathsBetween(code, since(base), path, now.path));
  // In one call: starting git takes longer than all that it does here.
  await code.stored([...atHead, ...blobsOf(steps.slice(0, BATCH)).flat()]);
  if (holds(await printsIn(code, atHead, symbol))) return "uncommitted";
  const { exact, first, isPartial } = await culpritAmong(code, steps, symbol, holds);
  if (exact) return culpritOf(exact);
  if (isPartial || base === null || !(await isAncestor(code, base))) return null;
  // The noted code was never committed as it was.
  return first ? culpritOf(first) : "uncommitted";
}
