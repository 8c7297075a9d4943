// A clone keeps no record of where its author's branches stood. This infers a reflog from the commits that are known
// to have been made on each branch.

import type { Conversation, Project } from "./projects.ts";

const SQUASHED = /\(#\d+\)$/;
const PULL = "pull: Fast-forward";
/** A branch that is further behind than this many commits jumps to its new tip. */
const LONGEST_WALK = 40;
/** A commit this soon after a conversation's end still shows which branch it was on. */
const COMMIT_DELAY_MS = 600_000;

interface Commit {
  sha: string;
  parents: string[];
  at: number;
  subject: string;
  checkpoints: string[];
}

export interface Move {
  at: number;
  branch: string;
  sha: string;
  action: string;
}

/** A moment at which a conversation is known to have been on a branch. */
interface Visit {
  at: number;
  branch: string;
  conversation: Conversation;
  isStart?: boolean;
}

function commitsOf({ git }: Project): Commit[] {
  const format = "%H%x1f%P%x1f%ct%x1f%s%x1f%(trailers:key=Entire-Checkpoint,valueonly,separator=%x20)%x1e";
  const words = (text = ""): string[] => text.split(" ").filter(Boolean);
  return git([
    "log",
    "--exclude=refs/heads/entire/*",
    "--exclude=refs/entire/*",
    "--all",
    `--format=${format}`,
  ])
    .split("\x1e")
    .map((row) => row.trim().split("\x1f"))
    .flatMap(([sha, parents, seconds, subject = "", checkpoints]) =>
      sha
        ? {
            sha,
            parents: words(parents),
            at: Number(seconds) * 1000,
            subject,
            checkpoints: words(checkpoints),
          }
        : [],
    );
}

/** The commits that a conversation printed, or that name one of its checkpoints. */
function commitsMadeIn(conversation: Conversation, all: Commit[]): { commit: Commit; branch?: string }[] {
  const { facts, checkpoints } = conversation;
  const printed = facts.commits.flatMap(({ sha, branch }) => {
    const commit = all.find((it) => it.sha.startsWith(sha));
    return commit ? [{ commit, branch }] : [];
  });
  const named = all.flatMap((commit) => {
    const [checkpoint = "", another] = commit.checkpoints;
    if (another || !checkpoints.has(checkpoint) || SQUASHED.test(commit.subject)) return [];
    const branch =
      checkpoints.get(checkpoint) ?? facts.branches.findLast(({ at }) => at <= commit.at)?.branch;
    return [{ commit, branch }];
  });
  return [...printed, ...named];
}

export class InferredReflog {
  /** Oldest first. */
  readonly moves: Move[] = [];
  readonly commitAtStart = new Map<Conversation, string>();
  readonly #project: Project;
  readonly #commits: Map<string | undefined, Commit>;
  readonly #finalTips: Map<string | undefined, Commit | undefined>;
  readonly #known: { commit: Commit; branch?: string; conversation: Conversation }[];
  readonly #tips = new Map<string, Commit>();
  #current: string;

  constructor(project: Project) {
    const all = commitsOf(project);
    const refs = project.git(["for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads"]);
    this.#project = project;
    this.#current = project.trunk;
    this.#commits = new Map(all.map((commit) => [commit.sha, commit]));
    this.#finalTips = new Map(
      refs
        .split("\n")
        .map((row) => row.split(" "))
        .map(([branch, sha]) => [branch, this.#commits.get(sha)]),
    );
    this.#known = project.conversations
      .flatMap((conversation) => commitsMadeIn(conversation, all).map((made) => ({ ...made, conversation })))
      .sort((a, b) => a.commit.at - b.commit.at);
    const visits = project.conversations.flatMap((conversation) => this.#visitsOf(conversation));
    for (const visit of visits.sort((a, b) => a.at - b.at)) this.#follow(visit);
  }

  #visitsOf(conversation: Conversation): Visit[] {
    const { start, facts } = conversation;
    const beforeCommits = this.#known.flatMap(({ commit: { at }, branch, conversation: maker }) =>
      maker === conversation && branch && at > start && at < facts.end + COMMIT_DELAY_MS
        ? [{ at: at - 1000, branch, conversation }]
        : [],
    );
    return [
      { at: start - 2000, branch: conversation.branch, conversation, isStart: true },
      ...facts.branches.filter(({ at }) => at > start).map((it) => ({ ...it, conversation })),
      ...beforeCommits,
    ];
  }

  #follow({ at, branch, conversation, isStart }: Visit): void {
    const { trunk } = this.#project;
    if (this.moves.length === 0)
      this.#move(at - 1000, trunk, this.#guessTip(trunk, at, conversation), "clone: from upstream");
    const recorded = isStart ? this.#commits.get(conversation.facts.head) : undefined;
    const tip = recorded ?? this.#guessTip(branch, at, conversation);
    if (branch !== this.#current) {
      this.#advance(this.#current, this.#guessTip(this.#current, at), at);
      if (!this.#tips.has(branch)) this.#create(branch, tip, at);
      this.#move(at, branch, this.#tip(branch), `checkout: moving from ${this.#current} to ${branch}`);
      this.#current = branch;
    }
    this.#advance(branch, tip, at);
    if (isStart) this.commitAtStart.set(conversation, tip.sha);
  }

  /** A branch starts from the trunk, unless it holds work that only the current branch has. */
  #create(branch: string, tip: Commit, at: number): void {
    const { trunk, git } = this.#project;
    const [current, trunkTip] = [this.#tip(this.#current), this.#guessTip(trunk, at)];
    const isFromTrunk = !this.#contains(tip, current) || this.#contains(trunkTip, current);
    if (isFromTrunk) this.#advance(trunk, trunkTip, at);
    const from = isFromTrunk ? trunk : this.#current;
    const base = this.#commits.get(git(["merge-base", tip.sha, this.#tip(from).sha])) as Commit;
    this.#move(at, branch, base, `branch: Created from ${from}`);
  }

  #advance(branch: string, tip: Commit, at: number): void {
    const old = this.#tip(branch);
    const walked: Commit[] = [];
    let commit: Commit | undefined = tip;
    for (; commit && commit !== old && walked.length < LONGEST_WALK; commit = this.#parentOf(commit))
      walked.unshift(commit);
    if (commit === old) {
      for (const it of walked) {
        const isPulled = it.parents.length > 1 || SQUASHED.test(it.subject);
        this.#move(it.at, branch, it, isPulled ? PULL : `commit: ${it.subject}`);
      }
    } else {
      const action = this.#contains(tip, old)
        ? PULL
        : `rebase (finish): refs/heads/${branch} onto ${tip.sha}`;
      this.#move(Math.min(at, tip.at), branch, tip, action);
    }
  }

  /** The latest commit that the branch is known, or likely, to have held at that time. */
  #guessTip(branch: string, at: number, conversation?: Conversation): Commit {
    const { trunk, name } = this.#project;
    const later = this.#known.filter(({ commit }) => commit.at > at);
    const next =
      later.find((it) => it.branch === branch) ??
      later.find((it) => branch === trunk && it.conversation === conversation);
    const guesses = [
      this.#known.findLast((it) => it.branch === branch && it.commit.at <= at)?.commit,
      this.#tips.get(branch),
      this.#ancestorAt(next?.commit, at),
      next && next.conversation === conversation
        ? undefined
        : this.#ancestorAt(this.#finalTips.get(branch), at),
    ].filter((commit) => commit !== undefined);
    const tip =
      guesses.sort((a, b) => a.at - b.at).at(-1) ?? this.#ancestorAt(this.#finalTips.get(trunk), at);
    if (!tip)
      throw new Error(
        `${name} has a conversation from before its first commit. Leave it out with "without".`,
      );
    return tip;
  }

  #ancestorAt(commit: Commit | undefined, at: number): Commit | undefined {
    let ancestor = commit;
    while (ancestor && ancestor.at > at) ancestor = this.#parentOf(ancestor);
    return ancestor;
  }

  #parentOf(commit: Commit): Commit | undefined {
    return this.#commits.get(commit.parents[0]);
  }

  #contains(tip: Commit, other: Commit): boolean {
    return this.#project.git(["rev-list", "--max-count=1", other.sha, `^${tip.sha}`]) === "";
  }

  #tip(branch: string): Commit {
    return this.#tips.get(branch) as Commit;
  }

  #move(at: number, branch: string, commit: Commit, action: string): void {
    this.moves.push({ at: Math.max(at, this.moves.at(-1)?.at ?? 0), branch, sha: commit.sha, action });
    this.#tips.set(branch, commit);
  }
}
