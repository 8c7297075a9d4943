import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tryLock } from "@lorepin/core-store/internal";
import { Conversation, callTool, data, failure, initProject, shop, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember } from "./helpers.ts";

const TAX = `export function tax(order) {
  const rate = ratesByCountry[order.country] ?? ratesByCountry["default"];
  const taxable = order.items.filter((item) => !item.isExempt);
  const net = sum(taxable);
  return Math.floor(net * rate + order.shippingSurcharge);
}
`;
const FEE = "export function fee(order) {\n  return order.isExpress ? expressFeeInCents : 0;\n}\n";
const ASKED = "Round the tax down, as the auditor wants.";

const why = (repo: Folder, place: string, more = {}) => data(repo, "why", { place, ...more });
const subjects = async (repo: Folder, place: string) =>
  (await why(repo, place)).commits.map(({ subject }) => subject);

test("names the commit, request and notes of a symbol, past a squash, a rename and formatters", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("checkout", "-b", "tax");
  const first = new Conversation(repo)
    .user(ASKED)
    .reply("Shall I use floor?")
    .user("yep")
    .write("src/a.js", TAX);
  repo.commit("wip");
  const second = new Conversation(repo).user("Charge for express delivery.").write("src/a.js", TAX + FEE);
  repo.commit("more");
  repo.git("checkout", "main");
  repo.git("merge", "--squash", "tax");
  repo.commit("Add tax (#4)");
  repo.git("mv", "src/a.js", "src/tax é.js");
  repo.commit("Rename");
  const quoted = (TAX + FEE).replaceAll('"', "'").replaceAll(";", "");
  repo.commit("Format", { "src/tax é.js": quoted });
  const listed = repo.commit("Lint", { "src/tax é.js": quoted.replace("const net", "let net") });
  repo.write(".git-blame-ignore-revs", `# Lint\n${listed}\n${"1".repeat(40)}\n`);
  await remember(repo, "The auditor checks this", { about: ["src/tax é.js#tax"] });

  expect(await why(repo, "src/tax é.js#tax")).toMatchObject({
    commits: [{ subject: "Add tax (#4)", formerPath: "src/a.js", lines: [{ start: 1, end: 6 }] }],
    conversations: [{ id: first.id, request: ASKED, agreedTo: "Shall I use floor?" }],
    notes: [{ text: "The auditor checks this" }],
  });
  expect(await why(repo, "src/tax é.js:8")).toMatchObject({ conversations: [{ id: second.id }], notes: [] });
  expect(await text(repo, "why", { place: "src/tax é.js", limit: 1 })).toContain("Left out: 1 conversation.");
});

test("follows code into another file, and counts brackets that matter as a change", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = new Conversation(repo).user(ASKED).write("src/a.js", TAX + FEE);
  repo.commit("Add tax");
  repo.commit("Split", { "src/a.js": FEE, "src/cart.js": repo.read("src/cart.js") + TAX });
  expect(await why(repo, "src/cart.js#tax")).toMatchObject({
    commits: [{ subject: "Add tax" }],
    conversations: [{ id }],
  });
  repo.commit("Add", { "src/b.js": "export const c = a + b * 2;\n" });
  repo.commit("Fix", { "src/b.js": "export const c = (a + b) * 2;\n" });
  expect(await subjects(repo, "src/b.js:1")).toEqual(["Fix"]);
});

test("tells uncommitted lines, sums up a plan, and gives no conversation a person's line", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const plan =
    "Implement the following plan:\n\n# Express fee\n\n## Context\n\nCouriers cost more.\n\n## Steps\n\nEdit it.";
  const { id } = new Conversation(repo).user(plan).write("src/fee.js", FEE);
  const told = { conversations: [{ id, request: "Express fee: Couriers cost more." }] };
  expect(await why(repo, "src/fee.js:2")).toMatchObject({
    ...told,
    commits: [],
    uncommitted: [{ start: 2, end: 2 }],
  });
  repo.commit("Add the fee", { "src/fee.js": `${FEE}export const writtenByHand = true;\n` });
  expect(await why(repo, "src/fee.js:2")).toMatchObject(told);
  expect((await why(repo, "src/fee.js:4")).conversations).toEqual([]);
  const later = new Conversation(repo).user(ASKED).write("src/fee.js", repo.read("src/fee.js") + TAX);
  expect(await why(repo, "src/fee.js#tax")).toMatchObject({ commits: [], conversations: [{ id: later.id }] });
});

test("refuses what read refuses, and hides what was done during a pause", async () => {
  using box = new Sandbox();
  const deny = JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } });
  const repo = await shop(box, {
    ".claude/settings.json": deny,
    "private/a.js": TAX,
    "private/b.js": FEE,
    ".env": "A=1\n",
  });
  const agent = { client: "claude-code" };
  expect((await failure(repo, "why", { place: "private/b.js:1" }, agent)).text).toContain("deny rule");
  expect((await failure(repo, "why", { place: ".env" })).text).toContain("keys or passwords");
  expect((await failure(repo, "why", { place: "src" })).text).toContain("is a folder");
  expect((await failure(repo, "why", { place: "src/cart.js#nothing" })).code).toBe("NOT_FOUND");
  repo.git("mv", "private/a.js", "src/a.js");
  repo.commit("Publish");
  expect(await text(repo, "why", { place: "src/a.js" })).toContain("then in private/a.js");
  expect((await callTool(repo, "why", { place: "src/a.js" }, agent)).text).toMatch(
    /^src\/a.js(?!.*private)/s,
  );
  await data(repo, "pause");
  new Conversation(repo)
    .user("Charge a secret fee.")
    .write("src/fee.js", "export const fee = secretAmountInCents;\n");
  repo.commit("Add the secret fee");
  expect(await why(repo, "src/fee.js")).toMatchObject({
    commits: [{ subject: "(made while paused)" }],
    conversations: [],
  });
});

test("tells two conversations and a person apart in one rebased commit, which a formatter wrapped", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.git("checkout", "-b", "tax");
  const first = new Conversation(repo).user(ASKED).write("src/a.js", TAX);
  const second = new Conversation(repo).user("Charge for express delivery.").write("src/a.js", TAX + FEE);
  const wrapped = TAX.replace("= sum(taxable)", "= sum(\n    taxable,\n  )");
  repo.commit("Add tax", { "src/a.js": wrapped.replace("  return", "  audit(order);\n  return") + FEE });
  repo.git("checkout", "main");
  repo.commit("Other work", { "other.js": "1\n" });
  repo.git("rebase", "main", "tax");
  repo.git("mv", "src/a.js", "src/b.js");
  const range = (start: number, end: number) => ({ start, end });
  expect(await why(repo, "src/b.js")).toMatchObject({
    commits: [{ subject: "Add tax" }],
    conversations: [
      { id: first.id, lines: [range(1, 6), range(8, 8)] },
      { id: second.id, lines: [range(10, 12)] },
    ],
  });
});

test("says nothing that was forgotten", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = new Conversation(repo).user(ASKED).write("src/a.js", TAX);
  const sha = repo.commit("Please the auditor");
  const note = await remember(repo, "The auditor checks this", { about: ["src/a.js"] });
  const told = () => text(repo, "why", { place: "src/a.js" });
  expect((await told()).match(/auditor/g)).toHaveLength(3);
  const [message] = await data(repo, "recall", { query: "auditor", kind: "message" });
  for (const id of [message.id, sha, note.id]) await data(repo, "forget", { id }, { yes: true });
  expect(await told()).not.toContain("auditor");
  await data(repo, "forget", { id }, { yes: true });
  expect(await why(repo, "src/a.js")).toMatchObject({
    commits: [{ sha, subject: "(forgotten)" }],
    conversations: [],
  });
});

test("works from history before init, and says when a clone lacks the older commits", async () => {
  using box = new Sandbox();
  const origin = box.repo("origin");
  origin.commit("Add the fee", { "fee.js": FEE });
  origin.commit("Other work", { "other.js": "1\n" });
  const clone = origin.at("../clone");
  origin.git("clone", "--no-local", "--depth=1", origin.path, clone.path);
  const { id } = new Conversation(clone).user(ASKED).write("tax.js", TAX);
  clone.commit("Add tax");
  await initProject(clone);
  expect(await why(clone, "tax.js:3")).toMatchObject({ conversations: [{ id, request: ASKED }] });
  expect(await text(clone, "why", { place: "fee.js" })).toContain("This clone is shallow");
});

test("a word after a progress report is no agreement", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  new Conversation(repo).user(ASKED).reply("I am starting an agent.").user("yep").write("src/a.js", TAX);
  const told = await text(repo, "why", { place: "src/a.js" });
  expect(told).toContain(ASKED);
  expect(told).not.toContain("agreed");
});

test("counts white space that changes what the code does, and no other", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const inLoop =
    "def total(items):\n    sum = 0\n    for item in items:\n        sum += item\n        return round(sum)\n";
  const label = 'export function label(parts) {\n  return parts.join("");\n}\n';
  repo.commit("Add", { "total.py": inLoop, "label.js": label });
  const fixed = inLoop.replace("    return", "return").replace("+= item", "+= item.price");
  const { id } = new Conversation(repo).user("Add up all the items.").write("total.py", fixed);
  repo.commit("Fix", { "label.js": label.replace('""', '" "') });
  expect(await why(repo, "total.py:5")).toMatchObject({
    commits: [{ subject: "Fix" }],
    conversations: [{ id }],
  });
  expect(await subjects(repo, "total.py:3")).toEqual(["Add"]);
  expect(await subjects(repo, "label.js:2")).toEqual(["Fix"]);

  const flat = "def pay(order):\n    charge(order)\n    notify(order)\n";
  repo.commit("Pay", { "pay.py": flat });
  repo.commit("Use tabs", { "pay.py": flat.replaceAll("    ", "\t") });
  expect(await subjects(repo, "pay.py:2")).toEqual(["Pay"]);
  repo.commit("Lock", { "pay.py": "def pay(order):\n\twith lock:\n\t\tcharge(order)\n\t\tnotify(order)\n" });
  expect(await subjects(repo, "pay.py:3")).toEqual(["Pay"]);
  repo.commit("Unlock", { "pay.py": flat.replaceAll("    ", "\t") });
  expect(await subjects(repo, "pay.py:2")).toEqual(["Pay"]);
});

test("gives a changed value to whoever changed it, however short the edit", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const limits = (seconds: number, tries: number) =>
    `export const timeoutInSeconds = ${seconds};\n\nexport const maximumAttempts = ${tries};\n`;
  const first = new Conversation(repo).user("Set the limits.").write("limits.js", limits(30, 3));
  repo.commit("Add limits", { "limits.js": limits(300, 3) });
  expect((await why(repo, "limits.js:1")).conversations).toEqual([]);
  const check = "export const mayRefund = (user) => user.isAdministrator;\n";
  new Conversation(repo).user("Let admins refund.").write("refund.js", check);
  repo.commit("Allow refunds", { "refund.js": check.replace(";", " || true;") });
  expect((await why(repo, "refund.js:1")).conversations).toEqual([]);
  expect(await why(repo, "limits.js:3")).toMatchObject({ conversations: [{ id: first.id }] });
  const edit = { file_path: repo.at("limits.js").path, old_string: "= 3;", new_string: "= 5;" };
  const { id } = new Conversation(repo).user("Try more often.").tool("Edit", edit, { content: "Updated" });
  repo.commit("Retry more", { "limits.js": limits(300, 5) });
  expect(await why(repo, "limits.js:3")).toMatchObject({
    conversations: [{ id, request: "Try more often." }],
  });
});

test("answers the same with a commit graph, whether that is behind the branch or damaged", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.commit("Add tax", { "src/a.js": TAX + FEE });
  repo.commit("Split", { "src/a.js": FEE, "src/cart.js": repo.read("src/cart.js") + TAX });
  const objects = repo.git("count-objects", "-v");
  await data(repo, "related", { index: true });
  const graph = repo.at(".git/lorepin/commit-graph/info/commit-graph").path;
  // This is the name of the part that holds each commit's changed paths.
  expect(readFileSync(graph, "latin1")).toContain("BDAT");
  expect(repo.git("count-objects", "-v")).toBe(objects);
  expect(existsSync(repo.at(".git/objects/info/commit-graph").path)).toBe(false);
  expect(await subjects(repo, "src/cart.js#tax")).toEqual(["Add tax"]);
  repo.commit("Take rates", {
    "src/cart.js": repo.read("src/cart.js").replace("tax(order)", "tax(order, rates)"),
  });
  expect(await subjects(repo, "src/cart.js#tax")).toEqual(["Add tax", "Take rates"]);
  rmSync(graph);
  writeFileSync(graph, "not a graph, though long enough to be taken for one".repeat(50));
  expect(await subjects(repo, "src/cart.js#tax")).toEqual(["Add tax", "Take rates"]);
});

test("gives each overload its own lines, with the index and without", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const java =
    "class A {\n  int fee() { return 0; }\n\n  int fee(int cents) { return cents; }\n\n  int tax() { return 1; }\n}\n";
  repo.commit("Add fees", { "A.java": java });
  const lines = async () => [(await why(repo, "A.java#fee")).lines, (await why(repo, "A.java#tax")).lines];
  const expected = [
    [
      { start: 2, end: 2 },
      { start: 4, end: 4 },
    ],
    [{ start: 6, end: 6 }],
  ];
  expect(await lines()).toEqual(expected);
  await data(repo, "related", { index: true });
  expect(await lines()).toEqual(expected);
});

test("answers the same with a commit graph in a worktree, and after history was rewritten or replaced", async () => {
  using box = new Sandbox();
  const main = await shop(box);
  const folder = box.folder('work: "ü"');
  main.git("worktree", "add", "-b", "tax", folder.path);
  folder.commit("Add tax", { "src/ü.js": TAX });
  folder.commit("Add fee", { "src/ü.js": TAX + FEE });
  await data(folder, "related", { index: true });
  expect(await subjects(folder, "src/ü.js#fee")).toEqual(["Add fee"]);
  folder.git("commit", "--amend", "-m", "Add the fee");
  folder.git("reflog", "expire", "--expire=all", "--all");
  folder.git("gc", "--prune=now");
  expect(await subjects(folder, "src/ü.js#fee")).toEqual(["Add the fee"]);
  folder.git("replace", "--graft", "HEAD", "main");
  expect(await subjects(folder, "src/ü.js#tax")).toEqual(["Add the fee"]);
});

test("follows a file that once had a name that is not UTF-8", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const former = Buffer.concat([Buffer.from(repo.at("src/").path), Buffer.from("/\xe4.js", "latin1")]);
  writeFileSync(former, TAX);
  repo.commit("Add tax");
  rmSync(former);
  repo.commit("Rename", { "src/a.js": TAX });
  expect(await subjects(repo, "src/a.js#tax")).toEqual(["Add tax"]);
});

test("leaves a commit graph alone that another process is writing", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const draft = repo.write(".git/lorepin/commit-graph/info/commit-graph.lock", "");
  {
    using _held = tryLock(repo.at(".git/lorepin/commit-graph.lock").path);
    await data(repo, "related", { index: true });
    expect(existsSync(draft)).toBe(true);
  }
  await data(repo, "related", { index: true });
  expect([draft, draft.replace(/\.lock$/, "")].map(existsSync)).toEqual([false, true]);
});
