import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { requireLocation, Store } from "@lorepin/core-store";
import { Conversation, callTool, data, failure, initProject, run, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled, remember } from "./helpers.ts";

const storeFile = (repo: Folder) => requireLocation(repo.path).storeFile;

async function projectThatSaid(box: Sandbox, name: string, words: string) {
  const repo = await initProject(box.repo(name));
  new Conversation(repo).user(words);
  return repo;
}

test("all projects are searched only when asked, from anywhere, and a hit opens in its project", async () => {
  using box = new Sandbox();
  const shop = await projectThatSaid(box, "shop", "Sign the webhook.");
  const bank = await projectThatSaid(box, "bank", "Retry a failed webhook.");
  const input = { query: "webhook retry", allProjects: true };
  const hits = await data(shop, "recall", input);
  expect(hits.map(({ project }) => project.root)).toEqual([bank.path, shop.path]);
  expect(await text(bank, "conversations show", { id: hits[0].id })).toContain("Retry a failed webhook.");
  expect(await text(box.folder("elsewhere"), "recall", input)).toContain(`in bank (${bank.path})`);
  expect(await recalled(shop, { query: input.query })).toEqual(["Sign the webhook."]);
  expect((await callTool(shop, "recall", input)).text).not.toContain("Retry");
  expect((await callTool(shop, "recall", { query: "webhook" })).text).toContain("its id as conversation");
  expect((await failure(shop, "recall", { around: "m1", allProjects: true })).code).toBe("USAGE");
});

test("an agent that searches all projects is held to each project's exclusions", async () => {
  using box = new Sandbox();
  const shop = await initProject(box.repo("shop"));
  const bank = await initProject(box.repo("bank"));
  bank.write("vault.js", "export const door = 1;\n");
  bank.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(./vault.js)"] } }));
  await remember(bank, "The door opens at nine", { about: ["vault.js"] });
  const input = { query: "door", allProjects: true };
  expect(await data(shop, "recall", input)).toHaveLength(1);
  const [agent, outside] = [{ client: "claude-code" }, box.folder("elsewhere")];
  expect(await data(outside, "recall", input)).toHaveLength(1);
  for (const folder of [shop, outside]) expect(await data(folder, "recall", input, agent)).toEqual([]);

  // The rules of the agent's own folder may name another project's files.
  bank.write(".claude/settings.json", "{}");
  for (const folder of [shop, outside]) {
    expect(await data(folder, "recall", input, agent)).toHaveLength(1);
    const deny = [`Read(/${bank.path}/vault.js)`];
    folder.write(".claude/settings.json", JSON.stringify({ permissions: { deny } }));
    expect(await data(folder, "recall", input, agent)).toEqual([]);
  }
});

// Windows allows no control character in a folder's name.
test.skipIf(process.platform === "win32")(
  "a warning holds no terminal escape from a skipped project",
  async () => {
    using box = new Sandbox();
    const [shop, bank] = [await initProject(box.repo("shop")), await initProject(box.repo("bank\u001b[2J"))];
    writeFileSync(storeFile(bank), "not a database ".repeat(100));
    const { warnings } = await run(shop, "recall", { query: "door", allProjects: true });
    expect(warnings).toEqual([expect.stringMatching(/^Skipped [\P{Cc}\n]*$/u)]);
  },
);

test("a missing, paused, damaged, newer or older project is reported and left as it is", async () => {
  using box = new Sandbox();
  const create = (name: string) => projectThatSaid(box, name, `A webhook in ${name}.`);
  const [shop, gone, paused] = [await create("shop"), await create("gone"), await create("paused")];
  const [damaged, newer, older] = [await create("damaged"), await create("newer"), await create("older")];
  rmSync(gone.path, { recursive: true });
  await data(paused, "pause");
  writeFileSync(storeFile(damaged), "not a database ".repeat(100));
  for (const [repo, change] of [[newer, 1] as const, [older, -1] as const]) {
    using store = Store.open(storeFile(repo));
    store.run("UPDATE migrations SET version = version + ? WHERE owner = 'session-memory'", change);
  }
  const stores = () => [paused, damaged, newer, older].map((it) => readFileSync(storeFile(it), "base64"));
  const before = stores();
  const ran = await run(shop, "recall", { query: "webhook", allProjects: true });
  expect(ran).toMatchObject({ failed: false, data: [{ text: "A webhook in shop." }] });
  expect(ran.warnings).toEqual(
    [
      /damaged\. .*damaged/,
      /gone\. .*missing/,
      /newer\. .*newer/,
      /older\. .*older/,
      /paused\. .*paused/,
    ].map((it) => expect.stringMatching(it)),
  );
  expect(stores()).toEqual(before);
});
