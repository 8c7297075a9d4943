import { AFTER, BEFORE, CART, ClaudeSession, type Folder, GOAL, type Sandbox } from "@lorepin/testkit";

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

export const found = (folder: Folder, query: string) => json(folder, "search", query).map(({ path }) => path);

/** A project with some code to anchor notes to. */
export function shop(box: Sandbox, files = {}) {
  const repo = box.repo("shop", { "src/cart.js": CART, ...files });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

export const remember = (folder: Folder, text: string, ...args: string[]) =>
  json(folder, "remember", text, ...args);

/** By text. */
export const states = (folder: Folder, ...args: string[]) =>
  Object.fromEntries(json(folder, "notes", ...args).map(({ text, state }) => [text, state]));

export const recalled = (folder: Folder, ...args: string[]) =>
  json(folder, "recall", ...args).map(({ text }) => text);

/** What the hook after a tool tells the model. */
export function cue(session: ClaudeSession, fields: object, event = "PostToolUse") {
  const { stdout, stderr, status } = session.hook(event, fields);
  if (status !== 0 || stderr) throw new Error(`The hook failed: ${stderr}`);
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}
