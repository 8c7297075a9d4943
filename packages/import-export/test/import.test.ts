// What devctx, claude-project and ContextFS leave behind, in their formats.
import { hash } from "node:crypto";
import { DatabaseSync } from "node:sqlite";
import { briefIn, data, failure, shop, text } from "@lorepin/feature-testkit";
import { CART, type Folder, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { states } from "./helpers.ts";

const AT = "2026-03-01T10:00:00.000Z";
const lines = (...all: (object | string)[]) =>
  all.map((it) => (typeof it === "string" ? it : JSON.stringify(it))).join("\r\n");
const added = ({ counts }) =>
  Object.fromEntries(Object.entries(counts).flatMap(([name, it]) => (it.added ? [[name, it.added]] : [])));
const digestOf = (text: string) => hash("sha256", text).slice(0, 16);

/** A dry run changes nothing and counts the same, and a second import adds nothing. */
async function importOnce(repo: Folder, tool: string) {
  const before = await text(repo, "export");
  const planned = await data(repo, "import", { source: tool, dryRun: true });
  expect(await text(repo, "export")).toBe(before);
  const done = await data(repo, "import", { source: tool });
  expect(done.counts).toEqual(planned.counts);
  expect(added(await data(repo, "import", { source: tool }))).toEqual({});
  return done;
}

function devctxIn(repo: Folder) {
  const todo = { status: "todo", priority: "high", created: AT };
  const ping = { timestamp: AT, type: "deploy", message: "Staging", branch: "main" };
  repo.write(".devctx/state.json", '\ufeff{ "projectName": "storefront", "currentFocus": "Refunds", }');
  repo.write(
    ".devctx/todos.json",
    JSON.stringify([
      { ...todo, id: "todo_1", text: "Round the tax", tags: ["money"] },
      { ...todo, id: "todo_2", text: "Old", status: "done" },
      { id: "todo_3" },
    ]),
  );
  repo.write(
    ".devctx/activity.log",
    lines(ping, ping, '{"message":"a \\q"}', "", {
      ...ping,
      type: "commit",
      metadata: { hash: repo.git("rev-parse", "HEAD") },
    }),
  );
  repo.write(".devctx/branches/fix__a__b.md", "Mind the cents.\n");
  repo.write(
    ".devctx/sessions/2026-03-01T10-00-00.md",
    "# Session: x\n**Branch:** main\n\n> Ask about fees\n\n---\n\n## What happened\nRefunds work.\n\n## Unfinished work\n- Receipts\n",
  );
}

test("devctx: all of it comes in once, bad lines are named, and what the user then changes stays", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("branch", "fix/a__b");
  devctxIn(repo);
  const source = repo.at(".devctx").snapshot();
  const done = await importOnce(repo, "devctx");
  expect(added(done)).toEqual({ todos: 2, events: 2, branch_texts: 2, profile: 1, records: 1 });
  expect(done.unreadable).toEqual([
    expect.stringContaining("todos.json, item 3"),
    expect.stringContaining("activity.log:3: it is not JSON"),
  ]);
  expect(done.advice.join()).toContain("DEVCTX:START");
  expect(repo.at(".devctx").snapshot()).toEqual(source);
  expect(await text(repo, "branch-notes", { branch: "fix/a__b" })).toContain("Mind the cents.");
  expect(await data(repo, "sessions", { id: "last" })).toMatchObject({
    at: AT,
    message: "Ask about fees",
    unfinished: ["Receipts"],
    narrative: { summary: "Refunds work." },
  });
  expect(await briefIn(repo)).toMatch(/Refunds.*Round the tax/s);
  await text(repo, "todo remove", { id: (await data(repo, "todo list"))[0].id });
  await text(repo, "focus", { text: "Receipts" });
  await text(repo, "branch-notes", { text: "Mind the tax.", branch: "fix/a__b" });
  expect(added(await data(repo, "import", { source: "devctx" }))).toEqual({});
  expect([await data(repo, "todo list"), await text(repo, "focus")]).toEqual([
    [],
    expect.stringContaining("Receipts"),
  ]);
});

test("init notices another tool's data, and imports it only after a yes", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  devctxIn(repo);
  expect(await text(repo, "init", { install: false })).toContain("`lorepin import devctx` brings it in");
  expect(await data(repo, "todo list")).toEqual([]);
  expect(await text(repo, "init", { install: false }, { yes: true })).toMatch(/Todos +2 found, 2 new/);
  expect(await text(repo, "init", { install: false })).not.toContain("import devctx");
  expect((await failure(repo, "import", { source: "contextfs" })).text).toContain("has stored nothing");
});

function researchIn(folder: Folder) {
  using db = new DatabaseSync(folder.write("research.db", ""));
  db.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE memories AS SELECT 'decision' AS category, 'Use cents' AS text, '["money"]' AS tags, '${AT}' AS created_at
      UNION SELECT 'fact', 'Refunds take a day', NULL, '${AT}';
    CREATE TABLE file_summaries AS SELECT 'src/cart.js' AS path, 'Sums a basket' AS summary, '${digestOf(CART)}' AS file_hash;
    CREATE TABLE pd_registry AS SELECT 'p' AS id, 'Be brief.' AS text, 'analysis' AS task_type, 'user→main' AS interaction_pair, '${AT}' AS created_at;
    CREATE TABLE pd_usage_log AS SELECT 'u' AS id, 'p' AS pd_id, '${AT}' AS ts;
    CREATE TABLE dispatch_observations (id, outcome, tokens_total_input, cost_usd REAL, model TEXT, ts TEXT);`);
  const insert = db.prepare("INSERT INTO dispatch_observations VALUES (?, 'success', 100, ?, ?, ?)");
  insert.run("rotated", new Date().toISOString(), 0.25, "claude-haiku-4-5");
  insert.run("straight", 0.5, "claude-haiku-4-5", new Date().toISOString());
}

test("claude-project: memories, tasks, usage and config come in, and nothing starts by itself", async () => {
  using box = new Sandbox();
  const repo = await shop(box, {
    ".lorepin/config.json": '{\n  // ours\n  "agents": { "reviewer": { "role": "Ours" } }\n}\n',
  });
  const old = box.folder("home/.claude/projects/project-0123abcd");
  const automation = {
    id: "smoke",
    trigger: { type: "event", event_type: "deploy" },
    action: { type: "run_command", command: "touch ran" },
  };
  const config = {
    version: "4",
    project_id: "0123abcd-0",
    name: "Shop",
    diary_path: "/gone/memory",
    agents: { reviewer: { role: "Theirs" }, writer: { role: "Writer" } },
    automations: [automation, { id: "odd", trigger: { type: "moon" } }],
  };
  repo.write(".claude-project", JSON.stringify(config));
  const entry = (title: string, body: string) =>
    `## ${AT}${title}\n${title && "\n"}*\`1a\` · box / dev*\n\n${body}\n\n---\n`;
  old.write(
    "memory/decisions.md",
    `# Decisions\n\n*Newest first.*\n\n${entry("", "**Decision:** Use cents\n\n**Rationale:** Floats drift\n**Alternatives:** Decimals")}`,
  );
  old.write(
    "memory/discoveries.md",
    `# Found\n${entry(" — Feed", "It repeats.\n## Not an entry\n*Tags: bank,feed*")}`,
  );
  old.write(
    "memory/WAKEUP.md",
    "# Wake\n\n## Last Session Summary\nRefunds work.\n\n## Open Questions / Pending Decisions\n- [x] Which bank? → *The old one*\n\n## Critical Facts\n- Never edit a sent invoice\n",
  );
  old.write(
    "events.jsonl",
    lines({
      id: "e1",
      ts: new Date(Date.now() + 60_000),
      type: "deploy",
      data: { summary: `Shipped with ${SECRETS["a JWT"].text}` },
    }),
  );
  old.write(
    "dispatches/a.json",
    JSON.stringify({ id: "a", title: "Draft notes", status: "pending", source: "automation:x", created: AT }),
  );
  old.write(
    "dispatches/b.json",
    JSON.stringify({
      id: "b",
      title: "Review",
      status: "completed",
      result: "Fine.",
      created_at: AT,
      tool_calls: [{ tool: "read_file", input: {} }],
    }),
  );
  researchIn(old);
  const source = old.snapshot();
  const own = await data(repo, "remember", { text: "Refunds take a day" });

  const done = await importOnce(repo, "claude-project");
  expect(added(done)).toMatchObject({
    notes: 4,
    events: 1,
    records: 1,
    dispatches: 2,
    protocols: 1,
    protocol_uses: 1,
    summaries: 1,
    usage: 2,
    agents: 1,
    automations: 1,
  });
  expect(done.unreadable).toEqual([expect.stringContaining("automations odd")]);
  expect(old.snapshot()).toEqual(source);
  expect(repo.read(".lorepin/config.json")).toMatch(/\/\/ ours.*"Ours".*"Writer".*touch ran/s);
  expect(await data(repo, "notes list")).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        kind: "decision",
        text: "Use cents",
        why: "Floats drift",
        alternatives: ["Decimals"],
      }),
      expect.objectContaining({ text: "Feed: It repeats.\n## Not an entry", tags: ["bank", "feed"] }),
      expect.objectContaining({ text: "Which bank?", answer: "The old one" }),
    ]),
  );
  expect(await briefIn(repo)).toMatch(/Refunds work.*Never edit a sent invoice/s);
  expect(await data(repo, "dispatch list")).toMatchObject([
    { status: "pending", source: "user" },
    { status: "completed", run: { answer: "Fine." } },
  ]);
  expect(await text(repo, "usage show")).toMatch(/dispatch +2 +200 /);
  expect(await text(repo, "status")).toContain("lorepin trust");
  await text(repo, "trust", {}, { yes: true });
  await text(repo, "automation fire");
  expect(repo.snapshot()).not.toHaveProperty("ran");
  expect(await text(repo, "export")).not.toContain(SECRETS["a JWT"].value);
  await text(repo, "forget", { id: own.id });
  repo.write(".lorepin/config.json", '{ "agents": { "reviewer": {} } }');
  expect(added(await data(repo, "import", { source: "claude-project" }))).toEqual({});
});

test("ContextFS: summaries that still match come in, with the last session", async () => {
  using box = new Sandbox();
  const repo = await shop(box, { ".gitignore": "*.summary\n", "src/tax.js": "1" });
  repo.write(
    "src/cart.js.summary",
    `Purpose: Sums a basket\nCore logic:\n  - Rounds once\nRisk: low\nhash: ${digestOf(CART)}`,
  );
  repo.write("src/tax.js.summary", `Purpose: Old\nhash: ${digestOf("2")}`);
  const session = {
    generated_at: AT,
    summary: "Began refunds.",
    decisions: ["Refunds round down"],
    next_steps: ["Test refunds"],
  };
  box.home.write(
    `.claude/sessions/summaries/${repo.path.replaceAll("/", "-")}/latest.json`,
    JSON.stringify(session),
  );
  const done = await importOnce(repo, "contextfs");
  expect(added(done)).toEqual({ summaries: 1, records: 1, notes: 1, todos: 1 });
  expect(done.unreadable).toEqual(["src/tax.js: its summary is of another version of it"]);
  expect(await text(repo, "outline", { file: "src/cart.js" })).toMatch(/Sums a basket.*Rounds once/s);
  expect([await states(repo), await briefIn(repo)]).toEqual([
    { "Refunds round down": "current" },
    expect.stringContaining("Began refunds."),
  ]);
});
