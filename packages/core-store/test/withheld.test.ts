// Pauses and forgetting hold whatever happens to the store, since the transcripts can always be read again.
import { cpSync, rmSync } from "node:fs";
import { briefIn, Conversation, data, shop, work } from "@lorepin/feature-testkit";
import { cloneOf, type Folder, GOAL, holding, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { init } from "./helpers.ts";

const ORIGIN = "https://example.com/acme/shop.git";
const DATA = ".git/lorepin";
const remove = ({ path }: Folder) => rmSync(path, { recursive: true });
const recalled = async (folder: Folder, query: string, more = {}) =>
  (await data(folder, "recall", { query, ...more })).map(({ text }) => text);

const ACCIDENTS: Record<string, (box: Sandbox, repo: Folder) => unknown> = {
  async "the store is deleted"(_box, repo) {
    remove(repo.at(DATA));
    await init(repo);
  },
  async "the repository is cloned anew"(box, repo) {
    box.git("clone", repo.path, "remote");
    remove(repo);
    await init(cloneOf(box, box.at("remote"), "shop", ORIGIN), { yes: true });
  },
  async "the snapshots are erased and the store is deleted"(box, repo) {
    await data(box, "snapshot erase", { id: (await data(box, "snapshot list"))[0].id }, { yes: true });
    remove(repo.at(DATA));
    await init(repo);
  },
  "an older store comes back from a backup"(box, repo) {
    remove(repo.at(DATA));
    cpSync(box.at("backup").path, repo.at(DATA).path, { recursive: true });
  },
  async "doctor replaces a damaged store"(_box, repo) {
    repo.write(`${DATA}/store.db`, "Not a database");
    await data(repo, "doctor", {}, { yes: true });
  },
};

test.each(Object.keys(ACCIDENTS))("what was paused or forgotten stays out when %s", async (accident) => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  const forgotten = await new Conversation(repo).user("Plan the Quokka merger.").reply("Planned.").end();
  const note = await data(repo, "remember", { text: "The Wombat lawyers want it signed by March" });
  await new Conversation(repo).user(`Keep in mind: ${note.text}`).end();
  await (await work(repo)).end();
  await data(repo, "recall", { query: "quokka" });
  cpSync(repo.at(DATA).path, box.at("backup").path, { recursive: true });
  for (const { id } of [forgotten, note]) await data(repo, "forget", { id });
  await data(repo, "pause");
  await new Conversation(repo).user("Draft the dismissal letter.").reply("Drafted.").end();
  repo.commit("File the dismissal");
  await data(repo, "resume");

  await ACCIDENTS[accident](box, repo);
  expect(await briefIn(repo)).toContain(GOAL);
  expect(await recalled(repo, "quokka wombat dismissal")).toEqual([]);
  await data(repo, "snapshot save");
  for (const folder of [repo.at(DATA), box.home.at(".local")])
    expect(holding(folder, /quokka|wombat|dismissal/i)).toEqual([]);
});

test("a new clone takes over a pause that has not ended, and says so", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await data(repo, "pause");
  new Conversation(repo).user("Draft the dismissal letter.").reply("Drafted.");
  remove(repo.at(DATA));
  expect(await init(repo)).toMatch(/has been paused since .*`lorepin resume` ends that/);
  await data(repo, "resume");
  await (await work(repo)).end();
  expect([
    await recalled(repo, "dismissal"),
    await recalled(repo, "cart total", { kind: "message" }),
  ]).toEqual([[], [GOAL]]);
});

test("forgetting reaches another clone that was given the memory", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  const session = await new Conversation(repo).user("Plan the Quokka merger.").reply("Planned.").end();
  const other = cloneOf(box, repo, "other", ORIGIN);
  await init(other, { yes: true });
  expect(await recalled(other, "quokka")).not.toEqual([]);
  await data(other, "snapshot save");
  await data(repo, "forget", { id: session.id });
  for (const folder of [other, box.home.at(".local")]) expect(holding(folder, /quokka/i)).toEqual([]);
});

test("a clone that took a pause over goes on when the pause is ended in the first", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("remote", "add", "origin", ORIGIN);
  await data(repo, "pause");
  const other = cloneOf(box, repo, "other", ORIGIN);
  await init(other);
  await data(repo, "resume");
  await (await work(other)).end();
  expect(await briefIn(other)).toContain(GOAL);
});
