// The work that a checkout descends from.
import type { Project } from "@lorepin/core-store";
import { branchOrigin } from "@lorepin/git-tracker/internal";
import { lastWorkTime } from "../handoff/handoff.ts";
import { hasEdits } from "../sessions/checkout.ts";
import { type HandoffQuery, HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";

const LOOK_BACK = 5;
const MAX_ANCESTORS = 8;

/** How work came to be this checkout's. */
export type Descent = "own" | "renamed" | "cut" | "merged";
export type Work = StoredHandoff & { descent: Descent };
export type Place = Pick<HandoffQuery, "branch" | "worktree" | "startedBefore" | "after"> & {
  descent: Descent;
};

/** The branch, then the ones it was cut from as they were at the cut, then work done here on no branch. */
export function placesOf(
  { store, location: { worktree } }: Project,
  branch: string | null,
): [Place, ...Place[]] {
  if (branch === null) return [{ worktree, descent: "own" }];
  const places: [Place, ...Place[]] = [{ branch, descent: "own" }];
  for (let place = places[0]; place.branch && places.length < MAX_ANCESTORS; ) {
    const origin = branchOrigin(store, place.branch);
    if (origin?.reused) place.after = origin.at;
    if (!origin?.parent) break;
    // Git knows the moment of a cut to the second.
    const startedBefore = Math.min(origin.at + 1000, place.startedBefore ?? Number.MAX_SAFE_INTEGER);
    place = {
      branch: origin.parent,
      startedBefore,
      descent: origin.renamed && place.descent !== "cut" ? "renamed" : "cut",
    };
    places.push(place);
  }
  return [...places, { branch: "", worktree, descent: "own" }];
}

/** Work of other branches, newer than the place's own edits, that a later merge or commit has brought here. */
function mergedInto(project: Project, place: Place, places: Place[], after: number | undefined): Work[] {
  const [moved] = place.branch
    ? project.events.list({ branch: place.branch, source: "git", types: ["merge", "commit"], limit: 1 })
    : [];
  // Events count in seconds. A merge may follow the last edit within one; a commit in that second may have come before it.
  const movedAt = moved ? Date.parse(moved.at) + (moved.type === "merge" ? 1000 : 0) : 0;
  if (movedAt <= (after ?? 0)) return [];
  return new HandoffStore(project.store)
    .list({ isWork: true, after, startedBefore: place.startedBefore, limit: LOOK_BACK })
    .filter(({ handoff }) => !places.some(({ branch }) => branch === (handoff.branch ?? "")))
    .filter(
      ({ handoff }) =>
        handoff.files.every(({ at }) => at < movedAt) && hasEdits(project.location.root, handoff),
    )
    .map((stored) => ({ ...stored, descent: "merged" }));
}

/** Newest first within each place, and each conversation once. */
export function workIn(project: Project, places: Place[]): Work[] {
  const found = new Map<string, Work>();
  for (const place of places) {
    if (found.size >= LOOK_BACK) break;
    const stored = new HandoffStore(project.store).list({ ...place, isWork: true, limit: LOOK_BACK });
    const own = stored.map((it) => ({ ...it, descent: place.descent }));
    // A branch with edits of its own stays about those, whatever it merges from others.
    const edited = own.find(({ handoff }) => handoff.files.length > 0)?.handoff;
    const isTrunk = place.branch !== undefined && !branchOrigin(project.store, place.branch)?.parent;
    const merged =
      isTrunk || !edited ? mergedInto(project, place, places, edited && lastWorkTime(edited)) : [];
    for (const work of [...merged, ...own].sort(
      (a, b) => lastWorkTime(b.handoff) - lastWorkTime(a.handoff),
    )) {
      if (!found.has(work.handoff.sessionId)) found.set(work.handoff.sessionId, work);
    }
  }
  return [...found.values()];
}
