// Reading conversations, the reasons behind code, what agents are told, and search, in a real Chromium.
import { ClaudeSession, Sandbox, startServer } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { goTo, json, plainProject, see, useBrowser, violations } from "./page.ts";

const { open } = useBrowser();

const REPLY = `## The plan

Round **once**, in \`total\`. See [the spec](https://example.com/spec), [this](javascript:alert(1)) and ![a chart](https://example.com/a.png).

- [x] cents &amp; euros
- <b>not bold</b>

| Case | Cents |
| --- | --: |
| Thirds | 3334 |

\`\`\`js
const sum = a < b;
\`\`\`
`;

const link = (page, name) => page.getByRole("main").getByRole("link", { name }).first();
const button = (page, name) => page.getByRole("main").getByRole("button", { name }).first();

async function expectOpenedAt(page, text) {
  const marked = page.locator(".turns > [aria-current]", { hasText: text });
  await marked.waitFor();
  const { y } = await marked.boundingBox();
  expect(y >= 0 && y < page.viewportSize().height, `${text} is at ${y}`).toBe(true);
}

async function expectAccessible(page) {
  await page.locator(".loading").first().waitFor({ state: "detached" });
  for (const [colorScheme, width] of [
    ["dark", 360],
    ["light", 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect(await violations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

async function search(page, query) {
  await goTo(page, "Search");
  await page.getByRole("searchbox").fill(query);
  await page.keyboard.press("Enter");
}

test("a conversation is read whole, formatted, and from the place that a card, a hit or an id names", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  const chat = new ClaudeSession(repo);
  const earlier = (n) => new Date(Date.UTC(2026, 0, 5, 12, 0, n)).toISOString();
  for (let turn = 1; turn <= 50; turn++) {
    chat.user(`Explain step ${turn} of the checkout.`, { timestamp: earlier(2 * turn) });
    const content = [{ type: "text", text: turn === 30 ? "The zeppelin has landed." : `Answer ${turn}.` }];
    chat.record({
      type: "assistant",
      message: { role: "assistant", content },
      timestamp: earlier(2 * turn + 1),
    });
  }
  chat.user("Now round the total to whole cents.").reply(REPLY).bash("npm test", "1 failed", 1);
  chat.write("src/cart.js", "export const total = Math.round;\n").shell('git commit -am "Round the total"');
  const long = Array.from({ length: 1000 }, (_, n) => `Sentence number ${n}.`).join(" ");
  chat.reply(long);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url, { timezoneId: "Pacific/Kiritimati" });

  await goTo(page, "Timeline");
  const firstDay = page.locator(".day", { hasText: "January 6, 2026" });
  await firstDay.getByRole("link", { name: /Explain step \d+/ }).waitFor();
  expect(await firstDay.textContent()).not.toMatch(/whole cents|1 commit/);
  await page
    .locator(".conversation", { hasText: "resumed" })
    .getByRole("link", { name: "whole cents" })
    .click();
  await expectOpenedAt(page, "Now round the total");
  const reply = page.locator(".markdown", { hasText: "The plan" });
  expect(await reply.locator("strong, code, td, pre").allTextContents()).toEqual([
    "once",
    "total",
    "Thirds",
    "3334",
    "const sum = a < b;\n",
  ]);
  expect(await reply.locator("li").allTextContents()).toEqual(["☑ cents & euros", "<b>not bold</b>"]);
  expect(await reply.locator("a").evaluateAll((all) => all.map((it) => it.href))).toEqual([
    "https://example.com/spec",
    "https://example.com/a.png",
  ]);
  expect(await page.locator("main :is(img, b)").count()).toBe(0);
  expect((await page.locator(".action").allTextContents()).join("\n")).toMatch(
    /failed npm test.*edited src\/cart.js.*committed \w{7} Round the total/s,
  );
  expect(await page.locator(".markdown").last().textContent()).toBe(long);
  await expectAccessible(page);

  await page.goBack();
  await page.locator(".happening").getByRole("link", { name: "Round the total" }).click();
  await expectOpenedAt(page, "Round the total");
  await search(page, "zeppelin");
  await link(page, "Open the conversation").click();
  await expectOpenedAt(page, "The zeppelin has landed.");
  const said = page.locator(".user > .text");
  for (const [side, text] of [
    ["earlier", "step 9 of"],
    ["earlier", "step 1 of"],
    ["later", "Now round"],
  ]) {
    await button(page, `Show ${side} messages`).click();
    await said.getByText(text).waitFor();
  }
  expect(await said.allTextContents()).toEqual([
    ...Array.from({ length: 50 }, (_, n) => `Explain step ${n + 1} of the checkout.`),
    "Now round the total to whole cents.",
  ]);

  await page.keyboard.press("c");
  await page.getByRole("list", { name: "The conversations" }).getByRole("link").click();
  await link(page, "Go to the end").click();
  await see(page, "Sentence number 999");
  const top = await said.first().textContent();
  chat.user("One more thing.");
  await see(page, "One more thing.");
  expect(await said.first().textContent()).toBe(top);

  const [{ id }] = json(repo, "recall", "zeppelin");
  await page.getByLabel("The id of").fill(id);
  await page.keyboard.press("Enter");
  await expectOpenedAt(page, "zeppelin");
  expect(page.faults).toEqual([]);
  expect([...new Set(page.asked.map((it) => new URL(it.url()).origin))]).toEqual([server.origin]);
  await page.getByLabel("The id of").fill("m99999");
  await page.keyboard.press("Enter");
  await see(page, "No conversation, message or hand-off has the id m99999");
});

test("search opens whole files and finds more, with filters; code says why it is so and where it is used", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  const filler = (from) =>
    Array.from({ length: 150 }, (_, n) => `export const filler${from + n} = ${n};\n`).join("");
  repo.commit("Add the till", {
    "src/till.js":
      'import { voucherFee } from "./fees.js";\n\nexport const charge = (cents) => voucherFee(cents);\n',
    "assets/voucher.txt": "Nothing here has the word.\n",
  });
  const chat = new ClaudeSession(repo);
  for (let n = 1; n <= 14; n++) chat.user(`What is voucher number ${n} good for?`).reply("A discount.");
  const fee = "export function voucherFee(cents) {\n  return Math.ceil(cents * 0.03);\n}\n";
  chat
    .user("Charge three percent on gift cards, rounded up.")
    .write("src/fees.js", filler(0) + fee + filler(150));
  chat.shell('git add -A && git commit -m "Add the fee"');
  repo.lorepin("remember", "The voucher fee is the bank's", "--about", "src/fees.js#voucherFee");
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  const [code, memory] = ["Code", "Memory"].map((name) =>
    page.locator(".panel", { has: page.getByRole("heading", { name }) }).locator(".hits > li"),
  );

  await search(page, "voucher");
  await memory.nth(11).waitFor();
  expect(await memory.count()).toBe(12);
  await button(page, "Show more of the memory").click();
  await memory.nth(14).waitFor();
  await code.first().waitFor();
  expect(await code.locator(".strong > a").count()).toBe(await code.count());
  await page.getByLabel("Kind").selectOption("note");
  await expect
    .poll(() => memory.allTextContents(), { timeout: 15_000 })
    .toEqual([expect.stringContaining("the bank's")]);

  await button(page, "export function voucherFee").click();
  await button(page, "Why, and uses").click();
  await see(page, "Uses of voucherFee");
  await link(page, "src/till.js:3").waitFor();
  await page.locator(".about-code").getByText("Add the fee").waitFor();
  await expectAccessible(page);
  await button(page, "More above").click();
  await see(page, "filler40 ");
  await button(page, "Whole file").click();
  await see(page, "filler299 ");
  await link(page, "src/till.js:3").click();
  await page.locator(".marked", { hasText: "export const charge" }).waitFor();
  await button(page, "Why, and uses").click();
  await page.getByLabel("or line").fill("1");
  await page.keyboard.press("Enter");
  await see(page, /, line 1$/);

  await page.goBack();
  await link(page, "assets/voucher.txt").click();
  await see(page, "Nothing here has the word.");

  await goTo(page, "Notes");
  await button(page, "Why, and uses").click();
  await link(page, "Charge three percent").click();
  await expectOpenedAt(page, "Charge three percent");
  expect(page.faults).toEqual([]);
});

test("rules are added, dropped and promoted, open work is dropped, and a prompt can be tried", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  const chat = new ClaudeSession(repo, { daysAgo: 2 });
  chat
    .user("Add gift vouchers with an expiry date to the checkout.")
    .write("src/vouchers.js", "export const voucherExpiry = 30;\n");
  chat.reply("Vouchers expire.").user("From now on, never edit the generated client.").reply("Understood.");
  new ClaudeSession(repo)
    .user("Rename the shipping constant.")
    .write("src/shipping.js", "export const FLAT = 1;\n");
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  const rules = () => json(repo, "rules").map(({ text }) => text);
  const undo = () => page.getByRole("button", { name: "Undo" }).click();

  await link(page, chat.id.slice(0, 8)).click();
  await see(page, "Vouchers expire.");
  await page.goBack();
  await link(page, "Rules").click();
  await link(page, "You said it").click();
  await expectOpenedAt(page, "never edit the generated client");
  await page.goBack();
  await page.getByLabel("New rule").fill("Write amounts in cents");
  await page.keyboard.press("Enter");
  await button(page, "Drop: Write amounts").dblclick();
  await see(page, "Dropped the rule “Write amounts in cents”");
  expect(rules()).toEqual([expect.stringContaining("generated client")]);
  await page.getByText("No longer in force").click();
  await expectAccessible(page);
  await button(page, "Add again: Write amounts").click();
  await button(page, "Promote: Write amounts").click();
  await page.getByRole("dialog").getByRole("button", { name: "Promote" }).click();
  await see(page, /^in (CLAUDE|AGENTS).md/);
  const { files } = json(repo, "rules").find(({ text }) => text.includes("cents"));
  expect(repo.read(files[0])).toContain("Write amounts in cents");

  await link(page, "Open work").click();
  await see(page, "src/vouchers.js");
  await expectAccessible(page);
  await button(page, "Drop: Add gift vouchers").click();
  await see(page, "Dropped (1)");
  expect(json(repo, "open-work")).toHaveLength(1);
  await page.getByText("Dropped (1)").click();
  await button(page, "Restore: Add gift vouchers").click();
  await see(page, "Restored “Add gift vouchers");
  await undo();
  await see(page, "Undone");
  expect(json(repo, "open-work", "list", "--dropped")).toMatchObject([{ id: chat.id }]);

  const prompt = "Let the gift voucher expiry date be set in src/vouchers.js";
  repo.lorepin("related", "--index");
  await link(page, "Try a prompt").click();
  await page.getByLabel("Prompt", { exact: true }).fill(prompt);
  await button(page, "Try it").click();
  expect(await page.locator("pre").textContent()).toBe(json(repo, "related", prompt).text);
  await expectAccessible(page);
  await page.getByLabel("Prompt", { exact: true }).fill("Bake sourdough");
  await button(page, "Try it").click();
  await see(page, "the agent is told nothing more");
  expect(page.faults).toEqual([]);
});
