// Syncing in the background: from the hooks, from the daemon and after `forget`.
import { once } from "node:events";
import { createServer } from "node:net";
import { network, refsOf } from "@lorepin/feature-testkit";
import { ClaudeSession, type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { eventually, startDaemon } from "./automation-helpers.ts";
import { briefIn, json, work } from "./helpers.ts";

const automatic = (machine: Folder) => machine.lorepin("config", "set", "remote.auto", "true");

/** Waits until a sync that `start` sets off has ended. */
async function synced(machine: Folder, start: () => unknown) {
  const before = json(machine, "remote").syncedAt;
  await start();
  await eventually(() => json(machine, "remote").syncedAt).not.toBe(before);
}

test("a conversation's end sends, a start fetches, and `forget` reaches the remote, once the user has turned that on", async () => {
  using box = new Sandbox();
  const { desk, remote, machine, readable } = await network(box);
  const session = work(desk);
  expect([desk.lorepin("remote", "sync", "--background"), refsOf(remote)]).toEqual(["No sync is due.", []]);
  const laptop = await machine("laptop");
  for (const it of [desk, laptop]) automatic(it);
  await synced(desk, () => session.end());
  await synced(laptop, () => new ClaudeSession(laptop).start());
  expect(laptop.lorepin("brief")).toContain(GOAL);
  expect(laptop.lorepin("doctor")).toMatch(
    /ok +remote +\S+memory\.git, automatically\. Last synced just now/,
  );
  await synced(laptop, () => expect(laptop.lorepin("forget", session.id)).toContain("A sync has started"));
  expect(await readable()).not.toContain(GOAL);
});

test("a conversation's end sends although its worktree is removed at once", async () => {
  using box = new Sandbox();
  const { desk, readable } = await network(box);
  desk.git("worktree", "add", "../side");
  const session = work(box.at("side"));
  automatic(desk);
  await synced(desk, () => {
    session.end();
    desk.git("worktree", "remove", "--force", "../side");
  });
  expect(await readable()).toContain(GOAL);
});

test("the daemon fetches", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  const laptop = await machine("laptop");
  laptop.lorepin("todo", "add", "Round the tax");
  laptop.lorepin("remote", "sync");
  const daemon = await startDaemon(box);
  await synced(desk, () => automatic(desk));
  daemon.child.kill();
  await daemon.ended;
  expect(desk.lorepin("todo")).toContain("Round the tax");
});

test("no hook waits for a remote that does not answer, and `status` then says why the sync failed", async () => {
  using box = new Sandbox();
  const { desk } = await network(box);
  work(desk).end();
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  desk.lorepin("config", "set", "remote.url", `git://127.0.0.1:${server.address().port}/memory.git`);
  automatic(desk);
  // The hook blocks this thread, so the server cannot have answered before the hook has ended.
  expect(briefIn(desk)).toContain(GOAL);
  const [socket] = await once(server, "connection");
  expect(json(desk, "remote").failure).toBeNull();
  socket.destroy();
  await eventually(() => desk.lorepin("status")).toMatch(/Remote +Not synced yet\. A sync failed just now/);
});
