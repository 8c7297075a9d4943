import { CART, ClaudeSession, onFile, Sandbox, TOTAL } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { cue, json, remember, shop } from "./helpers.ts";

const ON_TOTAL = ["--about", "src/cart.js#cartTotal"];
const ran = (command: string, stdout = "") => ({
  tool_name: "Bash",
  tool_input: { command },
  tool_response: { stdout, stderr: "" },
});
const failed = (session: ClaudeSession, command: string, output: string) =>
  cue(
    session,
    { tool_name: "Bash", tool_input: { command }, error: `Exit code 1\n${output}` },
    "PostToolUseFailure",
  );

test("a file's notes are told once to a conversation and to each subagent, and again after compaction", () => {
  using box = new Sandbox();
  const repo = shop(box, { "src/other.js": "export const other = 1;\n" });
  const { id } = remember(repo, "Rounds half up", ...ON_TOTAL);
  const session = new ClaudeSession(repo);
  const brief = session.start();
  const read = onFile(repo, "src/cart.js");
  expect(cue(session, onFile(repo, "src/other.js"))).toBe("");
  const told = cue(session, read);
  expect(told).toContain(`“Rounds half up” (fact ${id}, on src/cart.js#cartTotal)`);
  expect([cue(session, read), cue(session, onFile(repo, "src/cart.js", "Edit"))]).toEqual(["", ""]);
  expect(json(repo, "cues")).toMatchObject([
    { session: session.id, reason: "note", subject: "src/cart.js", characters: told.length },
    { reason: "brief", characters: brief.length },
  ]);
  expect(cue(session, { ...read, agent_id: "helper" })).toBe(told);
  session.start("compact");
  expect(cue(session, read)).toBe(told);
});

test("every way to a file brings its notes", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Rounds half up", ...ON_TOTAL);
  const ways = [
    onFile(repo, "src/cart.js", "Write"),
    ran("cd src && sed -n '1,20p' cart.js"),
    ran("cat src/cart.js | head"),
    { tool_name: "mcp__lorepin__read", tool_input: { file: "src/cart.js#Cart" } },
  ];
  for (const way of ways) expect(cue(new ClaudeSession(repo), way)).toContain("Rounds half up");
  for (const way of [ran("git status"), ran("ls src/cart.js"), onFile(box, "gitconfig"), onFile(repo, "src")])
    expect(cue(new ClaudeSession(repo), way)).toBe("");
});

test("a cue is a few lines however many notes there are, and marks the stale", () => {
  using box = new Sandbox();
  const repo = shop(box);
  for (let n = 0; n < 5; n++) remember(repo, `Note ${n}. ${"More words. ".repeat(200)}`, ...ON_TOTAL);
  const sha = repo.commit("Round down", { "src/cart.js": CART.replace("round", "floor") });
  const session = new ClaudeSession(repo);
  const told = cue(session, onFile(repo, "src/cart.js"));
  expect(
    told.match(
      new RegExp(`^- STALE \\(changed\\), src/cart.js#cartTotal was changed in ${sha.slice(0, 7)}`, "gm"),
    ),
  ).toHaveLength(3);
  expect(told).toContain("2 more notes");
  expect(told.length).toBeLessThan(1500);
  expect(cue(session, onFile(repo, "src/cart.js"))).toBe("");
});

test("notes follow code that moved while nobody looked", () => {
  using box = new Sandbox();
  const repo = shop(box, { "src/tax.js": "export const vatRate = 20;\n" });
  remember(repo, "Rounds half up", ...ON_TOTAL);
  remember(repo, "Tax is British", "--about", "src/tax.js");
  repo.git("mv", "src/tax.js", "src/vat.js");
  repo.commit("Move", {
    "src/cart.js": "export class Cart {}\n",
    "src/sum.js": TOTAL,
    "src/use.js": "cartTotal([]);\n",
  });
  const session = new ClaudeSession(repo);
  expect(cue(session, onFile(repo, "src/use.js"))).toBe("");
  expect(cue(session, onFile(repo, "src/sum.js"))).toMatch(/- “Rounds half up”.*src\/sum.js#cartTotal/);
  expect(cue(session, onFile(repo, "src/vat.js"))).toContain("- “Tax is British”");
});

test("an error that was met before brings what fixed it, once, and another error nothing", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const tap = (line: number, name = "discount rounds to whole cents") =>
    `not ok ${line} - ${name}\n  duration_ms: ${line}.5\n  error: |-\n    Expected values to be strictly equal:\n# fail 1`;
  const missing = (root: string) => `Error: Cannot find module 'left-pad'\n    at ${root}/src/run.js:3:1`;
  new ClaudeSession(repo, { daysAgo: 3 })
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
  const session = new ClaudeSession(repo);
  expect(failed(session, "npm test", tap(4, "tax is added last"))).toBe("");
  expect(failed(session, "make deploy", "error: connection reset by peer")).toBe("");
  expect(cue(session, ran("npm test 2>&1 | tail -20", tap(7)))).toBe(
    "Lorepin: This error was met before, 3 days ago. It passed after editing src/cart.js. The agent said then: “The discount was applied after rounding.”",
  );
  expect(failed(session, "npm test", tap(7))).toBe("");
  expect(failed(session, "node src/run.js", missing("/srv/b/shop"))).toContain(
    "after running `npm install left-pad`.",
  );
  expect(failed(session, "python other.py", "sh: python: command not found")).toContain(
    "passed as `python3 tool.py`",
  );
  expect(json(repo, "cues").map(({ reason }) => reason)).toEqual(["error", "error", "error"]);
});

test("a session hears once that another live one has edited the file, and not of one that ended", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.git("worktree", "add", "../fix");
  const fix = box.at("fix");
  const [first, second, third] = [repo, repo, fix].map((folder) => new ClaudeSession(folder));
  for (const session of [first, second, third]) session.start();
  expect(cue(first, onFile(repo, "src/cart.js", "Edit"))).toBe("");
  expect(cue(first, onFile(repo, "src/cart.js"))).toBe("");
  expect(cue(second, onFile(repo, "src/cart.js"))).toContain(
    `(${first.id.slice(0, 8)}) edited src/cart.js just now, in this same checkout`,
  );
  expect(cue(second, onFile(repo, "src/cart.js"))).toBe("");
  expect(cue(third, onFile(fix, "src/cart.js"))).toContain("in the main worktree");
  first.end();
  expect(cue(new ClaudeSession(repo), onFile(repo, "src/cart.js"))).toBe("");
});

test("a client that was killed is not taken for live", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const killed = new ClaudeSession(repo.with({ CLAUDE_PID: String(box.run("true", []).pid) }));
  killed.start();
  cue(killed, onFile(repo, "src/cart.js", "Edit"));
  expect(cue(new ClaudeSession(repo), onFile(repo, "src/cart.js"))).toBe("");
});

test("there is silence when cues are off, during a pause, and with a damaged store", () => {
  using box = new Sandbox();
  const repo = shop(box);
  remember(repo, "Rounds half up", ...ON_TOTAL);
  const read = () => cue(new ClaudeSession(repo), onFile(repo, "src/cart.js"));
  repo.lorepin("config", "set", "cues.enabled", "false");
  expect(read()).toBe("");
  repo.lorepin("config", "unset", "cues.enabled");
  repo.lorepin("pause");
  expect(read()).toBe("");
  repo.lorepin("resume");
  expect(read()).not.toBe("");
  repo.write(".git/lorepin/store.db", "garbage");
  expect(read()).toBe("");
  expect(repo.read(".git/lorepin/hook-faults.log")).toContain("damaged");
});
