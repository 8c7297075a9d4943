// The project that the README and the guides show: a shop with three conversations behind it.
import { ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { json } from "./helpers.ts";

const cart = (body: string) => `export function total(lines, discount) {\n  ${body}\n}\n`;
const tax = (body: string) => `export function tax(cents, rate) {\n  ${body}\n}\n`;

const FILES = {
  "package.json": '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/cart.js": cart("return sum(lines) * (1 - discount);"),
  "src/tax.js": tax("return Math.round(cents * rate);"),
  "src/voucher.js": "export const isValid = (voucher) => !voucher.isUsed;\n",
  "src/generated/client.js": "export const endpoints = [];\n",
};

/** The same folder, with git's clock set back. */
function earlier(repo: Folder, daysAgo: number): Folder {
  const date = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
  return repo.with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
}

const talk = (repo: Folder, daysAgo: number) => new ClaudeSession(earlier(repo, daysAgo), { daysAgo });
const tasks = (...open: string[]) => ({ todos: open.map((content) => ({ content, status: "pending" })) });

function roundTheTax(repo: Folder) {
  talk(repo, 20)
    .user("Round the tax down. The auditor says that we must never overcharge.")
    .write("src/tax.js", tax("return Math.floor(cents * rate);"))
    .shell('git commit --all --message "Adjust the tax"')
    .reply("tax() now rounds down.");
}

function beginVouchers(repo: Folder) {
  earlier(repo, 3.1).git("switch", "--create", "vouchers");
  talk(repo, 3)
    .user("Make vouchers expire after a year.")
    .tool("TodoWrite", tasks("Show the expiry date in the email"), { content: "Todos changed" })
    .write("src/voucher.js", "export const isValid = (voucher) => !voucher.isUsed && age(voucher) < YEAR;\n")
    .reply("isValid() checks the age. The email is still to do.");
  earlier(repo, 2.9).git("stash");
  earlier(repo, 2.9).git("switch", "main");
}

function fixRounding(repo: Folder) {
  earlier(repo, 0.1).git("switch", "--create", "rounding");
  talk(repo, 0.09)
    .user("The cart total is off by a fraction of a cent. Fix it.")
    .write("src/cart.js", cart("return new Decimal(sum(lines)).times(1 - discount);"))
    .reply("total() now uses decimal.js.")
    .user("No decimal library, we keep money as integer cents.")
    .write("src/cart.js", cart("return Math.trunc(sum(lines) * (1 - discount));"))
    .bash("npm test", "not ok 1 - half a cent rounds up\n# fail 1", 1)
    .reply("total() now gives whole cents. One test still fails.");
}

/** The shop, on a machine whose only coding agent is Claude Code. */
export function openStory({ isSetUp }: { isSetUp: boolean }) {
  const box = new Sandbox().bare().withLorepin();
  const repo = box.folder("shop");
  repo.git("init");
  earlier(repo, 30).commit("Start", FILES);
  box.git("init", "--bare", "origin.git");
  repo.git("remote", "add", "origin", box.at("origin.git").path);
  roundTheTax(repo);
  repo.git("push", "origin", "main");
  beginVouchers(repo);
  fixRounding(repo);
  if (isSetUp) repo.lorepin("init", "--no-install");
  return { box, repo, [Symbol.dispose]: () => box[Symbol.dispose]() };
}

/** Moves the story to a clone with another home folder. */
function changeMachine(story) {
  story.box.git("clone", "origin.git", "elsewhere/shop");
  story.repo = story.box.at("elsewhere/shop").with({ HOME: story.box.folder("elsewhere/home").path });
}

/** The ids that the guides show, and how to find the real ones. */
const IDS = {
  a3fe: (repo) => json(repo, "conversations")[1].shortId,
  7000: (repo) => json(repo, "conversations").at(-1).shortId,
  ded0: (repo) => json(repo, "rules").at(-1).id,
  e82b: (repo) => json(repo, "notes")[0].id,
  m18: (repo) => json(repo, "recall", "Maria Keller")[0].id,
};

/** What a guide takes for granted before a command. A step gives the line to type, if that has to differ. */
export const STORY_STEPS = [
  ...Object.entries(IDS).map(([id, find]) => [
    new RegExp(` ${id}\\b`),
    ({ repo }, line) => line.replace(id, find(repo)),
  ]),
  [/^lorepin (?:init|handoff --share)/, (_story, line) => line.replace(/(?=\s+#|$)/, " --yes")],
  [
    /^lorepin notes$/,
    ({ repo }) =>
      void repo.commit("Cap the rate", { "src/tax.js": tax("return cents * Math.min(rate, 1);") }),
  ],
  [
    /^lorepin rules$/,
    ({ repo }) => void talk(repo, 0).user("From now on, never touch the generated client."),
  ],
  [
    /^lorepin recall Maria/,
    ({ repo }) => void talk(repo, 0).user("Look into the refund for Maria Keller, 12 Elm Street."),
  ],
  [/# (?:on the second machine|in your teammate's clone)/, changeMachine],
  [
    /^lorepin remote add/,
    ({ box }, line) => {
      box.git("init", "--bare", "memory.git");
      return line.replace(/git@\S+/, box.at("memory.git").path);
    },
  ],
  [/AGE-SECRET-KEY/, ({ box }, line) => line.replace(/AGE\S+/, box.at("shop").lorepin("remote", "key"))],
];
