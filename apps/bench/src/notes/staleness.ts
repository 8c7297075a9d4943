// Replays real history: at each step every symbol of the files that are about to change gets a note.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openProject, requireLocation } from "@lorepin/core-store";
import { type CheckedNote, openNotebook } from "@lorepin/notes";
import { NoteEditor } from "@lorepin/notes/internal";
import type { PlaceFinder } from "@lorepin/summarizer/internal";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { report } from "../report.ts";
import { pythonSymbols, type Symbols, scriptSymbols } from "./oracles.ts";

const CACHE = join(import.meta.dirname, "../../.cache/releases");
const RELEASES = ["2.0.3", "2.2.1", "2.4.2", "2.6.4", "2.8.2", "2.10.6"];
/** Notes are mostly looked at many commits after they were written. */
const LONG_STRIDE = 20;

type Oracle = (repo: Folder, paths: string[]) => Symbols;

interface Tally {
  stale: number;
  flagged: number;
  untouched: number;
  alarms: number;
  moved: number;
  followed: number;
  blamed: number;
  unanchored: number;
}

/** The oracle has named the places exactly, so there is nothing to look up. */
export const exactly: PlaceFinder = {
  find: async (about) => ({
    path: about.split("#", 1)[0] ?? "",
    symbol: about.slice(about.indexOf("#") + 1),
  }),
  namedIn: async () => [],
};

async function notesAcross(repo: Folder, places: string[], next: string): Promise<CheckedNote[]> {
  const project = openProject(requireLocation(repo.path), { env: repo.env, temporary: true });
  const before = await openNotebook(project);
  const editor = new NoteEditor(before, exactly);
  for (const [path, own] of Map.groupBy(places, (place) => place.split("#", 1)[0] ?? "")) {
    const symbols = own.map((place) => place.slice(path.length + 1));
    before.code.expect(path, symbols);
    for (const symbol of symbols)
      if (await before.code.fingerprintAt({ path, symbol }))
        await editor.remember({
          text: `\`${path}#${symbol}\``,
          about: [`${path}#${symbol}`],
          origin: { by: "user" },
        });
  }
  repo.git("checkout", "--quiet", next);
  const after = await openNotebook(project);
  const notes = await after.check(after.notes.all());
  project.store.close();
  return notes;
}

async function step(repo: Folder, [from, to]: [string, string], oracle: Oracle, tally: Tally): Promise<void> {
  const paths = repo.git("diff", "--name-only", "--no-renames", "-z", from, to).split("\0");
  repo.git("checkout", "--quiet", from);
  const before = oracle(repo, paths);
  const notes = await notesAcross(repo, [...before.keys()], to);
  const after = oracle(repo, paths);
  const nameOf = (place: string): string => place.slice(place.indexOf("#"));
  const arrivals = new Set(
    [...after]
      .filter(([place, code]) => before.get(place) !== code)
      .map(([place, code]) => nameOf(place) + code),
  );
  tally.unanchored += before.size - notes.length;
  for (const { text, state, anchors } of notes) {
    const place = text.slice(1, -1);
    const isMoved = !after.has(place) && arrivals.has(nameOf(place) + before.get(place));
    const [isUntouched, isFlagged] = [isMoved || after.get(place) === before.get(place), state !== "current"];
    if (isUntouched === isFlagged)
      console.error(`  ${place} is ${state} from ${from.slice(0, 7)} to ${to.slice(0, 7)}`);
    tally[isUntouched ? "untouched" : "stale"]++;
    if (isFlagged) tally[isUntouched ? "alarms" : "flagged"]++;
    if (isMoved) tally.moved++;
    if (isMoved && !isFlagged) tally.followed++;
    if (isFlagged && !isUntouched && anchors[0]?.commit) tally.blamed++;
  }
}

async function replay(name: string, repo: Folder, commits: string[], oracle: Oracle): Promise<void> {
  const tally = {
    stale: 0,
    flagged: 0,
    untouched: 0,
    alarms: 0,
    moved: 0,
    followed: 0,
    blamed: 0,
    unanchored: 0,
  };
  for (const [index, to] of commits.slice(1).entries())
    await step(repo, [commits[index] as string, to], oracle, tally);
  const { stale, flagged, untouched, alarms, moved, followed, blamed, unanchored } = tally;
  report({
    name: `Stale flagged, ${name}`,
    value: (100 * flagged) / stale,
    unit: "%",
    atLeast: 98,
    detail: `${flagged} of ${stale} in ${commits.length - 1} steps, ${blamed} with a commit; ${unanchored} symbols could not be anchored`,
  });
  const detail = `${alarms} of ${untouched}; ${followed} of ${moved} moved ones followed`;
  report({
    name: `Untouched flagged, ${name}`,
    value: (100 * alarms) / untouched,
    unit: "%",
    atMost: 2,
    detail,
  });
}

function commitRelease(repo: Folder, version: string): string {
  const folder = join(CACHE, `pydantic-${version}`);
  if (!existsSync(folder)) {
    mkdirSync(CACHE, { recursive: true });
    execFileSync("python3", [
      "-m",
      "pip",
      "install",
      "--quiet",
      "--root-user-action=ignore",
      "--no-deps",
      "--no-compile",
      "--target",
      folder,
      `pydantic==${version}`,
    ]);
  }
  for (const name of readdirSync(repo.path))
    if (name !== ".git") rmSync(join(repo.path, name), { recursive: true });
  cpSync(join(folder, "pydantic"), repo.path, { recursive: true });
  return repo.commit(version);
}

export async function staleness(): Promise<void> {
  using box = new Sandbox();
  box.git("clone", "--quiet", join(import.meta.dirname, "../../../.."), "own");
  const own = box.at("own");
  const commits = own.git("rev-list", "--reverse", "--first-parent", "--max-count=500", "HEAD").split("\n");
  const script: Oracle = (repo, paths) =>
    new Map(
      paths
        .filter((path) => path.endsWith(".ts") && existsSync(join(repo.path, path)))
        .flatMap((path) => [...scriptSymbols(path, repo.read(path))]),
    );
  await replay("each commit here", own, commits, script);
  await replay(
    `every ${LONG_STRIDE}th commit`,
    own,
    commits.filter((_, index) => index % LONG_STRIDE === 0),
    script,
  );
  const python = box.repo("pydantic");
  const releases = RELEASES.map((version) => commitRelease(python, version));
  await replay("pydantic's releases", python, releases, (repo, paths) =>
    pythonSymbols(
      repo.path,
      paths.filter((it) => it.endsWith(".py")),
    ),
  );
}
