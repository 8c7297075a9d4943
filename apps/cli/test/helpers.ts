import { ClaudeSession, type Folder, type Sandbox } from "@lorepin/testkit";

export const GOAL = "Round the cart total to whole cents.";
export const BEFORE = "export const total = (cents) => cents * 0.9;\n";
export const AFTER = "export const total = (cents) => Math.round(cents * 0.9);\n";

/** A repository with Lorepin set up, and no client connected. */
export function project(box: Sandbox, path = "shop") {
  const repo = box.repo(path, { "src/cart.js": BEFORE });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

/** A conversation that has started and edited one file, and is still open. */
export function work(folder: Folder, { goal = GOAL, file = "src/cart.js", daysAgo = 0 } = {}) {
  const session = new ClaudeSession(folder, { daysAgo });
  session.start();
  return session.user(goal).write(file, AFTER);
}

/** What a new conversation is told. */
export const briefIn = (folder: Folder) => new ClaudeSession(folder).start();

export const json = (folder: Folder, ...args: string[]) => JSON.parse(folder.lorepin(...args, "--json"));

/** Gives the repository an `origin` that has its `main`. */
export function withRemote(box: Sandbox, repo: Folder) {
  const remote = box.folder("origin.git");
  remote.git("init", "--bare");
  repo.git("remote", "add", "origin", remote.path);
  repo.git("push", "--set-upstream", "origin", "main");
  return remote;
}

/** A source file that counts as large. */
export const LARGE = Array.from(
  { length: 60 },
  (_, n) =>
    `/** Step ${n}. */\nexport function step${n}(cents) {\n${"  cents = Math.round(cents * 0.99) + 1;\n".repeat(6)}  return cents;\n}\n`,
).join("");

export const found = (folder: Folder, query: string) => json(folder, "search", query).map(({ path }) => path);
