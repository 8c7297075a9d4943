import { existsSync, rmSync } from "node:fs";
import { Conversation, data, failure, text } from "@lorepin/feature-testkit";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { INSTALLED } from "./helpers.ts";

test("init imports both clients' transcripts, touches no file of the user's, and can be run again", async () => {
  using box = new Sandbox().bare();
  const repo = box.repo("shop", { "AGENTS.md": "Be brief.\r\n", "src/a.js": "" });
  new Conversation(repo.at("src"), { daysAgo: 2 }).user(GOAL).write("cart.js", "1");
  for (const [id, cwd] of [
    ["ours", repo.path],
    ["theirs", box.repo("other").path],
  ]) {
    const records = [
      { type: "session_meta", payload: { id, cwd, git: { branch: "main" } } },
      {
        type: "event_msg",
        timestamp: new Date(),
        payload: { type: "user_message", message: `Is this ${id}?` },
      },
    ];
    box.home.write(
      `.codex/sessions/2026/01/02/rollout-${id}.jsonl`,
      records.map((it) => JSON.stringify(it)).join("\n"),
    );
  }
  const [home, status] = [box.home.snapshot(), repo.git("status", "--porcelain", "--ignored")];

  const output = await text(repo.at("src"), "init", { instructions: false }, INSTALLED);
  expect(output).toContain(`Lorepin is set up in ${repo.path}, with 2 conversations on record.`);
  expect(output).toContain("Run `lorepin install claude-code` to connect it.");
  expect(await text(repo, "brief")).toMatch(/Round the cart.*src\/cart\.js.*Codex.*Is this ours/s);
  expect(await data(repo, "init", { instructions: false }, INSTALLED)).toMatchObject({
    wasInitialized: true,
    sessions: 2,
    connections: [
      { client: "claude-code", status: "declined" },
      { client: "codex", status: "declined" },
    ],
  });
  rmSync(box.home.at(".local/share/lorepin").path, { recursive: true });
  expect([box.home.snapshot(), repo.git("status", "--porcelain", "--ignored")]).toEqual([home, status]);
});

test("in a folder without git, init makes a repository and commits only when asked", async () => {
  using box = new Sandbox();
  const [plain, asked] = [box.folder("plain"), box.folder("asked")];
  for (const folder of [plain, asked]) folder.write("a.txt", "");
  expect(await text(plain, "init", {}, { yes: true })).toContain("nothing is committed");
  expect([plain.git("rev-list", "--all"), plain.git("status", "--porcelain")]).toEqual([
    "",
    "?? AGENTS.md\n?? a.txt",
  ]);
  for (const file of [".env", ".env.production", ".env.example", "id_rsa", "node_modules/a.js"])
    asked.write(file, "");
  await data(asked, "init", { commit: true });
  expect(asked.git("ls-tree", "--name-only", "HEAD")).toBe(".env.example\nAGENTS.md\na.txt");
  asked.write("b.txt", "");
  await data(asked, "init", { commit: true });
  expect(asked.git("status", "--porcelain")).toBe(
    "?? .env\n?? .env.production\n?? b.txt\n?? id_rsa\n?? node_modules/",
  );
});

test("init makes no repository in the home folder or above it, and does not take dotfiles for the project", async () => {
  using box = new Sandbox();
  for (const folder of [box.home, box]) {
    expect(await failure(folder, "init", {}, { yes: true })).toMatchObject({
      code: "REFUSED",
      text: expect.stringContaining("home folder"),
    });
    expect(existsSync(folder.at(".git").path)).toBe(false);
  }
  box.home.git("init");
  const folder = box.folder("home/code/new");
  expect(await data(folder, "init")).toMatchObject({ root: folder.path, createdRepository: true });
});

test("handoff --transcript and brief --preview need no init and write nothing", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { file } = new Conversation(repo).user(GOAL).write("cart.js", "1");
  const before = box.snapshot();
  expect(await text(box.home, "handoff", { transcript: file.slice(box.home.path.length + 1) })).toContain(
    `Goal: “${GOAL}”`,
  );
  expect(await text(repo, "brief", { preview: true })).toMatch(/Round the cart.*cart\.js \(uncommitted\)/s);
  expect(box.snapshot()).toEqual(before);
});
