// Files that the user excludes from any client, and files with credentials, do not reach a dispatched agent.
import { rmSync, symlinkSync } from "node:fs";
import { data, failure, text } from "@lorepin/feature-testkit";
import { SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { bash, perform, read, runTasks, tool, workshop, write } from "./helpers.ts";

const PRIVATE = "zebracorn";
const TOKEN = SECRETS["an npm token"].text;
const CLOSED = {
  "denied/a.md": `# Customers ${PRIVATE} 1\n`,
  "asked.md": `# Customers ${PRIVATE} 2\n`,
  "cursor/a.js": `export const customers = "${PRIVATE} 3";\n`,
  "gemini.md": `# Customers ${PRIVATE} 4\n`,
  ".mcp.json": JSON.stringify({ customers: PRIVATE, token: TOKEN }),
  ".env.example": `CUSTOMERS=${PRIVATE}\nNPM_TOKEN=${TOKEN}\n`,
};
const FILES = {
  ...CLOSED,
  ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Read(./denied/**)"] } }),
  ".cursorignore": "cursor/\n",
  ".geminiignore": "gemini.md\n",
  "open.md": "# Customers in the open\n",
  "test/app.env": "DB_PASSWORD=swordfish\n",
};

async function closedShop(options) {
  const shop = await workshop({ files: FILES, ...options });
  shop.box.home.write(
    ".claude/settings.json",
    JSON.stringify({ permissions: { ask: ["Read(asked.md)"], deny: ["Read(~/.local/**)"] } }),
  );
  symlinkSync("denied/a.md", shop.repo.at("link.md").path);
  shop.repo.commit("Link");
  return shop;
}

test.each(["reader", "default"])("the file tools and search of agent %s give none of them", async (agent) => {
  const closed = [...Object.keys(CLOSED), "link.md"];
  const calls = [...closed.map(read), tool("list_files", { path: "denied" }), write("denied/new.md")];
  await using shop = await closedShop({
    agents: { reader: {} },
    script: [{ parts: [...calls, tool("list_files", {}), tool("search", { query: "customers" })] }, "Done."],
  });
  await perform(shop.repo, { agent });
  const [names, found] = shop.results().slice(calls.length);
  expect(shop.results().map((it) => it.startsWith("ERROR"))).toEqual([
    ...calls.map(() => true),
    false,
    false,
  ]);
  expect(shop.results()[0]).toContain("Read(./denied/**)");
  expect(names).not.toMatch(/^(?:denied|asked|cursor|gemini)/m);
  expect(found).toContain("open.md");
  expect(JSON.stringify(shop.model.requests)).not.toContain(PRIVATE);
});

test.each(["reader", "default"])("refs gives agent %s no use in one of them", async (agent) => {
  const use = (note) => `import { total } from "../total.js";\nexport const sum = total("${note}");\n`;
  await using shop = await closedShop({
    files: {
      ...FILES,
      "total.js": "export function total() {}\n",
      "open/use.js": use("in the open"),
      "denied/use.js": use(PRIVATE),
      "cursor/use.js": use(PRIVATE),
    },
    agents: { reader: {} },
    script: [tool("refs", { name: "total" }), "Done."],
  });
  await perform(shop.repo, { agent });
  expect(shop.results()[0]).toMatch(/open\/use\.js.*total\("in the open"\)/s);
  expect(shop.results()[0]).not.toMatch(new RegExp(`${PRIVATE}|(?:denied|cursor)/use`));
});

test("neither a command nor a check finds them, on disk or in git, and apply leaves them alone", async () => {
  const look =
    "grep -r . .; git log --all --patch; git cat-file --batch-all-objects --batch | tr -d '\\0' | grep -a zebra";
  await using shop = await closedShop({
    script: [
      bash(
        `{ ${look}; } | grep -i 'zebra\\|fatal\\|in the open'; git --no-replace-objects show HEAD:gemini.md`,
      ),
      bash("git show HEAD:denied/a.md HEAD~1:README.md; git status --short; cat test/app.env"),
      bash("echo open.md > .cursorignore"),
      "Done.",
    ],
  });
  const { repo } = shop;
  repo.commit("Old", {
    "notes.md": `${PRIVATE} 5`,
    ".env": `A=${PRIVATE}`,
    "auth.json": `${CLOSED[".mcp.json"]}\n`,
  });
  rmSync(repo.at(".env").path);
  repo.commit("Cleaned", { "notes.md": `${PRIVATE} 6`, "auth.json": "{}" });
  repo.git("mv", "notes.md", "denied/notes.md");
  repo.commit("Moved");
  repo.write("open.md", `${PRIVATE} 7`);
  repo.git("stash");
  const { id, run, notices } = await perform(repo, {
    check: `! { ${look}; } | grep -a zebra && test -f open.md`,
  });
  expect(JSON.stringify(shop.results())).not.toContain(PRIVATE);
  expect(shop.results()[0]).toMatch(
    /^.\/open.md:# Customers in the open\n\+# Customers in the open\nfatal: .*\n\[exit 128\]$/,
  );
  expect(shop.results()[1]).toMatch(/^\[Lorepin withholds .*\n# Shop\nDB_PASSWORD=swordfish\n\[exit 0\]$/);
  expect(run.check).toMatchObject({ passed: true });
  expect(notices).toContain("do not get 7 files");
  await data(repo, "dispatch apply", { id });
  expect(repo.git("status", "--short")).toBe(" M .cursorignore");
});

test("the rules of the task's branch count too, and rules that cannot be read stop the run", async () => {
  await using shop = await workshop({ files: { "a.md": PRIVATE }, script: [bash("cat a.md"), "Done."] });
  const { repo, model } = shop;
  repo.git("switch", "--create", "strict");
  repo.commit("Exclude", { ".cursorignore": "a.md\n" });
  const { id } = await perform(repo, {}, { dryRun: true });
  repo.git("switch", "main");
  repo.write(".claude/settings.local.json", '{"permissions": {"deny": [');
  expect((await failure(repo, "dispatch run", { id })).text).toContain("settings.local.json");
  expect(model.requests).toEqual([]);
  repo.write(".claude/settings.local.json", "{}");
  await runTasks(repo, { id });
  expect(shop.results()).toEqual([expect.stringContaining("No such file")]);
});

test("an agent that asks about an earlier run, or attaches a file, gets nothing that is excluded now", async () => {
  await using shop = await workshop({
    files: { "a.md": `${PRIVATE}\n` },
    script: [read("./a.md"), write("a.md", `${PRIVATE}s\n`), write("b.md", "plain\n"), "Done."],
  });
  const { id } = await perform(shop.repo);
  shop.repo.write(".geminiignore", "a.md\n");
  const asAgent = { client: "gemini" };
  for (const [name, input] of [
    ["dispatch diff", { id }],
    ["dispatch show", { id, transcript: true }],
  ]) {
    expect(await text(shop.repo, name, input)).toContain(PRIVATE);
    expect((await text(shop.repo, name, input, asAgent)).match(/zebracorn|plain/g)).toEqual(["plain"]);
  }
  const attached = { title: "Read it", bodyFile: "a.md" };
  expect((await failure(shop.repo, "dispatch create", attached, asAgent)).text).toContain(".geminiignore");
});
