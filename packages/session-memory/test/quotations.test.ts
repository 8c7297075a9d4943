// How what was said is shortened and chosen.
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { condenseProposal, condenseReport, condenseRequest } from "../src/handoff/condense.ts";
import { conversation, textOf } from "./helpers.ts";

const WORDS = ["never", "still", "cart", "total", "rounds", "the", "cents", "left", "tax"];

test("a quotation is made of whole sentences in their order, with at most one cut", async () => {
  const sentence = fc.array(fc.constantFrom(...WORDS), { minLength: 2, maxLength: 6 });
  const gap = fc.constantFrom(" ", "\n", "\n\n", "\n- ");
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(sentence, gap), { minLength: 1, maxLength: 60, size: "max" }),
      fc.integer({ min: 200, max: 900 }),
      (parts, size) => {
        const sentences = parts.map(([words], index) => `Step${index} ${words.join(" ")}.`);
        const text = sentences.map((it, index) => it + parts[index][1]).join("");
        for (const condense of [condenseReport, condenseRequest, condenseProposal]) {
          const runs = condense(text, size).split("…");
          expect(runs.length).toBeLessThanOrEqual(2);
          expect(runs.join("").length).toBeLessThan(size * 1.4);
          for (const run of runs)
            expect(` ${sentences.join(" ")} `).toContain(run.trim() ? ` ${run.trim()} ` : "");
        }
      },
    ),
    { seed: 20, numRuns: 200 },
  );
});

const FILLER = "This sentence only says how the code is laid out today. ".repeat(30);

test("a report keeps what it leaves open, and never ends on an announcement", () => {
  const report = `Rounded the totals in the cart and in the invoice.\n\n## Changes\n\n\`\`\`js\n${"total();\n".repeat(40)}\`\`\`\n\n${FILLER}`;
  expect(condenseReport(report, 200)).toBe("Rounded the totals in the cart and in the invoice. …");
  expect(condenseReport(`${report}\n\nThe refunds are not yet rounded.`, 200)).toBe(
    "Rounded the totals in the cart and in the invoice. … The refunds are not yet rounded.",
  );
});

test("lists and tables read as one line, and code keeps its asterisks", () => {
  const report =
    "**Changed**:\n- `**/*.js` is [linted](biome.json)\n- Tax\n\n| File | Why |\n| --- | --- |\n| a.js | New |\n| b.js | Old |";
  expect(condenseReport(report, 400)).toBe(
    "Changed: `**/*.js` is linted; Tax. File | Why; a.js | New; b.js | Old",
  );
});

test("a request keeps its boxes, its headings' text, and what it asks after a log", () => {
  expect(condenseRequest("# Cart\n\n## Task\n\n- [x] Users\n- [ ] Wait 2 ** n or 3 ** n seconds", 200)).toBe(
    "Cart: Task: [x] Users; [ ] Wait 2 ** n or 3 ** n seconds",
  );
  const log = `I get this:\n\`\`\`\n${"at total (cart.js:1)\n".repeat(60)}\`\`\`\nMake the limit configurable.`;
  expect(condenseRequest(log, 200)).toBe("I get this: … Make the limit configurable.");
});

test("a number is quoted with the item that it picks, and a command that only showed a menu is no goal", async () => {
  using box = new Sandbox();
  const session = conversation(box)
    .user("<command-message>todos</command-message>\n<command-name>/todos</command-name>")
    .reply("1. Draw a logo\n2. Round the total\n\nReply with a number.")
    .user("2 looks easy")
    .write("cart.js", "1");
  expect(await textOf(session.file)).toContain("Goal: “2 looks easy” in reply to “2. Round the total”");
});

test("a commit that was refused and made again is told once, and words that were answered are not the last", async () => {
  using box = new Sandbox();
  const session = conversation(box)
    .user("Round the cart total to whole cents.")
    .bash("git commit -qm Round")
    .reply("The hook fails. May I remove the cache?")
    .bash("rm -r .cache && git commit -qm Round")
    .bash("rtk git commit -m Tax", "FAILED: git commit");
  expect(await textOf(session.file)).toMatch(/Commits:\n- “Round”(?:\nLeft out.*)?$/);
});

test("a pasted plan is its title and its purpose, without the client's advice", async () => {
  using box = new Sandbox();
  const plan = `# Plan: Round to cents\n\n## Context\n\nSums drift in long carts.\n\n## Steps\n\n${FILLER}`;
  const advice =
    "If you need specific details from before exiting plan mode, read the full transcript at: a.jsonl";
  const session = conversation(box)
    .user(`Implement the following plan:\n\n${plan}\n\n${advice}`)
    .write("cart.js", "1");
  expect(await textOf(session.file, 300)).toContain(
    "Goal: the plan “Round to cents”: “Sums drift in long carts.”\n",
  );
  expect(await textOf(session.file, 30_000)).toMatch(/Steps: This sentence.*today\.”\n/);
});

test("bare lines, the client's files, merges and other agents' messages are left out", async () => {
  using box = new Sandbox();
  const session = conversation(box)
    .user("ok lets get back to main")
    .bash("git merge origin/main", "[main 1a2b3c4] Merge remote-tracking branch 'origin/main'")
    .user("Round the cart total to whole cents.")
    .tool(
      "Write",
      { file_path: box.at(".claude/plans/round.md").path, content: "# Plan" },
      { content: "Written" },
    )
    .write("cart.js", "1")
    .reply("Rounded.")
    .user([{ type: "text", text: "Tool loaded." }])
    .user('A session sent a message:\n<teammate-message teammate_id="tester">Idle</teammate-message>')
    .user("comit")
    .bash("git commit -am Round", "[main 5d6e7f8] Round")
    .reply("Committed.");
  expect((await textOf(session.file)).split("\n")).toEqual([
    "Goal: “Round the cart total to whole cents.”",
    "Files edited, latest first: cart.js",
    "Commits:",
    "- 5d6e7f8 “Round”",
    "The agent reported: “Rounded.”",
    "The agent's last reply: “Committed.”",
  ]);
});

test.each([
  [
    [
      "Which log service do we use on staging?",
      "Where is its token kept?",
      "Fix the health check of the database.",
    ],
    "“Fix the health",
  ],
  [
    ["Which log service do we use?", "Why is the database so noisy?", "yes"],
    "“Why is the database so noisy?”",
  ],
  [
    [
      "How can you log out after a login through the company's own identity provider?",
      "Add a logout button.",
    ],
    "“Add a logout",
  ],
  [["please push the e2e fixes up", "Add a logout button."], "“Add a logout"],
  [["Can you round the cart total?", "Use the helper in money.js for it."], "“Can you round"],
])("the goal of %j is not a question that was settled", async (requests, goal) => {
  using box = new Sandbox();
  const session = conversation(box);
  for (const request of requests) session.reply("It is the health check. Want me to fix it?").user(request);
  expect(await textOf(session.write("compose.yml", "1").file)).toContain(`Goal: ${goal}`);
});

test("a reply from before the last request says so, and a patch file counts as work", async () => {
  using box = new Sandbox();
  const session = conversation(box)
    .user("Apply the fix.")
    .bash("git apply fix.patch")
    .reply("Applied.")
    .user("Now add the tax.");
  expect(await textOf(session.file)).toMatch(
    /applied a patch file.*last reply, before the last request: “Applied.”/s,
  );
});

test("a plan that says nothing of its purpose is summed up by its headings", async () => {
  using box = new Sandbox();
  const plan = `# Plan: Fix the store\n\n## A race\n\nIt may deadlock.\n\n## A leak\n\n${FILLER}`;
  expect(await textOf(conversation(box).user(plan).file, 200)).toContain(
    "the plan “Fix the store”: “A race; A leak”",
  );
});

test("a report loses the question that the user has answered, and a declined plan is named", async () => {
  using box = new Sandbox();
  const declined = {
    content: "The user doesn't want to proceed. To tell you how to proceed, the user said:\nOnly step 2",
    isError: true,
  };
  const session = conversation(box)
    .user("Round the cart total to whole cents.")
    .tool("ExitPlanMode", { plan: "# Round twice\n\n1. Lines\n2. Total" }, declined)
    .write("cart.js", "1")
    .reply("Rounded.\n\nShall I commit it?")
    .user("commit")
    .bash("git commit -am Round", "[main 5d6e7f8] Round");
  expect(await textOf(session.file)).toMatch(/“Only step 2” in reply to “Round twice:?”.*: “Rounded\.”$/s);
});
