import { Conversation, data, failure, initProject, run, shop, text } from "@lorepin/feature-testkit";
import { CART, type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember } from "./helpers.ts";

async function withVault(box: Sandbox) {
  const [repo, vault] = [await shop(box), box.folder("home/My vault")];
  await data(repo, "config set", { key: "obsidian.vault", value: "~/My vault" });
  return { repo, vault };
}

const pageOf = (vault: Folder, part: string) =>
  Object.keys(vault.snapshot()).find((file) => file.includes(part));

test("notes and session records become pages with front matter, whose links all lead somewhere", async () => {
  using box = new Sandbox();
  const { repo, vault } = await withVault(box);
  await new Conversation(repo).user("Round the total.").write("src/a.js", "1").end();
  const old = await remember(repo, "Prices: floats/doubles?");
  const { id } = await remember(repo, "Prices are cents", {
    about: ["src/cart.js#cartTotal"],
    tags: ["money"],
    replaces: [old.id],
  });
  await data(repo, "goodbye", { message: "Tax is next" });
  expect(await text(repo, "sync")).toContain("wrote 4 pages");
  expect(vault.read(`Lorepin/shop/Notes/Prices are cents ${id}.md`)).toMatch(
    /^---\n.*kind: fact\nstate: current\n.*tags:\n {2}- money\n.*supersedes:.*---\n\nPrices are cents\n.*\[\[Lorepin\/shop\/Sessions\//s,
  );
  expect(vault.read(pageOf(vault, "Sessions"))).toMatch(
    /Tax is next.*Round the total.*\|Prices are cents\]\]/s,
  );
  const pages = vault.snapshot();
  for (const [, target] of Object.values(pages)
    .join()
    .matchAll(/\[\[([^|\]]+)/g))
    expect(pages).toHaveProperty([`${target}.md`]);
  expect(await text(repo, "sync", { obsidian: true })).toContain("up to date");
  expect(vault.snapshot()).toEqual(pages);
});

test("a page that the user changed is never overwritten or removed; the others follow", async () => {
  using box = new Sandbox();
  const { repo, vault } = await withVault(box);
  const mine = await remember(repo, "Mine", { about: ["src/cart.js"] });
  const other = await remember(repo, "Other", { about: ["src/cart.js"] });
  await data(repo, "sync", { obsidian: true });
  const page = pageOf(vault, mine.id);
  const changed = `${vault.read(page)}My thoughts.\n`;
  vault.write(page, changed);
  repo.write("src/cart.js", `${CART}export const more = 1;\n`);
  expect(await text(repo, "sync", { obsidian: true })).toContain(`You have changed ${vault.at(page).path}`);
  expect(vault.read(pageOf(vault, other.id))).toContain("state: changed");
  await data(repo, "forget", { id: other.id });
  expect(JSON.stringify(vault.snapshot())).not.toContain("Other");
  expect((await run(repo, "forget", { id: mine.id })).warnings.join()).toContain("left as it is");
  expect(vault.read(page)).toBe(changed);
});

test("a note's text stays text", async () => {
  using box = new Sandbox();
  const { repo, vault } = await withVault(box);
  const { id } = await remember(
    repo,
    "Use `a[0]` ![x](http://a.test/x) <img src=x> [[Secret]] <% run() %> `$= run()`\n```dataviewjs\nrun()\n```",
  );
  await data(repo, "sync", { obsidian: true });
  const page = vault.read(pageOf(vault, id));
  expect(page).toContain("Use `a[0]` !\\[x](http://a.test/x) \\<img src=x> \\[\\[Secret]]");
  expect(page).not.toMatch(/<%|(?<!\\)`\$=|^```/m);
});

test("only the user names the vault, which must exist, and two projects of one name do not mix", async () => {
  using box = new Sandbox();
  const repo = await shop(box, {
    ".lorepin/config.json": JSON.stringify({ obsidian: { vault: box.folder("theirs").path } }),
  });
  await remember(repo, "First");
  await data(repo, "sync");
  expect(box.at("theirs").snapshot()).toEqual({});
  await data(repo, "config set", { key: "obsidian.vault", value: box.at("vault").path });
  expect((await failure(repo, "sync")).text).toContain("There is no vault at");
  const [vault, namesake] = [box.folder("vault"), box.repo("other/shop")];
  await initProject(namesake);
  await remember(namesake, "Second");
  for (const project of [repo, namesake]) await data(project, "sync", { obsidian: true });
  expect([pageOf(vault, "First"), pageOf(vault, "Second")].map((file) => file.split("/")[1])).toEqual([
    "shop",
    expect.stringMatching(/^shop \w{6}$/),
  ]);
});

test("forgetting adds no page, and does not wait for a vault that is away", async () => {
  using box = new Sandbox();
  const { repo, vault } = await withVault(box);
  const [first, second] = [await remember(repo, "First"), await remember(repo, "The Quokka merger")];
  await data(repo, "sync", { obsidian: true });
  await remember(repo, "Never synced");
  await data(repo, "forget", { id: first.id });
  expect(JSON.stringify(vault.snapshot())).not.toMatch(/First|Never synced/);
  box.run("mv", [vault.path, "away"]);
  const { failed, warnings } = await run(repo, "forget", { id: second.id });
  expect([failed, warnings.join()]).toEqual([true, expect.stringContaining("The vault may still")]);
  expect(JSON.stringify(repo.snapshot())).not.toContain("Quokka");
});
