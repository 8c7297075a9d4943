import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Conversation, callTool, data, failure, text } from "@lorepin/feature-testkit";
import { type Folder, Sandbox, toldBy } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember } from "./helpers.ts";
import { CORRECTION, commitAt, PAYMENT, shopHistory } from "./shop-history.ts";

const REFUND = "The refund webhook has the same bug: it is processed twice. Fix it.";
const NOTHING = { text: "", conversations: [], notes: [], files: [] };

const related = (repo: Folder, prompt: string) => data(repo, "related", { prompt });
const send = async (conversation: Conversation, prompt: string) =>
  toldBy(await conversation.hook("UserPromptSubmit", { prompt }));

test("an old correction comes back for another file on the same subject, in any wording", async () => {
  using box = new Sandbox();
  const { repo, payment } = await shopHistory(box);
  for (const prompt of [
    REFUND,
    "Add a webhook for disputes",
    "/debug Customers report that refunds get applied twice when the webhook is retried, can you look into it?",
    "Implement the following plan:\n\n# Plan: Idempotent refunds\n\nDeduplicate the webhook in `src/webhooks/refund.js`.",
  ]) {
    const { text, conversations } = await related(repo, prompt);
    expect(conversations, prompt).toEqual([payment.id]);
    expect(text).toContain(`The user then said: “${CORRECTION}”`);
    expect(text).toContain("Asked: “Orders get marked paid twice");
  }
  expect((await related(repo, REFUND)).files.toSorted()).toEqual([
    "src/webhooks/payment.js",
    "src/webhooks/refund.js",
  ]);
});

test("a correction is known by the work that was done again, in any language, and an aside is none", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const said = "wir runden erst auf der Rechnung, sonst stimmen die Summen nicht";
  const { id } = new Conversation(repo)
    .user("Die Umsatzsteuer wird bei ermäßigten Artikeln falsch berechnet, kannst du das bitte reparieren?")
    .write("src/vat.js", "export const vat = (cents) => Math.round(cents * 0.07);\n")
    .reply("Ich runde jetzt pro Artikel.")
    .user(said)
    .write("src/vat.js", "export const vat = (cents) => cents * 0.07;\n")
    .reply("Erledigt.")
    .user("What is the weather like? If you can't tell, don't bother")
    .reply("I cannot tell.");
  for (const prompt of [
    "Bei Büchern wird die Umsatzsteuer wieder falsch berechnet",
    "Add a second rate to src/vat.js",
  ]) {
    const { conversations, text } = await related(repo, prompt);
    expect(conversations, prompt).toEqual([id]);
    expect(text).toContain(said);
    expect(text).not.toContain("weather");
  }
  expect(await related(repo, "Kannst du das bitte reparieren?")).toEqual(NOTHING);
});

test("a prompt that bears on nothing gets nothing, however recent the last work is", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  repo.git("checkout", "-b", "topic");
  new Conversation(repo).user("Darken the footer.").write("src/footer.css", "footer { color: black; }\n");
  for (const prompt of [
    "What is the capital of France?",
    "yes, commit that",
    "Set up ESLint and add a test",
    "ok lets get back to main",
    "continue",
    "/compact",
    "日本の首都はどこですか",
  ])
    expect(await related(repo, prompt), prompt).toEqual(NOTHING);
  expect(await text(repo, "related", { prompt: "thanks" })).toBe(
    "Nothing in this project's memory bears on that.",
  );
  expect((await failure(repo, "related", { prompt: " " })).text).toContain("Give the prompt");
});

test("work on the same file is told, and files come alone where no conversation edited them", async () => {
  using box = new Sandbox();
  const { repo, cart } = await shopHistory(box);
  expect(await related(repo, "add discounts to the cart total")).toMatchObject({
    conversations: [cart.id],
    files: ["src/cart.js"],
  });
  expect(await related(repo, "Make the padding in @src/footer.css smaller")).toMatchObject({
    text: "Files that are likely to matter, best first: src/footer.css",
    conversations: [],
  });
  repo.git("rm", "src/footer.css");
  expect(await related(repo, "Make the padding in @src/footer.css smaller")).toEqual(NOTHING);
});

test("at most two conversations and five files are told", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const paths = ["a", "b", "c", "d", "e", "f", "g"].map((it) => `src/coupons/${it}.js`);
  for (const [n, path] of paths.entries())
    new Conversation(repo).user(`Add coupon kind ${n}`).write(path, `export const coupon${n} = "coupon";\n`);
  const { conversations, files, text } = await related(repo, `Validate the coupons in ${paths.join(", ")}`);
  expect([conversations.length, files.length]).toEqual([2, 5]);
  expect(text.length).toBeLessThan(1000);
});

test("says what has become of the code, also for history that no hook saw", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const line = async () => (await related(repo, REFUND)).text.match(/^- Edited.*/m)?.[0];
  expect(await line()).toBe("- Edited, and unchanged since: src/webhooks/payment.js");
  commitAt(repo, 1, "Log payments", { "src/webhooks/payment.js": `${PAYMENT}log("paid");\n` });
  expect(await line()).toBe("- Edited, and changed since: src/webhooks/payment.js");
  commitAt(repo, 0.5, "Start over", { "src/webhooks/payment.js": "export const onPayment = queue;\n" });
  expect(await line()).toBe("- Edited, but those lines are not in this checkout: src/webhooks/payment.js");
});

test("a file that is only newer counts as changed once a second commit has touched it", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const code = "export const shippingFee = (weightInGrams) => Math.ceil(weightInGrams / 500) * 200;\n";
  new Conversation(repo, { daysAgo: 5 })
    .user("Charge a shipping fee by weight.")
    .write("src/shipping.js", code);
  repo.write("src/shipping.js", code);
  repo.git("add", "src/shipping.js");
  commitAt(repo, 4, "Add shipping");
  const line = async () =>
    (await related(repo, "Cap the fee in src/shipping.js")).text.match(/^- Edited.*/m)?.[0];
  expect(await line()).toBe("- Edited: src/shipping.js");
  commitAt(repo, 3, "Free from 50 euros", { "src/shipping.js": `${code}export const freeFrom = 5000;\n` });
  expect(await line()).toBe("- Edited, and changed since: src/shipping.js");
});

test("tells what was left, and the whole hand-off when asked to finish it", async () => {
  using box = new Sandbox();
  const { repo, auth } = await shopHistory(box);
  const short = await related(repo, "Let signed tokens in src/auth/tokens.js expire");
  expect(short.text).toContain("- Still open: uncommitted: src/auth/tokens.js");
  expect(short.text).not.toContain("old cookie");
  for (const prompt of [
    "Let us finish the auth migration",
    "Let’s pick up the token work",
    "continue with auth",
  ]) {
    const whole = await related(repo, prompt);
    expect(whole.conversations, prompt).toEqual([auth.id]);
    expect(whole.text).toContain("The login route still sets the old cookie.");
  }
  expect((await related(repo, "finish the footer")).conversations).toEqual([]);
});

test("tells matching notes, marked if they are stale, but none that is pinned or whose code is gone", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const approval = await remember(repo, "Refunds over 500 euros need approval", {
    about: ["src/webhooks/refund.js"],
  });
  const deploy = await remember(repo, "We deploy on Fly.io, which has a Frankfurt region");
  await remember(repo, "Refund amounts are in cents", { pin: true });
  expect((await related(repo, "fix the refund webhook")).notes).toEqual([approval.id]);
  expect((await related(repo, "How do we deploy?")).notes).toEqual([deploy.id]);
  expect((await related(repo, "Add a webhook for disputes")).notes).toEqual([]);
  repo.write(
    "src/webhooks/refund.js",
    "export const onRefund = (event) => payBack(event.order, event.amount);\n",
  );
  expect((await related(repo, "fix the refund webhook")).text).toContain("STALE (changed)");
  repo.git("rm", "-f", "src/webhooks/refund.js");
  expect((await related(repo, "refunds need approval")).notes).toEqual([]);
});

test("the hook tells it without any index, and nothing twice until a compaction", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const conversation = new Conversation(repo);
  expect(await conversation.start()).not.toContain(CORRECTION);
  const told = await send(conversation, REFUND);
  expect(told).toContain(CORRECTION);
  expect(told).toContain("src/webhooks/refund.js");
  expect(await send(conversation, "fix the refund webhook")).toBe("");
  expect(await send(new Conversation(repo), REFUND)).toContain(CORRECTION);
  await conversation.user(REFUND).reply("Looking.").start("compact");
  expect(await send(conversation, "Add a webhook for disputes")).toContain(CORRECTION);
});

test("the hook repeats neither the brief's last work nor the conversation's own", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const conversation = new Conversation(repo);
  expect(await conversation.start()).toContain("Explain the install steps");
  expect(await send(conversation, "Shorten the install steps in README.md")).not.toContain("Asked");
  conversation
    .user("Add vouchers.")
    .write("src/voucher.js", "export const voucherCodes = [];\n")
    .reply("Done.");
  await conversation.hook("Stop");
  expect(await send(conversation, "Let us finish the vouchers in src/voucher.js")).toBe("");
});

test("the context tool takes the task, with or without the brief", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const { text: both } = await callTool(repo, "context", { task: REFUND });
  expect(both).toContain("<lorepin-brief>");
  expect(both).toContain(CORRECTION);
  const { text: alone } = await callTool(repo, "context", { task: REFUND, show: "related" });
  expect(alone).toContain(CORRECTION);
  expect(alone).not.toContain("<lorepin-brief>");
  const above = await callTool(box, "context", { task: REFUND });
  expect(above).toMatchObject({ failed: false, text: expect.stringContaining("<lorepin-brief>") });
});

test("names no file that the agent may not read, and no secret one", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  commitAt(repo, 1, "Add keys", { "refund-webhook.pem": "key\n" });
  repo.write(
    ".claude/settings.json",
    JSON.stringify({ permissions: { deny: ["Read(./src/webhooks/payment.js)"] } }),
  );
  const told = await send(new Conversation(repo), REFUND);
  expect(told).toContain("src/webhooks/refund.js");
  expect(told).not.toMatch(/payment\.js|\.pem/);
});

test("a forgotten conversation is not told, and its words are in no file", async () => {
  using box = new Sandbox();
  const { repo, payment } = await shopHistory(box);
  expect((await related(repo, REFUND)).text).toContain(CORRECTION);
  await data(repo, "forget", { id: payment.id }, { yes: true });
  const folder = join(repo.path, ".git/lorepin");
  const files = readdirSync(folder).filter((name) => /\.db/.test(name) && existsSync(join(folder, name)));
  expect(files.filter((name) => readFileSync(join(folder, name)).includes("two pods"))).toEqual([]);
  expect((await related(repo, REFUND)).conversations).toEqual([]);
});

test("once work is under way, a request for documentation brings no earlier one", async () => {
  using box = new Sandbox();
  const { repo } = await shopHistory(box);
  const ask = "Also mention the install steps in README.md";
  expect(await send(new Conversation(repo), ask)).toContain("Explain the install steps");
  const conversation = new Conversation(repo).user("Add vouchers.").reply("Done.");
  await conversation.hook("Stop");
  expect(await send(conversation, ask)).toBe("");
});
