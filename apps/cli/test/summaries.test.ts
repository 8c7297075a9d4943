import { createHash } from "node:crypto";
import { lstatSync, symlinkSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { AFTER, BEFORE, Sandbox, SECRETS, type Step, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { found, json, project } from "./helpers.ts";

const answer = (summary: string, ...points: string[]) => JSON.stringify({ summary, points });
const steps = (count: number, step: Step = answer("Does a thing.")) =>
  Array.from({ length: count }, () => step);

async function setUp(script: Step[], more = 0) {
  const [box, model] = [new Sandbox(), await startScriptedModel(script)];
  const repo = project(box).with({ ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  for (let n = 0; n < more; n++) repo.write(`src/more${n}.js`, `export const more${n} = 1;\n`);
  const dispose = () => model[Symbol.asyncDispose]().then(() => box[Symbol.dispose]());
  return { box, repo, requests: model.requests, [Symbol.asyncDispose]: dispose };
}

test("no model is asked without --ai, even if one is configured, and --dry-run only estimates", async () => {
  await using world = await setUp([]);
  const { repo } = world;
  repo.lorepin("config", "set", "llm.provider", "anthropic");
  for (const args of [["index"], ["index", "--sidecars"], ["search", "total"], ["outline", "src/cart.js"]])
    await repo.start(...args);
  expect((await repo.call("index", "--ai", "--dry-run")).stdout).toMatch(
    /^Summarising 1 file with claude-haiku-5-5 takes an estimated \d+ tokens in and 200 out, at less than \$0.01\./,
  );
  repo.lorepin("config", "set", "llm.model", "claude-next");
  expect((await repo.call("index", "--ai", "--dry-run")).stdout).toContain(
    "a price that Lorepin does not know",
  );
  repo.lorepin("pause");
  expect((await repo.call("index", "--ai")).stderr).toContain("paused");
  expect(world.requests).toEqual([]);
});

test("code and prose are summarised once, without their secrets, and a summary goes when its file changes", async () => {
  const { text, value } = SECRETS["a GitHub token"];
  await using world = await setUp([
    answer("Takes a tenth off for loyal customers.", "Multiplies"),
    answer("Who works here.", "people"),
  ]);
  const { repo, requests } = world;
  repo.write("context/team.md", `# Team\n\nThe bot signs in with ${text}\n`);
  repo.write(".env", "MODE=unsent\n");
  repo.write("data.json", '{ "mode": "unsent" }');
  expect((await repo.call("index", "--ai", "--concurrency", "1")).stdout).toMatch(
    /^Summarising 2 files.*Summarised 2 files\.\n$/s,
  );
  expect(JSON.stringify(requests)).toContain("The bot signs in with [redacted]");
  expect(JSON.stringify(requests)).not.toMatch(new RegExp(`${value}|unsent`));
  expect(repo.lorepin("outline", "src/cart.js")).toContain(
    "Summary by claude-haiku-5-5: Takes a tenth off for loyal customers.\n- Multiplies",
  );
  expect(found(repo, "loyal customers")).toEqual(["src/cart.js"]);
  using ledger = new DatabaseSync(world.box.home.at(".local/share/lorepin/user.db").path);
  expect(ledger.prepare("SELECT task, outcome FROM model_calls").all()).toEqual(
    steps(2, { task: "summary", outcome: "ok" }),
  );

  repo.write("src/cart.js", AFTER);
  expect([json(repo, "outline", "src/cart.js").summary, found(repo, "loyal customers")]).toEqual([null, []]);
  repo.write("src/cart.js", BEFORE);
  expect((await repo.call("index", "--ai")).stdout).toContain(
    "Nothing is left to summarise; 2 files had a summary already.",
  );
  expect(requests).toHaveLength(2);
});

test("as many calls run at once as asked for, and no more", async () => {
  const calls = { open: 0, most: 0 };
  const slow = async () => {
    calls.most = Math.max(calls.most, ++calls.open);
    await sleep(400);
    calls.open--;
    return answer("Slow.");
  };
  await using world = await setUp(steps(9, slow), 8);
  expect((await world.repo.call("index", "--ai", "--concurrency", "3")).status).toBe(0);
  expect(calls.most).toBe(3);
});

test("a refusal costs one file and a lasting failure stops the run; the next run does only what is left", async () => {
  const refusal = { text: "No.", stop: "refusal" };
  await using world = await setUp(
    [answer("One."), refusal, answer("Two."), { status: 401, error: "authentication_error" }, ...steps(4)],
    5,
  );
  const run = () => world.repo.start("index", "--ai", "--concurrency", "1");
  const first = await run();
  expect(first.status).toBe(1);
  expect(first.stdout).toMatch(
    /Summarised 2 files; 4 left for the next.*\nsrc\/more\d\.js: The model refused.*\nThe model needs a valid key/,
  );
  expect(await run()).toMatchObject({ status: 0, stdout: expect.stringContaining("Summarised 4 files.") });
  expect(world.requests).toHaveLength(8);
});

test("the daily budget is told first and ends the run, and a path narrows it", async () => {
  await using world = await setUp(steps(20), 19);
  const { repo, requests } = world;
  expect((await repo.call("index", "--ai", "src/cart.js")).stdout).toContain("Summarised 1 file.");
  repo.lorepin("config", "set", "llm.dailyTokens", "4000");
  const { status, stdout } = await repo.call("index", "--ai");
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/budget \(llm.dailyTokens\) covers about \d+;.*The daily budget of 4000 tokens/s),
  ]);
  // Each call sets more than 3,000 aside and uses 110, so they fit one after the other until less than that is left.
  expect(requests.length).toBeGreaterThan(5);
  expect(requests.length).toBeLessThan(12);
  const before = requests.length;
  expect([(await repo.call("index", "--ai", "--concurrency", "16")).status, requests.length]).toEqual([
    1,
    before,
  ]);
});

test("a summary of one's own is redacted, found by search, and can be removed", () => {
  using box = new Sandbox();
  const repo = project(box);
  expect(repo.lorepin("summarize", "src/cart.js", "Loyalty", "rebate; DB_PASSWORD=swordfish")).toBe(
    "Kept the summary of src/cart.js, until the file changes.",
  );
  expect(repo.lorepin("outline", "src/cart.js")).toContain(
    "Summary by the user: Loyalty rebate; DB_PASSWORD=[redacted]",
  );
  expect(found(repo, "rebates")).toEqual(["src/cart.js"]);
  repo.lorepin("summarize", "src/cart.js", "");
  expect(found(repo, "rebates")).toEqual([]);
});

test("--sidecars writes ContextFS's format, follows changes, and leaves other files of that name alone", () => {
  using box = new Sandbox();
  const repo = project(box);
  const hash = (path: string) => createHash("sha256").update(repo.read(path)).digest("hex").slice(0, 16);
  repo.write(
    "src/auth.ts",
    '// Signs staff in.\n\nimport "./db";\nexport function login() {}\nexport class Session {}\n',
  );
  repo.write("context/team.md", "# Team\n\nWho works here.\n");
  for (const name of ["mine.py", "linked.py", "kept.py"]) repo.write(name, `x = "${name}"\n`);
  repo.write("mine.py.summary", "My own notes");
  symlinkSync(box.at("outside").path, repo.at("linked.py.summary").path);
  const byModel = `Purpose: Says it well\nExports: x\nDependencies: none\nRisk: low\nhash: ${hash("kept.py")}`;
  repo.write("kept.py.summary", byModel);
  repo.lorepin("index");
  expect(repo.git("status", "--short")).not.toContain("cart");

  expect(json(repo, "index", "--sidecars").sidecars).toEqual({
    written: 3,
    unchanged: 1,
    foreign: ["linked.py.summary", "mine.py.summary"],
  });
  expect(repo.read("src/auth.ts.summary")).toBe(
    `Purpose: Signs staff in.\nExports: login, Session\nDependencies: ./db\nCore logic:\n  - login (lines 4)\n  - Session (lines 5)\nRisk: low\nhash: ${hash("src/auth.ts")}`,
  );
  expect(repo.read("context/team.md.summary")).toBe(
    `Purpose: Who works here.\nSummary: Who works here.\nTopics: Team\nhash: ${hash("context/team.md")}`,
  );
  expect([repo.read("mine.py.summary"), repo.read("kept.py.summary")]).toEqual(["My own notes", byModel]);
  expect(lstatSync(repo.at("linked.py.summary").path).isSymbolicLink()).toBe(true);
  for (const n of [1, 2, 3]) repo.write(`src/use${n}.ts`, `import "./auth"; // ${n}`);
  repo.lorepin("index", "--sidecars");
  expect(repo.read("src/auth.ts.summary")).toContain("Risk: medium");
  repo.write("kept.py", "y = 2\n");
  expect(json(repo, "index", "--sidecars").sidecars).toMatchObject({ written: 1, unchanged: 6 });
  expect(found(repo, "login")).toEqual(["src/auth.ts"]);
});
