// Four weeks of made-up conversations, with the commits that came of them.
import { randomUUID } from "node:crypto";
import { ClaudeSession, type Folder } from "@lorepin/testkit";
import { CAPPED_REFUNDS } from "./sources.ts";

const CHORES = [
  "Show the delivery date on the order page",
  "Cache the tax rates for an hour",
  "Validate postcodes for Ireland",
  "Send the receipt in the customer's language",
  "Keep the cart when a session expires",
  "Retry the stock check once on a timeout",
];

export function daysAgo(folder: Folder, days: number): Folder {
  const date = new Date(Date.now() - days * 86_400_000).toISOString();
  return folder.with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
}

function spend(session: ClaudeSession, text: string, replies: number): void {
  for (let reply = 0; reply < replies; reply++) {
    const usage = {
      input_tokens: 40,
      output_tokens: 900 + 60 * reply,
      cache_read_input_tokens: 30_000 + 4000 * reply,
      cache_creation_input_tokens: 4000,
    };
    const model = reply % 4 === 1 ? "claude-sonnet-5-6" : "claude-opus-5-6";
    session.reply(reply === replies - 1 ? text : "", { id: `msg_${randomUUID()}`, model, usage });
  }
}

export function earlierWeeks(repo: Folder): void {
  for (let day = 27; day > 0; day--) {
    if (day % 7 === 4 || day % 7 === 5) continue;
    const chore = CHORES[day % CHORES.length] as string;
    const session = new ClaudeSession(repo, { daysAgo: day + 0.03 });
    session.branch = "main";
    session.user(`${chore}.`).write(`src/orders/step${day}.ts`, `export const step = ${day};\n`);
    spend(session, "That is done, and the tests pass.", 12 + ((day * 7) % 23));
    daysAgo(repo, day).commit(chore);
  }
}

export function thisMorning(repo: Folder): void {
  daysAgo(repo, 0.13).git("checkout", "-b", "partial-refunds");
  const session = new ClaudeSession(repo, { daysAgo: 0.11 });
  session.start();
  session
    .user("Support partial refunds. Several refunds of one order must never add up to more than was paid.")
    .write("src/refunds.ts", CAPPED_REFUNDS)
    .user("No, don't touch cartTotal. The invoices depend on how it rounds.")
    .write("test/refunds.test.ts", 'import { refundAmount } from "../src/refunds.ts";\n')
    .bash(
      "npm test",
      "FAIL test/refunds.test.ts > the last refund takes the remainder\nAssertionError: expected 3333 to be 3334",
      1,
    );
  spend(
    session,
    "Refunds are now capped at what is left. One test still fails: the last refund should take the remaining cent.",
    24,
  );
  daysAgo(repo, 0.1).commit("Cap a refund at what is left of the payment");
  for (const file of ["src/refunds.ts", "src/cart.ts"])
    session.hook("PostToolUse", { tool_name: "Read", tool_input: { file_path: repo.at(file).path } });
  session.end();
}
