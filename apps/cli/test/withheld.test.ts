// Pauses and forgetting hold whatever happens to the store, since the transcripts can always be read again.
import { cpSync, rmSync } from "node:fs";
import { ClaudeSession, cloneOf, type Folder, GOAL, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, init, json, recalled, remember, shop, work } from "./helpers.ts";

const ORIGIN = "https://example.com/acme/shop.git";
const DATA = ".git/lorepin";
const remove = ({ path }: Folder) => rmSync(path, { recursive: true });

const ACCIDENTS: Record<string, (box: Sandbox, repo: Folder) => unknown> = {
  "the store is deleted"(_box, repo) {
    remove(repo.at(DATA));
    init(repo);
  },
  "the repository is cloned anew"(box, repo) {
    box.git("clone", repo.path, "remote");
    remove(repo);
    init(cloneOf(box, box.at("remote"), "shop", ORIGIN), "--yes");
  },
  "the snapshots are erased and the store is deleted"(box, repo) {
    box.lorepin("snapshot", "erase", json(box, "snapshot", "list")[0].id, "--yes");
    remove(repo.at(DATA));
    init(repo);
  },
  "an older store comes back from a backup"(box, repo) {
    remove(repo.at(DATA));
    cpSync(box.at("backup").path, repo.at(DATA).path, { recursive: true });
  },
  "doctor replaces a damaged store"(_box, repo) {
    repo.write(`${DATA}/store.db`, "Not a database");
    repo.lorepin("doctor", "--yes");
  },
};

test.each(Object.keys(ACCIDENTS))("what was paused or forgotten stays out when %s", (accident) => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  const forgotten = new ClaudeSession(repo).user("Plan the Quokka merger.").reply("Planned.").end();
  const note = remember(repo, "The Wombat lawyers want it signed by March");
  new ClaudeSession(repo).user(`Keep in mind: ${note.text}`).end();
  work(repo).end();
  repo.lorepin("recall", "quokka");
  cpSync(repo.at(DATA).path, box.at("backup").path, { recursive: true });
  for (const { id } of [forgotten, note]) repo.lorepin("forget", id);
  repo.lorepin("pause");
  new ClaudeSession(repo).user("Draft the dismissal letter.").reply("Drafted.").end();
  repo.commit("File the dismissal");
  repo.lorepin("resume");

  ACCIDENTS[accident](box, repo);
  expect(briefIn(repo)).toContain(GOAL);
  expect(recalled(repo, "quokka wombat dismissal")).toEqual([]);
  repo.lorepin("snapshot");
  for (const folder of [repo.at(DATA), box.home.at(".local")])
    expect(holding(folder, /quokka|wombat|dismissal/i)).toEqual([]);
});

test("a new clone takes over a pause that has not ended, and says so", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("pause");
  new ClaudeSession(repo).user("Draft the dismissal letter.").reply("Drafted.");
  remove(repo.at(DATA));
  expect(init(repo)).toMatch(/has been paused since .*`lorepin resume` ends that/);
  repo.lorepin("resume");
  work(repo).end();
  expect([recalled(repo, "dismissal"), recalled(repo, "cart total", "--kind", "message")]).toEqual([
    [],
    [GOAL],
  ]);
});

test("forgetting reaches another clone that was given the memory", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  const session = new ClaudeSession(repo).user("Plan the Quokka merger.").reply("Planned.").end();
  const other = cloneOf(box, repo, "other", ORIGIN);
  init(other, "--yes");
  expect(recalled(other, "quokka")).not.toEqual([]);
  other.lorepin("snapshot");
  repo.lorepin("forget", session.id);
  for (const folder of [other, box.home.at(".local")]) expect(holding(folder, /quokka/i)).toEqual([]);
});

test("a clone that took a pause over goes on when the pause is ended in the first", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  repo.lorepin("pause");
  const other = cloneOf(box, repo, "other", ORIGIN);
  init(other);
  repo.lorepin("resume");
  work(other).end();
  expect(briefIn(other)).toContain(GOAL);
});
