import { CART, ClaudeSession, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { json, recalled, remember, shop } from "./helpers.ts";

function busyShop(box: Sandbox) {
  const repo = shop(box);
  new ClaudeSession(repo, { daysAgo: 10 })
    .user("Is a voucher a discount?")
    .reply("It is a way to pay.")
    .end();
  repo.git("checkout", "-b", "gifts");
  const session = new ClaudeSession(repo)
    .user("Let a voucher expire.")
    .write("src/gift.js", "1")
    .reply("They now last a year.")
    .end();
  repo.commit("Expire gift cards\n\nA voucher lasts a year.");
  remember(repo, "A voucher is never cash", "--about", "src/cart.js#cartTotal");
  repo.lorepin("todo", "add", "Refund a voucher");
  repo.lorepin("log", "release", "Shipped the voucher page");
  repo.lorepin("goodbye", "Voucher emails are next");
  return { repo, session };
}

test("one search covers everything, a hit for each thing, and the agent's own memory files stay as they are", () => {
  using box = new Sandbox();
  const { repo } = busyShop(box);
  const memory = (root: string) =>
    box.home.at(`.claude/projects/${root.replace(/[^A-Za-z0-9]/g, "-")}/memory`);
  memory(repo.path).write(
    "codes.md",
    "---\nname: codes\ndescription: Formats\n---\nA voucher code has 12 digits.\n",
  );
  memory(`${repo.path}-two`).write("other.md", "Another project's voucher.\n");
  const before = box.home.at(".claude").snapshot();
  const hits = json(repo, "recall", "vouchers", "--limit", "20");
  expect(
    hits
      .map(({ kind }) => kind)
      .sort()
      .join(" "),
  ).toBe("commit event handoff memory message message note record todo");
  expect(hits.every(({ at, text }) => Date.parse(at) > 0 && /voucher/i.test(text))).toBe(true);
  expect(box.home.at(".claude").snapshot()).toEqual(before);
  expect(json(repo, "recall", "voucher", "--limit", "2")).toEqual(hits.slice(0, 2));
});

test("filters narrow by kind, branch, file and date, with or without words", () => {
  using box = new Sandbox();
  const { repo } = busyShop(box);
  expect(recalled(repo, "voucher", "--kind", "todo")).toEqual(["Refund a voucher"]);
  expect(recalled(repo, "voucher", "--branch", "main")).toEqual(["Is a voucher a discount?"]);
  expect(recalled(repo, "voucher", "--until", "5d")).toEqual(["Is a voucher a discount?"]);
  expect(recalled(repo, "voucher", "--since", "yesterday", "--kind", "user")).toEqual([
    "Let a voucher expire.",
  ]);
  expect(recalled(repo.at("src"), "--file", "gift.js", "--kind", "agent")).toEqual(["They now last a year."]);
  expect(recalled(repo, "voucher", "--file", "src/cart.js")).toEqual(["A voucher is never cash"]);
  expect(repo.cli("recall", "x", "--since", "2026-02-30").status).toBe(2);
  expect(repo.cli("recall").status).toBe(2);
});

test("a hit can be read with the messages around it", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo);
  for (let n = 0; n < 5; n++)
    session.user(`Question ${n}${n === 2 ? " on zebras" : ""}`).reply(`Answer ${n}`);
  new ClaudeSession(repo).user("Another conversation");
  const [{ id }] = json(repo, "recall", "zebra");
  expect(recalled(repo, "--around", id, "--limit", "1")).toEqual([
    "Answer 1",
    "Question 2 on zebras",
    "Answer 2",
  ]);
  expect(recalled(repo, "--around", id, "--limit", "50")).toHaveLength(10);
  expect(repo.cli("recall", "--around", "m9999").stderr).toContain("Nothing has the id");
});

test("any query in any script is found, and none is a syntax error", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const cases = {
    金额: "所有金额都以整数分存储",
    データベース: "本番のデータベースは遅い",
    จำนวนเต็ม: "ราคาเป็นจำนวนเต็มเสมอ",
    결제: "결제는 카드로만 합니다",
    платежа: "Все платежи идут через шлюз",
    الأسعار: "جميع الأسعار بالسنت",
    कीमत: "कीमत हमेशा पैसे में है",
    "cafe resume": "Le résumé du café",
    '"NEAR(" OR * ^col:': "NEAR is an operator",
    "C++": "The parser is in C++",
    "??": "Prefer ?? to ||",
    "🚀": "Shipped 🚀",
    "node 22": "Needs Node 22",
    "to be": "To be or not",
    "what did we choose": "We chose pnpm",
    jwt: "We sign JWTs",
    auth: "Authentication is by key",
    parse_header: "See parseHeaders",
  };
  for (const text of ["Node 20 is old", ...Object.values(cases)]) new ClaudeSession(repo).user(text);
  for (const [query, text] of Object.entries(cases)) expect(recalled(repo, query)[0], query).toBe(text);
  for (const query of ["'", '"', "(", "%", "\\", "AND"]) expect(json(repo, "recall", query)).toEqual([]);
});

test("it follows what changes, marks a stale note, and builds a damaged index again", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo).user("First words");
  const { id } = remember(repo, "Rounds half up", "--about", "src/cart.js#cartTotal");
  expect(recalled(repo, "words rounds").sort()).toEqual(["First words", "Rounds half up"]);
  expect(recalled(repo, id)).toEqual(["Rounds half up"]);
  session.reply("Later words");
  repo.lorepin("notes", "edit", id, "--text", "Goes half up");
  repo.write("src/cart.js", CART.replace("round", "floor"));
  expect(recalled(repo, "words rounds").sort()).toEqual(["First words", "Later words"]);
  expect(repo.lorepin("recall", "half")).toContain("STALE (changed)");
  repo.write(".git/lorepin/recall-2.db", "garbage");
  expect(repo.cli("recall", "half")).toMatchObject({
    stdout: expect.stringContaining("Goes"),
    stderr: expect.stringContaining("built again"),
  });
});

test("an agent is not given the question that it is answering", () => {
  using box = new Sandbox();
  const repo = shop(box);
  const session = new ClaudeSession(repo)
    .user("Zebras are striped.")
    .reply("Noted.")
    .user("What did I say of zebras?");
  expect(recalled(repo.with({ CLAUDE_CODE_SESSION_ID: session.id }), "zebras")).toEqual([
    "Zebras are striped.",
  ]);
});

test("a commit made during a pause is not taken in", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("pause");
  repo.commit("Unannounced feature");
  repo.lorepin("resume");
  expect(recalled(repo, "unannounced")).toEqual([]);
});
