import { posix } from "node:path";
import type { CheckCommand } from "./checks.ts";
import { resolveShellPath } from "./shell.ts";

const MAIN_SCRIPT = /^(?:test|lint|build|type-?check|check)$/;
const TEST_FILE = /[._](?:test|spec)\.|(?:^|\/)test_/;
const IN_A_BROWSER = /playwright|cypress/;
export const COMPILES_TO_TEST = ["go", "rust", "dotnet", "swift", "jvm", "elixir"];

const isBelow = (path: string, folder: string): boolean =>
  folder === "." || path === folder || path.startsWith(`${folder}/`) || path.startsWith(`${folder}::`);

/** `lint:fix` reports what `lint` does. */
const withoutFix = (tool: string): string => tool.replace(/[:-](?:fix|check)$/, "");

function sameJob(run: CheckCommand, other: CheckCommand): boolean {
  const sameFamily = run.family === other.family;
  if (sameFamily && withoutFix(run.tool) === withoutFix(other.tool)) return true;
  if (run.kind === "test" && other.kind === "build")
    return sameFamily && COMPILES_TO_TEST.includes(run.family);
  if (run.kind !== other.kind) return false;
  if (other.family === "file") return run.family !== "file" && TEST_FILE.test(other.tool);
  // A project's main script starts its usual tool. A lint or a build script may start several, a test script one.
  const [script, tool] = run.script ? [run, other] : [other, run];
  const startsIt =
    script.script && !tool.script && MAIN_SCRIPT.test(script.tool) && !IN_A_BROWSER.test(tool.tool);
  return startsIt && (sameFamily || script.family === "any") && (run.script || run.kind === "test");
}

const isPath = (target: string): boolean => /^[^-@].*[/.]/.test(target);

/** Targets that name files widen a run, one by one; any other target is a filter that narrows it. */
function scopeOf({ dir, targets }: CheckCommand): { paths: string[]; filters: string[] } {
  const paths = targets.filter(isPath);
  const filters = targets.filter((target) => !paths.includes(target));
  return { paths: paths.length > 0 ? paths.map((path) => resolveShellPath(dir, path)) : [dir], filters };
}

/** A push with no ref sends the branch, as does one that names a branch rather than a version tag. */
const pushesAlike = (run: CheckCommand, other: CheckCommand): boolean =>
  run.targets.every(
    (ref) => other.targets.includes(ref) || (other.targets.length === 0 && !/^(?:v?\d|--tags)/.test(ref)),
  );

function coversScope(run: CheckCommand, other: CheckCommand): boolean {
  if (run.kind === "git") return pushesAlike(run, other);
  if (run.family === "file") return run.targets.every((target) => other.targets.includes(target));
  // Each package has scripts of its own, which a workspace filter also reaches by the package's name.
  if (run.script && other.script && run.dir !== other.dir) {
    return (
      run.targets.length === 0 && other.targets.some((it) => posix.basename(it) === posix.basename(run.dir))
    );
  }
  const [ran, wanted] = [scopeOf(run), scopeOf(other)];
  // Runners match a filter against any part of a name, so a shorter one selects more.
  const narrowsAlike = (filter: string): boolean => other.targets.some((target) => target.includes(filter));
  return (
    ran.filters.every(narrowsAlike) &&
    wanted.paths.every((path) => ran.paths.some((top) => isBelow(path, top)))
  );
}

/** Whether `run` repeats all of `other`: the same job, over the same files or more. */
export const checkCovers = (run: CheckCommand, other: CheckCommand): boolean =>
  sameJob(run, other) && coversScope(run, other);

/** A job that commonly runs the others, though only the project's files could say which. */
const mayRunAll = ({ family, tool }: CheckCommand, other: CheckCommand): boolean =>
  (family === other.family || family === "any") &&
  other.kind !== "git" &&
  other.kind !== "deploy" &&
  (/^(?:check|verify|ci|tox|nox)$/.test(tool) || (family === "jvm" && /^(?:build|package)$/.test(tool)));

/** Two filters of test names may select the same test, whereas those of a script or of cargo name packages. */
const withoutNameFilters = (check: CheckCommand): CheckCommand =>
  check.script || check.kind === "git" || check.family === "rust"
    ? check
    : { ...check, targets: check.targets.filter(isPath) };

/** Whether `run` may repeat at least a part of `other`. */
export function overlaps(run: CheckCommand, other: CheckCommand): boolean {
  const [one, two] = [withoutNameFilters(run), withoutNameFilters(other)];
  const eitherWay = (test: (a: CheckCommand, b: CheckCommand) => boolean): boolean =>
    test(one, two) || test(two, one);
  const namesFolder = ({ targets }: CheckCommand, { dir }: CheckCommand): boolean =>
    targets.some((it) => posix.basename(it) === posix.basename(dir));
  return (eitherWay(sameJob) || eitherWay(mayRunAll)) && (eitherWay(coversScope) || eitherWay(namesFolder));
}
