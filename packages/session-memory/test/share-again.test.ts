// What a new share keeps of the file that it replaces.
import { setTimeout as sleep } from "node:timers/promises";
import { briefIn, Conversation, data, failure } from "@lorepin/feature-testkit";
import { type Folder, GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { withTasks } from "./open-helpers.ts";
import { edit, FAILURE, FILE, handedOver, publish, shared } from "./share-helpers.ts";

const TODO = "- [ ] Round the tax as well";
const bodyOf = (markdown: string) => markdown.split("-->")[1];
const goOn = (repo: Folder, words = "Fix the half cents.") =>
  new Conversation(repo).user(words).write("src/half.js", "export const half = roundHalfUp(1);\n");

test("newer work replaces the state, and keeps the goal, focus, todos and failure, at each later share too", async () => {
  using box = new Sandbox();
  const { mate } = await handedOver(box);
  goOn(mate).reply("Added a helper.");
  const markdown = await shared(mate);
  expect(bodyOf(markdown)).toBe(
    `\n\n# Rounding\n\n## Focus\n\nExact totals\n\n## Goal\n\n${GOAL}\n\n## Also asked for\n\n- Fix the half cents.\n\n` +
      `## State\n\nAdded a helper.\n\n## Left to do\n\n${TODO}\n\n` +
      `## Failing\n\n\`npm test\` (exit 1; not run again after later edits)\n\n\`\`\`\n${FAILURE}\n\`\`\`\n\n` +
      "## Files\n\n- `src/cart.js`\n- `src/half.js`\n",
  );
  expect(bodyOf(await shared(mate))).toBe(bodyOf(markdown));
  publish(mate);
  expect(bodyOf(await shared(mate))).toBe(bodyOf(markdown));
  expect(await briefIn(mate)).toContain("It leaves open: “Round the tax as well”");
});

test("a todo that was ticked or done, and a check that has passed, are not carried over", async () => {
  using box = new Sandbox();
  const { mate } = await handedOver(box);
  edit(mate, (text) => text.replace(TODO, `${TODO}\n- [x] Ask finance\n- [ ] Round refunds`));
  mate.commit("Tick");
  withTasks(goOn(mate), { "Round the tax as well": "completed" }).bash("npm test", "3 passed").reply("Done.");
  const markdown = await shared(mate);
  expect(markdown).toContain("## Left to do\n\n- [ ] Round refunds\n\n## Passed");
  expect(markdown).not.toContain("Failing");
});

test("a goodbye alone keeps all the rest, says whose state that is, and still names the commit that it describes", async () => {
  using box = new Sandbox();
  const { mate } = await handedOver(box);
  edit(mate, (text) => `${text}\n## Risks\n\nRefunds use \\<b> the old total.\n`);
  mate.commit("Add a risk");
  const before = mate.read(FILE);
  await data(mate, "goodbye", { message: "Over to Ola." });
  const markdown = await shared(mate);
  expect(bodyOf(markdown).replace(/As Dev shared it on .*:\n\n(?=The total)/, "Then: ")).toBe(
    bodyOf(before).replace("Start with the half cents.", "Over to Ola.").replace("The total is", "Then: $&"),
  );
  expect(markdown).toContain(before.match(/^commit: .*/m)?.[0]);
});

test("older work never replaces a teammate's newer state", async () => {
  using box = new Sandbox();
  const { repo, mate } = await handedOver(box);
  goOn(mate).reply("Halves are fixed.");
  await data(mate, "focus", { text: "Invoices" });
  await shared(mate);
  publish(mate);
  repo.git("pull", "origin", "rounding");
  expect((await failure(repo, "handoff", { share: true }, { yes: true })).text).toContain("nothing newer");
  await sleep(5);
  await data(repo, "todo add", { text: "Ask finance" });
  const markdown = await shared(repo);
  expect(markdown).toMatch(/Focus\n\nInvoices.*As Mia shared it on .*Halves are fixed.*- \[ \] Ask finance/s);
  expect(markdown).not.toMatch(/wrong way|Start with/);
});

test("words that were forgotten are not carried over", async () => {
  using box = new Sandbox();
  const { repo } = await handedOver(box);
  edit(repo, (text) => `${text}\n## Risks\n\nRefunds.\n`);
  repo.commit("Add a risk");
  const [todo] = await data(repo, "todo list", { source: "manual" });
  await data(repo, "forget", { id: todo.id });
  await data(repo, "goodbye", { message: "Over to Ola." });
  expect(await shared(repo)).not.toContain("Round the tax");
});
