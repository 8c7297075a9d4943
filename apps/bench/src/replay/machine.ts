// One person's checkout and home folder, moved forward through a project's past.

import {
  appendFileSync,
  existsSync,
  lutimesSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { Folder, type Sandbox } from "@lorepin/testkit";
import type { Conversation, Project } from "./projects.ts";
import { transcriptOf } from "./records.ts";
import type { InferredReflog, Move } from "./reflog.ts";

/** Preloaded into Lorepin, so that "now" is the replayed moment. */
const CLOCK = `const shift = Number(process.env.REPLAY_SHIFT_MS);
const now = Date.now;
globalThis.Date = new Proxy(Date, {
  construct: (Real, args) => (args.length ? new Real(...args) : new Real(now() - shift)),
  get: (Real, key) => (key === "now" ? () => now() - shift : Real[key]),
});`;

export class ReplayedMachine {
  readonly #box: Sandbox;
  readonly #parent: string;
  readonly #repo: Folder;
  readonly #project: Project;
  readonly #reflog: InferredReflog;
  readonly #clock: string;
  readonly #tips = new Map<string, string>();
  readonly #datedFiles = new Set<string>();
  readonly #writtenWhole = new Set<Conversation>();
  #movesMade = 0;
  #head: string;

  constructor(box: Sandbox, project: Project, reflog: InferredReflog) {
    this.#box = box;
    // Briefs quote the checkout's path, so its length has to stay as it is for figures to be compared.
    this.#parent = realpathSync(mkdtempSync(join(tmpdir(), "replay-")));
    this.#repo = new Folder(join(this.#parent, project.name), box.env);
    mkdirSync(this.#repo.path);
    this.#project = project;
    this.#reflog = reflog;
    this.#clock = box.write("clock.cjs", CLOCK);
    this.#head = project.trunk;
    this.#repo.git("init", "--template=", "--initial-branch", project.trunk);
    this.#borrowObjects();
  }

  /** Gives the checkout as it was when the conversation began. Each call must be for a later one. */
  moveTo(conversation: Conversation): Folder {
    this.#moveGit(conversation);
    this.#dateFiles();
    this.#writeTranscripts(conversation.start);
    return this.#repo.with({
      NODE_OPTIONS: `--require=${JSON.stringify(this.#clock)}`,
      REPLAY_SHIFT_MS: String(Date.now() - conversation.start),
    });
  }

  /** Gives the checkout at the trunk's last commit, with every conversation whole. Nothing can follow it. */
  moveToEnd(): Folder {
    const { git, trunk } = this.#project;
    const tip = git(["rev-parse", trunk]);
    this.#fillMissingObjects([tip]);
    this.#repo.git("checkout", "--force", "-B", trunk, tip);
    this.#writeTranscripts(Number.POSITIVE_INFINITY);
    return this.#repo;
  }

  [Symbol.dispose](): void {
    rmSync(this.#parent, { recursive: true, force: true });
  }

  trackedFiles(): string[] {
    return this.#repo.git("ls-files", "-z").split("\0").filter(Boolean);
  }

  #borrowObjects(): void {
    const { git } = this.#project;
    this.#repo.write(".git/objects/info/alternates", `${git(["rev-parse", "--absolute-git-dir"])}/objects\n`);
    this.#fillMissingObjects(this.#reflog.moves.map(({ sha }) => sha));
  }

  /** A clone may lack its largest files. An empty file stands in for each. */
  #fillMissingObjects(tips: string[]): void {
    const commits = tips.map((sha) => `${sha}\n`).join("");
    const objects = this.#project.git(["rev-list", "--objects", "--missing=print", "--stdin"], commits);
    for (const [, folder, rest] of objects.matchAll(/^\?(..)(.*)/gm))
      this.#repo.write(`.git/objects/${folder}/${rest}`, deflateSync("blob 0\0"));
  }

  #appendReflog(ref: string, from: string | undefined, { sha, at, action }: Move): void {
    const file = join(this.#repo.path, ".git/logs", ref);
    const who = `Dev <dev@example.com> ${Math.floor(at / 1000)} +0000`;
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${from ?? "0".repeat(40)} ${sha} ${who}\t${action}\n`);
    utimesSync(file, at / 1000, at / 1000);
  }

  /** Only the refs of that moment exist, so no later commit is reachable. */
  #moveGit(conversation: Conversation): void {
    const due = this.#reflog.moves.slice(this.#movesMade).filter(({ at }) => at < conversation.start);
    for (const move of due) {
      const isSwitch = move.action.startsWith("checkout:");
      if (isSwitch || move.branch === this.#head)
        this.#appendReflog("HEAD", this.#tips.get(this.#head), move);
      if (isSwitch) this.#head = move.branch;
      else this.#appendReflog(`refs/heads/${move.branch}`, this.#tips.get(move.branch), move);
      this.#tips.set(move.branch, move.sha);
    }
    this.#movesMade += due.length;
    this.#tips.set(conversation.branch, this.#reflog.commitAtStart.get(conversation) as string);
    const refs = Array.from(this.#tips, ([branch, sha]) => `${sha} refs/heads/${branch}\n`);
    this.#repo.write(".git/packed-refs", refs.join(""));
    this.#repo.write(".git/HEAD", `ref: refs/heads/${conversation.branch}\n`);
    for (const path of this.#repo.git("diff", "--cached", "--name-only", "--no-renames", "-z").split("\0"))
      this.#datedFiles.delete(path);
    this.#repo.git("read-tree", "--reset", "-u", "HEAD");
  }

  /** A file is as old as the agent's edit that its last commit included, or else as old as that commit. */
  #dateFiles(): void {
    const commitTimes = new Map<string, number[]>();
    let oldest = 0;
    for (const line of this.#repo
      .git("log", "-150", "--no-renames", "--name-only", "--format=@%at")
      .split("\n")) {
      if (/^@\d+$/.test(line)) oldest = Number(line.slice(1)) * 1000;
      else commitTimes.set(line, [...(commitTimes.get(line) ?? []), oldest]);
    }
    const edits = this.#project.conversations.flatMap((it) => it.edits).sort((a, b) => a.at - b.at);
    for (const path of this.trackedFiles()) {
      const file = join(this.#repo.path, path);
      if (this.#datedFiles.has(path) || !existsSync(file)) continue;
      const [last = oldest, previous = 0] = commitTimes.get(path) ?? [];
      const edit = edits.findLast((it) => it.path === path && it.at <= last + 1000 && it.at > previous);
      const seconds = (edit?.at ?? last) / 1000;
      lutimesSync(file, seconds, seconds);
      this.#datedFiles.add(path);
    }
    this.#repo.git("update-index", "-q", "--refresh");
  }

  #transcriptPath({ id, facts, start }: Conversation): string {
    if (facts.client === "claude")
      return join(".claude/projects", this.#repo.path.replace(/[^A-Za-z0-9]/g, "-"), `${id}.jsonl`);
    const time = new Date(start).toISOString().slice(0, 19).replaceAll(":", "-");
    return join(".codex/sessions", ...time.slice(0, 10).split("-"), `rollout-${time}-${id}.jsonl`);
  }

  /** Writes the conversations that began before `now`, and cuts those that were still going on. */
  #writeTranscripts(now: number): void {
    for (const conversation of this.#project.conversations) {
      const { lines, start, facts } = conversation;
      if (start >= now || this.#writtenWhole.has(conversation)) continue;
      const cut = lines.findIndex(({ at }) => at >= now);
      const kept = cut < 0 ? lines : lines.slice(0, cut);
      const text = transcriptOf(kept).replaceAll(facts.cwd, this.#repo.path);
      const seconds = kept.reduce((latest, { at }) => Math.max(latest, at || 0), start) / 1000;
      utimesSync(this.#box.home.write(this.#transcriptPath(conversation), text), seconds, seconds);
      if (cut < 0) this.#writtenWhole.add(conversation);
    }
  }
}
