import { CART, Sandbox, TOTAL } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { briefIn, json, remember, shop, states } from "./helpers.ts";
import { connect } from "./mcp-helpers.ts";

test("a file too large for a hook to compare costs neither the brief nor the warning", () => {
  using box = new Sandbox();
  const large = TOTAL.repeat(5000);
  const repo = shop(box, { "src/large.js": large });
  remember(repo, "Generated once", "--about", "src/large.js", "--pin");
  repo.write("src/large.js", `// Comment.\n${large}`);
  expect(briefIn(repo)).toMatch(/STALE .*may have changed.*Generated once.*No earlier conversation/s);
  expect(states(repo)).toEqual({ "Generated once": "current" });
  expect(briefIn(repo)).toContain("- “Generated once”");
});

test("the same text from many processes at once is one note", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const tags = ["a", "b", "c", "d"];
  const runs = await Promise.all(tags.map((tag) => repo.start("remember", "Use cents", "-t", tag)));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(json(repo, "notes").map((note) => note.tags.sort())).toEqual([tags]);
});

test("notes take options and unquoted words, and failures have their exit codes", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const options = ["--kind", "question", "--alternatives", "decimal.js", "-t", "money,#api", "--no-detect"];
  const note = remember(repo, "Does cartTotal round per line?", ...options);
  expect(note).toMatchObject({ alternatives: ["decimal.js"], tags: ["money", "api"], anchors: [] });
  expect(json(repo, "notes", "answer", note.id, "No,", "per order").answer).toBe("No, per order");
  expect(repo.cli("notes", "edit", note.id).status).toBe(2);
  expect(repo.cli("remember", "Mind it", "--about", "src/crat.js").status).toBe(1);
  remember(repo, "Rounds half up", "--about", "src/cart.js#cartTotal", "--share");
  expect(repo.cli("notes", "--check").status).toBe(0);
  repo.write("src/cart.js", CART.replace("round", "floor"));
  expect(repo.cli("notes", "--check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("1 stale"),
  });
});

test("a file's notes go to stderr, and into the MCP server's answer", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Whole cents", "--about", "src/cart.js#cartTotal");
  expect(repo.cli("outline", "src/cart.js").stderr).toContain("Whole cents");
  await using server = await connect(repo);
  expect(JSON.stringify(await server.call("read", { file: "src/cart.js" }))).toContain("Whole cents");
});
