// The server keeps what it has worked out between calls, and must still see every change that was made before one.
import { rmSync } from "node:fs";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { answer, connect } from "./mcp-helpers.ts";

const IMPORT = 'import { total } from "../src/cart.js";\n';

test("a running server sees changes to files, branches, rules and the index", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "src/cart.js": "export const total = 1;\n", "app/a.js": IMPORT });
  await using server = await connect(repo);
  const importers = async () => {
    const { content } = await server.call("read", { file: "src/cart.js", related: true });
    return content[0].text.match(/^Imported by: (.*)/)?.[1];
  };
  expect(await importers()).toBe("app/a.js");
  repo.write("app/a.js", `${IMPORT}\nconsole.log(total);\n`);
  expect(await server.call("refs", { name: "total" })).toEqual(answer("console.log(total)"));
  repo.write("app/a.js", "");
  expect(await importers()).toBeUndefined();
  repo.git("switch", "--create", "other");
  repo.commit("Use it elsewhere", { "web/b.js": IMPORT });
  expect(await importers()).toBe("web/b.js");
  repo.git("switch", "main");
  expect(await importers()).toBe("app/a.js");

  // These rules are in a folder that git ignores, and that is therefore not watched.
  repo.write(".gitignore", ".claude/\n");
  repo.write("app/.claude/settings.json", "{}");
  expect(await importers()).toBe("app/a.js");
  repo.write("app/.claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(a.js)"] } }));
  expect(await importers()).toBeUndefined();
  rmSync(repo.at("app/.claude/settings.json").path);

  repo.write("app/new.js", IMPORT);
  expect(await importers()).toBe("app/a.js, app/new.js");
  // Another process, which ignores other files, takes one out of the index.
  box.write("other/git/ignore", "new.js\n");
  expect(repo.with({ XDG_CONFIG_HOME: box.at("other").path }).lorepin("index")).toContain("1 removed");
  expect(await importers()).toBe("app/a.js, app/new.js");
  rmSync(repo.at(".git/lorepin").path, { recursive: true });
  expect(await importers()).toBe("app/a.js, app/new.js");

  repo.git("rm", "--cached", "src/cart.js");
  repo.write(".git/info/exclude", "cart.js\n");
  expect((await server.call("read", { file: "src/cart.js" })).content[0].text).toContain("is ignored by git");
});
