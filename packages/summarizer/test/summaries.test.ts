import { createHash } from "node:crypto";
import { lstatSync, symlinkSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { data, failure, project, run, text } from "@lorepin/feature-testkit";
import {
  AFTER,
  BEFORE,
  type Folder,
  Sandbox,
  SECRETS,
  type Step,
  startScriptedModel,
} from "@lorepin/testkit";
import { expect, test } from "vitest";
import { found } from "./helpers.ts";

const answer = (summary: string, ...points: string[]) => JSON.stringify({ summary, points });
const steps = (count: number, step: Step = answer("Does a thing.")) =>
  Array.from({ length: count }, () => step);

/** Runs `index --ai`. `output` is the estimate, and then the report. */
async function summarise(repo: Folder, input = {}) {
  const { failed, shown, text } = await run(repo, "index", { ai: true, ...input });
  return { failed, output: shown + text };
}

async function setUp(script: Step[], more = 0) {
  const [box, model] = [new Sandbox(), await startScriptedModel(script)];
  const repo = (await project(box)).with({ ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: model.url });
  for (let n = 0; n < more; n++) repo.write(`src/more${n}.js`, `export const more${n} = 1;\n`);
  const dispose = () => model[Symbol.asyncDispose]().then(() => box[Symbol.dispose]());
  return { box, repo, requests: model.requests, [Symbol.asyncDispose]: dispose };
}

test("no model is asked without --ai, even if one is configured, and --dry-run only estimates", async () => {
  await using world = await setUp([]);
  const { repo } = world;
  await data(repo, "config set", { key: "llm.provider", value: "anthropic" });
  await data(repo, "index");
  await data(repo, "index", { sidecars: true });
  await data(repo, "search", { query: "total" });
  await data(repo, "outline", { file: "src/cart.js" });
  expect((await summarise(repo, { dryRun: true })).output).toMatch(
    /^Summarising 1 file with claude-haiku-5-5 takes an estimated \d+ tokens in and 200 out, at less than \$0.01\./,
  );
  await data(repo, "config set", { key: "llm.model", value: "claude-next" });
  expect((await summarise(repo, { dryRun: true })).output).toContain("a price that Lorepin does not know");
  await data(repo, "pause");
  expect((await failure(repo, "index", { ai: true })).text).toContain("paused");
  expect(world.requests).toEqual([]);
});

test("code and prose are summarised once, without their secrets, and a summary goes when its file changes", async () => {
  const { text: secret, value } = SECRETS["a GitHub token"];
  await using world = await setUp([
    answer("Takes a tenth off for loyal customers.", "Multiplies"),
    answer("Who works here.", "people"),
  ]);
  const { repo, requests } = world;
  repo.write("context/team.md", `# Team\n\nThe bot signs in with ${secret}\n`);
  repo.write(".env", "MODE=unsent\n");
  repo.write("data.json", '{ "mode": "unsent" }');
  expect((await summarise(repo, { concurrency: 1 })).output).toMatch(
    /^Summarising 2 files.*Summarised 2 files\.$/s,
  );
  expect(JSON.stringify(requests)).toContain("The bot signs in with [redacted]");
  expect(JSON.stringify(requests)).not.toMatch(new RegExp(`${value}|unsent`));
  expect(await text(repo, "outline", { file: "src/cart.js" })).toContain(
    "Summary by claude-haiku-5-5: Takes a tenth off for loyal customers.\n- Multiplies",
  );
  expect(await found(repo, "loyal customers")).toEqual(["src/cart.js"]);
  using ledger = new DatabaseSync(world.box.home.at(".local/share/lorepin/user.db").path);
  expect(ledger.prepare("SELECT task, outcome FROM model_calls").all()).toEqual(
    steps(2, { task: "summary", outcome: "ok" }),
  );

  repo.write("src/cart.js", AFTER);
  expect([
    (await data(repo, "outline", { file: "src/cart.js" })).summary,
    await found(repo, "loyal customers"),
  ]).toEqual([null, []]);
  repo.write("src/cart.js", BEFORE);
  expect((await summarise(repo)).output).toContain(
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
  expect((await summarise(world.repo, { concurrency: 3 })).failed).toBe(false);
  expect(calls.most).toBe(3);
});

test("a refusal costs one file and a lasting failure stops the run; the next run does only what is left", async () => {
  const refusal = { text: "No.", stop: "refusal" };
  await using world = await setUp(
    [answer("One."), refusal, answer("Two."), { status: 401, error: "authentication_error" }, ...steps(4)],
    5,
  );
  const attempt = () => summarise(world.repo, { concurrency: 1 });
  const first = await attempt();
  expect(first.failed).toBe(true);
  expect(first.output).toMatch(
    /Summarised 2 files; 4 left for the next.*\nsrc\/more\d\.js: The model refused.*\nThe model needs a valid key/,
  );
  expect(await attempt()).toMatchObject({
    failed: false,
    output: expect.stringContaining("Summarised 4 files."),
  });
  expect(world.requests).toHaveLength(8);
});

test("the daily budget is told first and ends the run, and a path narrows it", async () => {
  await using world = await setUp(steps(20), 19);
  const { repo, requests } = world;
  expect((await summarise(repo, { paths: ["src/cart.js"] })).output).toContain("Summarised 1 file.");
  await data(repo, "config set", { key: "llm.dailyTokens", value: "4000" });
  const { failed, output } = await summarise(repo);
  expect([failed, output]).toEqual([
    true,
    expect.stringMatching(/budget \(llm.dailyTokens\) covers about \d+;.*The daily budget of 4000 tokens/s),
  ]);
  // Each call sets more than 3,000 aside and uses 110, so they fit one after the other until less than that is left.
  expect(requests.length).toBeGreaterThan(5);
  expect(requests.length).toBeLessThan(12);
  const before = requests.length;
  expect([(await summarise(repo, { concurrency: 16 })).failed, requests.length]).toEqual([true, before]);
});

test("a summary of one's own is redacted, found by search, and can be removed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  expect(
    await text(repo, "summarize", { file: "src/cart.js", text: "Loyalty rebate; DB_PASSWORD=swordfish" }),
  ).toBe("Kept the summary of src/cart.js, until the file changes.");
  expect(await text(repo, "outline", { file: "src/cart.js" })).toContain(
    "Summary by the user: Loyalty rebate; DB_PASSWORD=[redacted]",
  );
  expect(await found(repo, "rebates")).toEqual(["src/cart.js"]);
  await data(repo, "summarize", { file: "src/cart.js", text: "" });
  expect(await found(repo, "rebates")).toEqual([]);
});

test("--sidecars writes ContextFS's format, follows changes, and leaves other files of that name alone", async () => {
  using box = new Sandbox();
  const repo = await project(box);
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
  await data(repo, "index");
  expect(repo.git("status", "--short")).not.toContain("cart");

  expect((await data(repo, "index", { sidecars: true })).sidecars).toEqual({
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
  await data(repo, "index", { sidecars: true });
  expect(repo.read("src/auth.ts.summary")).toContain("Risk: medium");
  repo.write("kept.py", "y = 2\n");
  expect((await data(repo, "index", { sidecars: true })).sidecars).toMatchObject({
    written: 1,
    unchanged: 6,
  });
  expect(await found(repo, "login")).toEqual(["src/auth.ts"]);
});
