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

export const TOTAL = `export function cartTotal(items) {
  return Math.round(items.reduce((sum, item) => sum + item.cents, 0));
}
`;
export const CART = `${TOTAL}\nexport class Cart {\n  add(item) {\n    this.items.push(item);\n  }\n}\n`;

/** A project with some code to pin notes to. */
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

export const onFile = (folder: Folder, path: string, tool = "Read") => ({
  tool_name: tool,
  tool_input: { file_path: folder.at(path).path },
});

/** The files below a folder whose name or bytes match. */
export const holding = (folder: Folder, pattern: RegExp) =>
  Object.entries(folder.snapshot()).flatMap(([file, bytes]) => (pattern.test(file + bytes) ? [file] : []));

/** Sets Lorepin up without touching a client or an instruction file, and gives what it printed. */
export const init = (folder: Folder, ...args: string[]) =>
  folder.lorepin("init", "--no-install", "--no-instructions", ...args);

/** A clone in the sandbox's folder `name`, with that origin, or with none. */
export function cloneOf(box: Sandbox, repo: Folder, name: string, origin: string | null) {
  box.git("clone", repo.path, name);
  box.at(name).git("remote", ...(origin ? ["set-url", "origin", origin] : ["remove", "origin"]));
  return box.at(name);
}
