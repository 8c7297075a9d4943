// Uses a built checkout of a release as a user would, and saves what it stored. See README.md.
import { copyFileSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";

const [checkout, out] = process.argv.slice(2).map((path) => resolve(path));
const { ClaudeSession, Folder, startScriptedModel, startServer } = await import(
  join(checkout, "packages/testkit/src/index.ts")
);

// The stores hold paths, so the folder has a fixed name that says nothing about the machine.
const ROOT = "/tmp/example";
const CART =
  "export function cartTotal(items) {\n  return items.reduce((sum, it) => sum + it.cents, 0);\n}\n";
const TAX = "export function taxOf(cents) {\n  return Math.round(cents * 0.2);\n}\n";
const LARGE = Array.from(
  { length: 60 },
  (_, n) => `export function step${n}(cents) {\n${"  cents = Math.round(cents * 0.99) + 1;\n".repeat(8)}}\n`,
).join("");
const CONFIG = {
  automations: [
    {
      id: "announce",
      trigger: { type: "event", event_type: "deploy" },
      action: { type: "write_event", event_type: "announced" },
    },
  ],
};
const NARRATIVE = '{"summary":"Discounts round now.","decisions":[],"openQuestions":[],"nextSteps":[]}';

mkdirSync(ROOT);
await using model = await startScriptedModel(
  [NARRATIVE, NARRATIVE, { tool: "write_file", input: { path: "REFUNDS.md", content: "30 days\n" } }],
  "Wrote the refund policy.",
);
const box = new Folder(ROOT, {
  HOME: join(ROOT, "home"),
  PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
  TZ: "UTC",
  GIT_CONFIG_NOSYSTEM: "1",
  ANTHROPIC_API_KEY: "dummy-key",
  ANTHROPIC_BASE_URL: model.url,
});
const repo = box.at("shop");
const data = box.at("home/.local/share/lorepin");

async function run(...args) {
  const { status, stdout, stderr } = await repo.start(...args, "--json");
  if (status !== 0) throw new Error(`${args.join(" ")}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

async function setUp() {
  box.write("home/.gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n");
  box.git("init", "--initial-branch=main", "shop");
  repo.git("remote", "add", "origin", "https://example.com/acme/shop.git");
  repo.commit("Start", {
    "src/cart.js": CART,
    "src/tax.js": `${TAX}// TODO: Handle reduced rates\n`,
    "src/steps.js": LARGE,
    ".lorepin/config.json": JSON.stringify(CONFIG),
  });
  await run("init", "--no-install", "--no-instructions");
  await run("trust", "--yes");
  await run("telemetry", "enable", model.url);
  await run("daemon", "run", "--once");
  await run("project", "--name", "Corner shop", "--stage", "private beta", "--block", "Waiting for the bank");
  await run("focus", "Refunds");
  await run("branch-notes", "Mind the cents.\nPrüfe die Größe 日本語 🛒");
  repo.git("branch", "receipts");
  await run("branch-notes", "Receipts are PDFs.", "--branch", "receipts");
}

async function writeTodosAndNotes() {
  await run("todo", "add", "Round the tax", "--priority", "high", "--tags", "money,tax");
  await run("todo", "add", "Print receipts", "--branch", "receipts");
  await run("todo", "done", (await run("todo", "add", "Add the cart")).id);
  await run("todo", "claim", (await run("todo", "add", "Call the bank")).id, "--by", "Dev");
  await run("todo", "remove", (await run("todo", "add", "A todo that was removed")).id);
  await run("todo", "scan");
  const old = await run("remember", "Totals are floats");
  const about = ["--about", "src/cart.js#cartTotal", "--why", "Floats drift", "--alternatives", "Decimals"];
  const { id } = await run("remember", "Totals are in cents", ...about, "--replaces", old.id, "--pin");
  await run("notes", "edit", id, "--text", "Totals are whole cents", "--tags", "money");
  const question = await run("remember", "Do halves go up?", "--kind", "question");
  await run("notes", "answer", question.id, "Yes, always");
  await run("remember", "Tax is rounded once for each order", "--about", "src/tax.js#taxOf", "--share");
  repo.commit("Share a note");
  await run("forget", (await run("remember", "The safe opens with the founder's birthday")).id);
  await run("summarize", "src/cart.js", "Adds up a cart.");
}

async function converse() {
  const session = new ClaudeSession(repo);
  const usage = { input_tokens: 1200, output_tokens: 80 };
  const onFile = (tool_name, path) => ({ tool_name, tool_input: { file_path: repo.at(path).path } });
  session.start();
  session
    .user("Round the discount to whole cents.")
    .bash("npm test", "not ok 1 - discount rounds to whole cents\n# fail 1", 1)
    .write("src/discount.js", "export const discount = (cents) => Math.round(cents * 0.9);\n")
    .bash("npm test", "# fail 0")
    .reply("The discount was applied after rounding.", { id: "msg_1", model: "claude-sonnet-4-5", usage });
  session.hook("PreToolUse", onFile("Read", "src/steps.js"));
  session.hook("PostToolUse", onFile("Edit", "src/tax.js"));
  session.end();
  await run("goodbye", "Refunds are next", "--next", "Ask about fees", "--ai");
  repo.commit("Round the discount");
  const forgotten = new ClaudeSession(repo).user("Plan the surprise party.").reply("Friday.").end();
  await run("forget", forgotten.id);
  await run("handoff", "--ai");
  await run("pause", "A private call");
  await run("resume");
}

async function dispatchAndImport() {
  await run("protocol", "deprecate", (await run("protocol", "register", "Answer at length.")).id);
  await run("protocol", "register", "Answer in one line.", "--pair", "user:default");
  await run("dispatch", "run", (await run("dispatch", "create", "Write the refund policy")).id);
  await run("dispatch", "create", "Review the prices", "--body", "Look for fractions.");
  await run("ablate", box.write("tasks.json", '[{ "title": "Review the cart" }]'), "--condition", "cache");
  await run("log", "deploy", "Went to staging", "--data", "build=7");
  await run("automation", "fire");
  repo.write(".devctx/state.json", '{ "projectName": "shop" }');
  repo.write(".devctx/branches/receipts.md", "Receipts need a logo.\n");
  await run("import", "devctx");
  await run("config", "set", "obsidian.vault", dirname(box.write("home/vault/Home.md", "")));
  await run("sync", "--obsidian");
  await using _server = await startServer(repo, "mcp", "--http");
}

/** Closing the last connection moves the write-ahead log into the file. */
function saveDatabase(file, name) {
  const db = new DatabaseSync(file);
  db.prepare("SELECT * FROM migrations").all();
  db.close();
  writeFileSync(join(out, `${name}.gz`), gzipSync(readFileSync(file), { level: 9 }));
}

async function save() {
  const { file } = await run("snapshot");
  const folder = join("snapshots", basename(dirname(file)));
  mkdirSync(join(out, folder), { recursive: true });
  await run("export", "--out", join(out, "export.jsonl"));
  saveDatabase(file, join(folder, basename(file)));
  copyFileSync(join(dirname(file), "about.txt"), join(out, folder, "about.txt"));
  saveDatabase(repo.at(".git/lorepin/store.db").path, "store.db");
  saveDatabase(data.at("user.db").path, "user.db");
  copyFileSync(globSync(repo.at(".lorepin/notes/*.md").path)[0], join(out, "team-note.md"));
  writeFileSync(join(out, "repository.gz"), gzipSync(`${repo.git("fast-export", "--all")}\n`, { level: 9 }));
}

try {
  for (const step of [setUp, writeTodosAndNotes, converse, dispatchAndImport, save]) await step();
} finally {
  rmSync(ROOT, { recursive: true });
}
