import { Conversation, data, shop } from "@lorepin/feature-testkit";
import { CART, onFile, Sandbox, TOTAL } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember } from "./helpers.ts";

const ON_TOTAL = { about: ["src/cart.js#cartTotal"] };
const ran = (command: string, stdout = "") => ({
  tool_name: "Bash",
  tool_input: { command },
  tool_response: { stdout, stderr: "" },
});
const failed = (session: Conversation, command: string, output: string) =>
  session.cue(
    { tool_name: "Bash", tool_input: { command }, error: `Exit code 1\n${output}` },
    "PostToolUseFailure",
  );

test("a file's notes are told once to a conversation and to each subagent, and again after compaction", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "src/other.js": "export const other = 1;\n" });
  const { id } = await remember(repo, "Rounds half up", { ...ON_TOTAL });
  const session = new Conversation(repo);
  const brief = await session.start();
  const read = onFile(repo, "src/cart.js");
  expect(await session.cue(onFile(repo, "src/other.js"))).toBe("");
  const told = await session.cue(read);
  expect(told).toContain(`“Rounds half up” (fact ${id}, on src/cart.js#cartTotal)`);
  expect([await session.cue(read), await session.cue(onFile(repo, "src/cart.js", "Edit"))]).toEqual(["", ""]);
  expect(await data(repo, "cues")).toMatchObject([
    { session: session.id, reason: "note", subject: "src/cart.js", characters: told.length },
    { reason: "brief", characters: brief.length },
  ]);
  expect(await session.cue({ ...read, agent_id: "helper" })).toBe(told);
  await session.start("compact");
  expect(await session.cue(read)).toBe(told);
});

test("every way to a file brings its notes", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  const ways = [
    onFile(repo, "src/cart.js", "Write"),
    ran("cd src && sed -n '1,20p' cart.js"),
    ran("cat src/cart.js | head"),
    { tool_name: "mcp__lorepin__read", tool_input: { file: "src/cart.js#Cart" } },
  ];
  for (const way of ways) expect(await new Conversation(repo).cue(way)).toContain("Rounds half up");
  for (const way of [ran("git status"), ran("ls src/cart.js"), onFile(box, "gitconfig"), onFile(repo, "src")])
    expect(await new Conversation(repo).cue(way)).toBe("");
});

test("a cue is a few lines however many notes there are, and marks the stale", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  for (let n = 0; n < 5; n++)
    await remember(repo, `Note ${n}. ${"More words. ".repeat(200)}`, { ...ON_TOTAL });
  const sha = repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  const session = new Conversation(repo);
  const told = await session.cue(onFile(repo, "src/cart.js"));
  expect(
    told.match(
      new RegExp(`^- STALE \\(changed\\), src/cart.js#cartTotal was changed in ${sha.slice(0, 7)}`, "gm"),
    ),
  ).toHaveLength(3);
  expect(told).toContain("2 more notes");
  expect(told.length).toBeLessThan(1500);
  expect(await session.cue(onFile(repo, "src/cart.js"))).toBe("");
});

test("notes follow code that moved while nobody looked", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { "src/tax.js": "export const vatRate = 20;\n" });
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  await remember(repo, "Tax is British", { about: ["src/tax.js"] });
  repo.git("mv", "src/tax.js", "src/vat.js");
  repo.commit("Move", {
    "src/cart.js": "export class Cart {}\n",
    "src/sum.js": TOTAL,
    "src/use.js": "cartTotal([]);\n",
  });
  const session = new Conversation(repo);
  expect(await session.cue(onFile(repo, "src/use.js"))).toBe("");
  expect(await session.cue(onFile(repo, "src/sum.js"))).toMatch(/- “Rounds half up”.*src\/sum.js#cartTotal/);
  expect(await session.cue(onFile(repo, "src/vat.js"))).toContain("- “Tax is British”");
});

test("an error that was met before brings what fixed it, once, and another error nothing", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const tap = (line: number, name = "discount rounds to whole cents") =>
    `not ok ${line} - ${name}\n  duration_ms: ${line}.5\n  error: |-\n    Expected values to be strictly equal:\n# fail 1`;
  const missing = (root: string) => `Error: Cannot find module 'left-pad'\n    at ${root}/src/run.js:3:1`;
  await new Conversation(repo, { daysAgo: 3 })
    .user("Make the tests pass.")
    .bash("npm test", tap(1), 1)
    .write("src/wrong.js", "1")
    .bash("npm test", tap(1), 1)
    .write("src/cart.js", CART)
    .bash("npm test", "# fail 0")
    .reply("The discount was applied after rounding.")
    .bash("node src/run.js", missing("/home/a/shop"), 1)
    .bash("ls node_modules")
    .bash("npm install left-pad")
    .bash("node src/run.js", "done")
    .bash("make deploy", "error: connection reset by peer", 1)
    .bash("make deploy", "done")
    .bash("python tool.py", "sh: python: command not found", 127)
    .bash("python3 tool.py", "done")
    .end();
  const session = new Conversation(repo);
  expect(await failed(session, "npm test", tap(4, "tax is added last"))).toBe("");
  expect(await failed(session, "make deploy", "error: connection reset by peer")).toBe("");
  expect(await session.cue(ran("npm test 2>&1 | tail -20", tap(7)))).toBe(
    "Lorepin: This error was met before, 3 days ago. It passed after editing src/cart.js. The agent said then: “The discount was applied after rounding.”",
  );
  expect(await failed(session, "npm test", tap(7))).toBe("");
  expect(await failed(session, "node src/run.js", missing("/srv/b/shop"))).toContain(
    "after running `npm install left-pad`.",
  );
  expect(await failed(session, "python other.py", "sh: python: command not found")).toContain(
    "passed as `python3 tool.py`",
  );
  expect((await data(repo, "cues")).map(({ reason }) => reason)).toEqual(["error", "error", "error"]);
});

test("a session hears once that another live one has edited the file, and not of one that ended", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("worktree", "add", "../fix");
  const fix = box.at("fix");
  const [first, second, third] = [repo, repo, fix].map((folder) => new Conversation(folder));
  for (const session of [first, second, third]) await session.start();
  expect(await first.cue(onFile(repo, "src/cart.js", "Edit"))).toBe("");
  expect(await first.cue(onFile(repo, "src/cart.js"))).toBe("");
  expect(await second.cue(onFile(repo, "src/cart.js"))).toContain(
    `(${first.id.slice(0, 8)}) edited src/cart.js just now, in this same checkout`,
  );
  expect(await second.cue(onFile(repo, "src/cart.js"))).toBe("");
  expect(await third.cue(onFile(fix, "src/cart.js"))).toContain("in the main worktree");
  await first.end();
  expect(await new Conversation(repo).cue(onFile(repo, "src/cart.js"))).toBe("");
});

test("a client that was killed is not taken for live", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const killed = new Conversation(repo.with({ CLAUDE_PID: String(box.run("true", []).pid) }));
  await killed.start();
  await killed.cue(onFile(repo, "src/cart.js", "Edit"));
  expect(await new Conversation(repo).cue(onFile(repo, "src/cart.js"))).toBe("");
});

test("there is silence when cues are off, and during a pause", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await remember(repo, "Rounds half up", { ...ON_TOTAL });
  const read = () => new Conversation(repo).cue(onFile(repo, "src/cart.js"));
  await data(repo, "config set", { key: "cues.enabled", value: "false" });
  expect(await read()).toBe("");
  await data(repo, "config unset", { key: "cues.enabled" });
  await data(repo, "pause");
  expect(await read()).toBe("");
  await data(repo, "resume");
  expect(await read()).not.toBe("");
});
