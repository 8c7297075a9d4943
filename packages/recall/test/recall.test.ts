import { Conversation, callTool, data, failure, run, shop, text } from "@lorepin/feature-testkit";
import { CART, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { recalled, remember } from "./helpers.ts";

async function busyShop(box: Sandbox) {
  const repo = await shop(box);
  await new Conversation(repo, { daysAgo: 10 })
    .user("Is a voucher a discount?")
    .reply("It is a way to pay.")
    .end();
  repo.git("checkout", "-b", "gifts");
  await new Conversation(repo)
    .user("Let a voucher expire.")
    .write("src/gift.js", "1")
    .reply("They now last a year.")
    .end();
  repo.commit("Expire gift cards\n\nA voucher lasts a year.");
  await remember(repo, "A voucher is never cash", { about: ["src/cart.js#cartTotal"] });
  await data(repo, "todo add", { text: "Refund a voucher" });
  await data(repo, "log", { type: "release", message: "Shipped the voucher page" });
  await data(repo, "goodbye", { message: "Voucher emails are next" });
  return repo;
}

test("one search covers everything, a hit for each thing, and the agent's own memory files stay as they are", async () => {
  using box = new Sandbox();
  const repo = await busyShop(box);
  const memory = (root: string) =>
    box.home.at(`.claude/projects/${root.replace(/[^A-Za-z0-9]/g, "-")}/memory`);
  memory(repo.path).write(
    "codes.md",
    "---\nname: codes\ndescription: Formats\n---\nA voucher code has 12 digits.\n",
  );
  memory(`${repo.path}-two`).write("other.md", "Another project's voucher.\n");
  const before = box.home.at(".claude").snapshot();
  const hits = await data(repo, "recall", { query: "vouchers", limit: 20 });
  expect(
    hits
      .map(({ kind }) => kind)
      .sort()
      .join(" "),
  ).toBe("commit event handoff memory message message note record todo");
  expect(hits.every(({ at, text }) => Date.parse(at) > 0 && /voucher/i.test(text))).toBe(true);
  expect(box.home.at(".claude").snapshot()).toEqual(before);
  expect(await data(repo, "recall", { query: "voucher", limit: 2 })).toEqual(hits.slice(0, 2));
});

test("filters narrow by kind, branch, file and date, with or without words", async () => {
  using box = new Sandbox();
  const repo = await busyShop(box);
  expect(await recalled(repo, { query: "voucher", kind: "todo" })).toEqual(["Refund a voucher"]);
  expect(await recalled(repo, { query: "voucher", branch: "main" })).toEqual(["Is a voucher a discount?"]);
  expect(await recalled(repo, { query: "voucher", until: "5d" })).toEqual(["Is a voucher a discount?"]);
  expect(await recalled(repo, { query: "voucher", since: "yesterday", kind: "user" })).toEqual([
    "Let a voucher expire.",
  ]);
  expect(await recalled(repo.at("src"), { file: "gift.js", kind: "agent" })).toEqual([
    "They now last a year.",
  ]);
  expect(await recalled(repo, { query: "voucher", file: "src/cart.js" })).toEqual([
    "A voucher is never cash",
  ]);
  expect((await failure(repo, "recall", { query: "x", since: "2026-02-30" })).code).toBe("USAGE");
  expect((await failure(repo, "recall")).code).toBe("USAGE");
});

test("a hit can be read with the messages around it", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const session = new Conversation(repo);
  for (let n = 0; n < 5; n++)
    session.user(`Question ${n}${n === 2 ? " on zebras" : ""}`).reply(`Answer ${n}`);
  new Conversation(repo).user("Another conversation");
  const [{ id }] = await data(repo, "recall", { query: "zebra" });
  expect(await recalled(repo, { around: id, limit: 1 })).toEqual([
    "Answer 1",
    "Question 2 on zebras",
    "Answer 2",
  ]);
  expect(await recalled(repo, { around: id, limit: 50 })).toHaveLength(10);
  expect((await failure(repo, "recall", { around: "m9999" })).text).toContain("Nothing has the id");
});

test("an agent gets the start of a long reply and the way to the rest, and forgetting it leaves no part", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const reply = Array.from({ length: 3000 }, (_, n) => `Zebra number ${n}.`).join(" ");
  await new Conversation(repo).user("Count them.").reply(reply).end();
  const [{ id }] = await data(repo, "recall", { query: "zebra", kind: "message" });
  expect(await text(repo, "recall", { around: id })).toContain(reply);
  const told = (await callTool(repo, "recall", { around: id })).text;
  expect(told.length).toBeLessThan(9000);
  expect(told).toContain(`pass ${id} as conversation`);
  expect((await callTool(repo, "recall", { conversation: id, page: 3 })).text).toContain("number 1500.");
  await data(repo, "forget", { id });
  expect(await text(repo, "export")).not.toContain("Zebra");
});

test("any query in any script is found, and none is a syntax error", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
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
  for (const text of ["Node 20 is old", ...Object.values(cases)]) new Conversation(repo).user(text);
  for (const [query, text] of Object.entries(cases))
    expect((await recalled(repo, { query }))[0], query).toBe(text);
  for (const query of ["'", '"', "(", "%", "\\", "AND"])
    expect(await data(repo, "recall", { query })).toEqual([]);
});

test("it follows what changes, marks a stale note, and builds a damaged index again", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const session = new Conversation(repo).user("First words");
  const { id } = await remember(repo, "Rounds half up", { about: ["src/cart.js#cartTotal"] });
  expect((await recalled(repo, { query: "words rounds" })).sort()).toEqual(["First words", "Rounds half up"]);
  expect(await recalled(repo, { query: id })).toEqual(["Rounds half up"]);
  session.reply("Later words");
  await data(repo, "notes edit", { id, text: "Goes half up" });
  repo.write("src/cart.js", CART.replace("round", "floor"));
  expect((await recalled(repo, { query: "words rounds" })).sort()).toEqual(["First words", "Later words"]);
  expect(await text(repo, "recall", { query: "half" })).toContain("STALE (changed)");
  repo.write(".git/lorepin/recall-2.db", "garbage");
  const rebuilt = await run(repo, "recall", { query: "half" });
  expect(rebuilt.text).toContain("Goes");
  expect(rebuilt.warnings.join()).toContain("built again");
});

test("an agent is not given the question that it is answering", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const session = new Conversation(repo)
    .user("Zebras are striped.")
    .reply("Noted.")
    .user("What did I say of zebras?");
  expect(await recalled(repo.with({ CLAUDE_CODE_SESSION_ID: session.id }), { query: "zebras" })).toEqual([
    "Zebras are striped.",
  ]);
});

test("a commit made during a pause is not indexed", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await data(repo, "pause");
  repo.commit("Unannounced feature");
  await data(repo, "resume");
  expect(await recalled(repo, { query: "unannounced" })).toEqual([]);
});
