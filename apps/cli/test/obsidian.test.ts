import { CART, ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, shop } from "./helpers.ts";

function withVault(box: Sandbox) {
  const [repo, vault] = [shop(box), box.folder("home/My vault")];
  repo.lorepin("config", "set", "obsidian.vault", "~/My vault");
  return { repo, vault };
}

const pageOf = (vault: Folder, part: string) =>
  Object.keys(vault.snapshot()).find((file) => file.includes(part));

test("notes and session records become pages with front matter, whose links all lead somewhere", () => {
  using box = new Sandbox();
  const { repo, vault } = withVault(box);
  new ClaudeSession(repo).user("Round the total.").write("src/a.js", "1").end();
  const old = remember(repo, "Prices: floats/doubles?");
  const { id } = remember(
    repo,
    "Prices are cents",
    "--about",
    "src/cart.js#cartTotal",
    "-t",
    "money",
    "--replaces",
    old.id,
  );
  repo.lorepin("goodbye", "Tax is next");
  expect(repo.lorepin("sync")).toContain("wrote 4 pages");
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
  expect(repo.lorepin("sync", "--obsidian")).toContain("up to date");
  expect(vault.snapshot()).toEqual(pages);
});

test("a page that the user changed is never overwritten or removed; the others follow", () => {
  using box = new Sandbox();
  const { repo, vault } = withVault(box);
  const [mine, other] = ["Mine", "Other"].map((text) => remember(repo, text, "--about", "src/cart.js"));
  repo.lorepin("sync", "--obsidian");
  const page = pageOf(vault, mine.id);
  const changed = `${vault.read(page)}My thoughts.\n`;
  vault.write(page, changed);
  repo.write("src/cart.js", `${CART}export const more = 1;\n`);
  expect(repo.lorepin("sync", "--obsidian")).toContain(`You have changed ${vault.at(page).path}`);
  expect(vault.read(pageOf(vault, other.id))).toContain("state: changed");
  repo.lorepin("forget", other.id);
  expect(JSON.stringify(vault.snapshot())).not.toContain("Other");
  expect(repo.cli("forget", mine.id).stderr).toContain("left as it is");
  expect(vault.read(page)).toBe(changed);
});

test("a note's text stays text", () => {
  using box = new Sandbox();
  const { repo, vault } = withVault(box);
  const { id } = remember(
    repo,
    "Use `a[0]` ![x](http://a.test/x) <img src=x> [[Secret]] <% run() %> `$= run()`\n```dataviewjs\nrun()\n```",
  );
  repo.lorepin("sync", "--obsidian");
  const page = vault.read(pageOf(vault, id));
  expect(page).toContain("Use `a[0]` !\\[x](http://a.test/x) \\<img src=x> \\[\\[Secret]]");
  expect(page).not.toMatch(/<%|(?<!\\)`\$=|^```/m);
});

test("only the user names the vault, which must exist, and two projects of one name do not mix", () => {
  using box = new Sandbox();
  const repo = shop(box, {
    ".lorepin/config.json": JSON.stringify({ obsidian: { vault: box.folder("theirs").path } }),
  });
  remember(repo, "First");
  repo.lorepin("sync");
  expect(box.at("theirs").snapshot()).toEqual({});
  repo.lorepin("config", "set", "obsidian.vault", box.at("vault").path);
  expect(repo.cli("sync").stderr).toContain("There is no vault at");
  const [vault, namesake] = [box.folder("vault"), box.repo("other/shop")];
  namesake.lorepin("init", "--no-install", "--no-instructions");
  remember(namesake, "Second");
  for (const project of [repo, namesake]) project.lorepin("sync", "--obsidian");
  expect([pageOf(vault, "First"), pageOf(vault, "Second")].map((file) => file.split("/")[1])).toEqual([
    "shop",
    expect.stringMatching(/^shop \w{6}$/),
  ]);
});

test("forgetting adds no page, and does not wait for a vault that is away", () => {
  using box = new Sandbox();
  const { repo, vault } = withVault(box);
  const [first, second] = ["First", "The Quokka merger"].map((text) => remember(repo, text));
  repo.lorepin("sync", "--obsidian");
  remember(repo, "Never synced");
  repo.lorepin("forget", first.id);
  expect(JSON.stringify(vault.snapshot())).not.toMatch(/First|Never synced/);
  box.run("mv", [vault.path, "away"]);
  expect(repo.cli("forget", second.id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("The vault may still"),
  });
  expect(JSON.stringify(repo.snapshot())).not.toContain("Quokka");
});
