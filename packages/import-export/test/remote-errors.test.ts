// A remote, or a key, that cannot be used.
import { once } from "node:events";
import { chmodSync, existsSync, renameSync } from "node:fs";
import { createServer } from "node:net";
import {
  data,
  failure,
  memoryOf,
  network,
  openLorepin,
  refsOf,
  run,
  sync,
  text,
  todosOf,
} from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { generateX25519Identity } from "age-encryption";
import { expect, test } from "vitest";

/** The desk has sent three todos, one by one. The laptop has the first two, and one of its own to send. */
async function underWay(box: Sandbox) {
  const all = await network(box);
  const { desk, remote } = all;
  const laptop = await all.machine("laptop");
  const add = async (name: string) => {
    await text(desk, "todo add", { text: name });
    await sync(desk);
  };
  await add("First");
  const [ref] = refsOf(remote);
  await add("Second");
  await sync(laptop);
  await add("Third");
  await text(laptop, "todo add", { text: "Of the laptop" });
  return { ...all, laptop, ref };
}

/** The error of a sync, which must leave both sides as they were. */
async function refused(machine: Folder, remote: Folder) {
  const state = async () => [await memoryOf(machine), existsSync(remote.path) && remote.snapshot()];
  const before = await state();
  const error = await failure(machine, "remote sync");
  expect(await state()).toEqual(before);
  return error;
}

test("a wrong key, a missing one and half of one are each named, and no second key is made", async () => {
  using box = new Sandbox();
  const { laptop, remote, key } = await underWay(box);
  const cases = [
    [await generateX25519Identity(), "another key than this machine's"],
    ["", "a key that this machine does not have"],
    [key.slice(0, -3), "LOREPIN_REMOTE_KEY does not hold one whole key"],
  ];
  for (const [given, message] of cases) {
    const error = await refused(laptop.with({ LOREPIN_REMOTE_KEY: given }), remote);
    expect(error).toEqual({ code: "WRONG_KEY", text: expect.stringContaining(message) });
    expect(error.text).not.toContain(key.slice(20, 40));
  }
  const saved = laptop.with({ LOREPIN_REMOTE_KEY: "" });
  expect(existsSync(box.at("laptop/.local/share/lorepin/remote.key").path)).toBe(false);
  expect((await failure(saved, "remote key")).code).toBe("WRONG_KEY");
  const own = cases[0][0];
  await text(saved, "remote key", { key: own });
  const pasted = await run(
    saved,
    "remote key",
    { key: "-" },
    { stdin: `\ufeff# created today\r\n "${key}"\r\n` },
  );
  expect([pasted.warnings, box.read(pasted.data.formerKeyFile.slice(box.path.length))]).toEqual([
    [],
    `${own}\n`,
  ]);
  await sync(saved);
  expect(await todosOf(saved)).toHaveLength(4);
  expect((await failure(saved, "remote key", {}, { client: "claude-code" })).text).toContain(
    "not printed for an agent",
  );
});

function commitWith(remote: Folder, parent: string, blob: string) {
  const tree = remote
    .run("git", ["mktree"], { input: blob && `100644 blob ${blob}\tsegment.age\n` })
    .stdout.trim();
  return remote.git("commit-tree", tree, "-p", parent, "-m", "Changed");
}

function cutShort(remote: Folder, ref: string) {
  const command = `git cat-file blob ${ref}:segment.age | head -c 300 | git hash-object -w --stdin`;
  return remote.run("sh", ["-c", command]).stdout.trim();
}

const HARM: Record<string, (remote: Folder, ref: string) => string[]> = {
  "a segment is cut short": (remote, ref) => [ref, commitWith(remote, `${ref}~`, cutShort(remote, ref))],
  "a commit has no segment": (remote, ref) => [ref, commitWith(remote, ref, "")],
  "an old segment is added again": (remote, ref) => [
    ref,
    commitWith(remote, ref, remote.git("rev-parse", `${ref}~2:segment.age`)),
  ],
  "a segment is left out": (remote, ref) => [
    ref,
    commitWith(remote, `${ref}~2`, remote.git("rev-parse", `${ref}:segment.age`)),
  ],
  "a ref is put back": (_remote, ref) => [ref, `${ref}~2`],
  "a ref is deleted": (_remote, ref) => ["-d", ref],
};

test.each(Object.keys(HARM))("if %s, nothing changes, and a repair loses nothing", async (harm) => {
  using box = new Sandbox();
  const { desk, laptop, remote, ref, machine } = await underWay(box);
  remote.git("update-ref", ...HARM[harm](remote, ref));
  const error = { code: "REMOTE_DAMAGED", text: expect.stringMatching(/is damaged|was rewritten.*--repair/) };
  for (const it of [laptop, desk]) expect(await refused(it, remote)).toEqual(error);
  expect((await data(laptop, "doctor")).find(({ check }) => check === "remote")).toMatchObject({
    status: "warn",
    hint: expect.stringContaining("--repair"),
  });

  for (const it of [laptop, desk]) await sync(it, { repair: true });
  const fresh = await machine("fresh");
  for (const it of [laptop, fresh, desk]) {
    await sync(it);
    expect(await todosOf(it)).toEqual(["First", "Of the laptop", "Second", "Third"]);
  }
});

test("a repair keeps what can be read of a machine that is gone", async () => {
  using box = new Sandbox();
  const { remote, ref, machine } = await underWay(box);
  const damaged = commitWith(remote, `${ref}~2`, cutShort(remote, `${ref}~`));
  remote.git("update-ref", ref, commitWith(remote, damaged, remote.git("rev-parse", `${ref}:segment.age`)));
  const fresh = await machine("fresh");
  expect((await run(fresh, "remote sync", { repair: true })).warnings).toEqual([
    expect.stringContaining("segment 2 of"),
  ]);
  expect([await todosOf(fresh), refsOf(remote).length]).toEqual([["First", "Third"], 1]);
});

test("a remote that is away, or refuses the push, is reported until it works again", async () => {
  using box = new Sandbox();
  const { desk, laptop, remote } = await underWay(box);
  renameSync(remote.path, `${remote.path}.away`);
  expect(await refused(laptop, remote)).toEqual({
    code: "UNREACHABLE",
    text: expect.stringContaining(remote.path),
  });
  renameSync(`${remote.path}.away`, remote.path);
  const hook = remote.write("hooks/pre-receive", "#!/bin/sh\necho Over quota; exit 1\n");
  chmodSync(hook, 0o755);
  expect((await failure(laptop, "remote sync")).text).toContain("Over quota");
  expect((await text(laptop, "status")).replace(/\s+/g, " ")).toMatch(
    /Remote Last synced .* A sync failed .*Over quota/,
  );
  remote.write("hooks/pre-receive", "#!/bin/sh\n");
  for (const it of [laptop, desk]) await sync(it);
  expect([await todosOf(desk), (await data(laptop, "status")).remote.failure]).toEqual([
    await todosOf(laptop),
    null,
  ]);

  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/memory.git`;
  await once(server.close(), "close");
  expect((await run(laptop, "remote add", { url })).warnings).toEqual([
    expect.stringContaining("could not be used"),
  ]);
  expect((await refused(laptop, remote)).code).toBe("UNREACHABLE");
});

test("memory from a newer Lorepin is refused by name", async () => {
  using box = new Sandbox();
  const { desk, laptop, remote } = await underWay(box);
  const { features } = await openLorepin({ cwd: desk.path, env: desk.env });
  const later = {
    name: "later",
    operations: {},
    schemas: [{ owner: "later", migrations: ["CREATE TABLE later (id)"] }],
  };
  await text(desk, "todo add", { text: "Fourth" });
  await text(desk, "remote sync", {}, { features: [...features, later] });
  expect(await refused(laptop, remote)).toEqual({
    code: "STORE_TOO_NEW",
    text: expect.stringContaining("Upgrade"),
  });
});

test("an address that holds a password, or is none, is refused, and a repository cannot name a remote", async () => {
  using box = new Sandbox();
  const config = JSON.stringify({ remote: { url: box.at("other.git").path, auto: true } });
  const { desk, remote } = await network(box, { ".lorepin/config.json": config });
  for (const url of ["https://dev:hunter2@example.com/memory.git", "origin", "--upload-pack=touch x:y"])
    expect((await failure(desk, "remote add", { url })).text).not.toContain("hunter2");
  expect(await data(desk, "remote show")).toMatchObject({ url: remote.path, isAutomatic: false });
  expect((await data(desk, "remote add", { url: "../memory.git" })).url).toBe(remote.path);
});

test("the user's git settings and hooks do not reach the sync", async () => {
  using box = new Sandbox();
  const { desk, machine } = await network(box);
  for (const name of ["pre-push", "reference-transaction"])
    chmodSync(
      box.write(
        `hooks/${name}`,
        '#!/bin/sh\ncase "$(git rev-parse --absolute-git-dir)" in *remote.git) exit 1;; esac\n',
      ),
      0o755,
    );
  const laptop = await machine("laptop");
  const settings = {
    "core.hooksPath": box.at("hooks").path,
    "push.gpgSign": "true",
    "commit.gpgSign": "true",
    "push.followTags": "true",
    "transfer.fsckObjects": "true",
    "safe.bareRepository": "explicit",
    "init.defaultObjectFormat": "sha256",
  };
  for (const setting of Object.entries(settings)) box.git("config", "--global", ...setting);
  await text(desk, "todo add", { text: "Round the tax" });
  for (const it of [desk, laptop]) await sync(it);
  expect(await todosOf(laptop)).toEqual(["Round the tax"]);
});
