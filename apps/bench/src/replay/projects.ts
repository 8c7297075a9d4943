// Reads conversations from repositories whose authors publish them with the tool Entire.
// A project is one person's conversations in one checkout.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Line, linesOf } from "./records.ts";
import { type Edit, TranscriptFacts } from "./transcript.ts";

const CHECKPOINTS = "refs/heads/entire/checkpoints/v1";
const OUTSIDE_CHECKOUT = /^\.\.|^\.(?:claude\/)?worktrees\/|REDACTED/;

/** An entry of projects.json. */
interface Listing {
  repo: string;
  /** How the checkout's path ends. Conversations in other folders are left out. */
  checkout: string;
  /** The beginnings of ids to leave out. */
  without?: string[];
  /** Keep only this many of the latest conversations. */
  last?: number;
}

interface StoredConversation {
  id: string;
  blob: string;
  size: number;
  /** The branch of each checkpoint. A commit names its checkpoint in a trailer. */
  checkpoints: Map<string, string | undefined>;
}

export interface Conversation extends StoredConversation {
  lines: Line[];
  facts: TranscriptFacts;
  start: number;
  branch: string;
  prompt: string;
  /** A subagent's conversation, or a resumed one, is history but is not briefed. */
  isStartPoint: boolean;
  /** With paths from the checkout's root. */
  edits: Edit[];
}

export type Git = (args: string[], input?: string) => string;

export interface Project {
  name: string;
  /** Runs git in the bare clone. */
  git: Git;
  trunk: string;
  /** Oldest first. */
  conversations: Conversation[];
}

/** Entire stores a conversation again at each commit, so the longest copy is taken. */
function storedConversations(git: Git): StoredConversation[] {
  const files = new Map(
    git(["ls-tree", "-r", "-l", CHECKPOINTS])
      .split("\n")
      .map((row) => row.split(/\s+/))
      .map(([, , blob = "", size, path = ""]) => [path, { blob, size: Number(size) }]),
  );
  const copies = [...files].flatMap(([path, { blob }]) => {
    const transcript =
      path.endsWith("metadata.json") && files.get(path.replace("metadata.json", "full.jsonl"));
    return transcript ? [{ metadataBlob: blob, transcript }] : [];
  });
  const metadata = git(["cat-file", "--batch=@@@"], copies.map((it) => `${it.metadataBlob}\n`).join(""))
    .split(/^@@@\n/m)
    .slice(1);
  const bySession = new Map<string, StoredConversation>();
  for (const [index, { transcript }] of copies.entries()) {
    const { session_id: session, checkpoint_id: checkpoint, branch } = JSON.parse(metadata[index] ?? "");
    const id = session.replace(/^\d{4}-\d\d-\d\d-/, "");
    const stored = bySession.get(session) ?? { id, blob: "", size: 0, checkpoints: new Map() };
    stored.checkpoints.set(checkpoint, branch);
    // A clone may lack its largest files, whose size is then NaN.
    bySession.set(session, transcript.size > stored.size ? { ...stored, ...transcript } : stored);
  }
  const longestLast = [...bySession.values()].filter(({ blob }) => blob).sort((a, b) => a.size - b.size);
  return [...new Map(longestLast.map((it) => [it.id, it])).values()];
}

function conversationsOf(
  git: Git,
  trunk: string,
  { checkout, without = [], last = 0 }: Listing,
): Conversation[] {
  const firstPromptAt = ({ prompts }: TranscriptFacts): number => prompts[0]?.at ?? 0;
  const inCheckout = storedConversations(git)
    .filter(({ id }) => !without.some((prefix) => id.startsWith(prefix)))
    .flatMap((stored) => {
      const text = git(["cat-file", "blob", stored.blob]);
      if (!text.match(/"cwd": ?"([^"]*)"/)?.[1]?.endsWith(checkout)) return [];
      const lines = linesOf(text);
      return [{ ...stored, lines, facts: new TranscriptFacts(lines) }];
    })
    .sort((a, b) => firstPromptAt(a.facts) - firstPromptAt(b.facts) || a.facts.end - b.facts.end);

  const seenPrompts = new Set<string | undefined>();
  const conversations = inCheckout.flatMap((read): Conversation[] => {
    const { prompts, branches, cwd, isSubagent } = read.facts;
    // A resumed conversation repeats its parent's records, and starts at the first prompt of its own.
    const own = prompts.filter(({ uuid }) => !uuid || !seenPrompts.has(uuid));
    for (const { uuid } of prompts) seenPrompts.add(uuid);
    if (!own[0]) return [];
    const { at: start, text: prompt } = own[0];
    const branch = (branches.findLast(({ at }) => at <= start) ?? branches[0])?.branch ?? trunk;
    const edits = read.facts.edits
      .map(({ at, path }) => ({ at, path: path.replace(`${cwd}/`, "") }))
      .filter(({ at, path }) => at >= start && !isAbsolute(path) && !OUTSIDE_CHECKOUT.test(path));
    return [
      { ...read, start, branch, prompt, edits, isStartPoint: !isSubagent && own.length === prompts.length },
    ];
  });
  return conversations.sort((a, b) => a.start - b.start).slice(-last);
}

/** Reads one project at a time, since each holds all of its transcripts. `only` is names with commas between. */
export function* readProjects(data: string, only?: string): Generator<Project> {
  const listings: Record<string, Listing> = JSON.parse(readFileSync(join(data, "projects.json"), "utf8"));
  for (const name of only?.split(",") ?? Object.keys(listings)) {
    const listing = listings[name];
    if (!listing)
      throw new Error(`There is no project called ${name}. Choose from ${Object.keys(listings).join(", ")}.`);
    const clone = join(data, listing.repo.replace("/", "+"), "repo");
    if (!existsSync(clone)) throw new Error(`A bare clone of ${listing.repo} must be at ${clone}.`);
    const git: Git = (args, input) =>
      execFileSync("git", ["-C", clone, ...args], { input, maxBuffer: 2 ** 30, stdio: "pipe" })
        .toString()
        .trimEnd();
    const trunk = git(["symbolic-ref", "--short", "HEAD"]);
    const conversations = conversationsOf(git, trunk, listing);
    if (conversations.length === 0)
      throw new Error(`${listing.repo} has no conversation in a folder that ends with ${listing.checkout}.`);
    yield { name, git, trunk, conversations };
  }
}
