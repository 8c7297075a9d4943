// The page on a project with 100,000 events, against the same page on one with next to none.
import { ClaudeSession, type Folder, Sandbox, type Server, startServer } from "@lorepin/testkit";
import { type Browser, launchBrowser } from "@lorepin/testkit/browser";
import { busyProject } from "./fixtures.ts";
import { median } from "./measure.ts";
import { report } from "./report.ts";

const ROUNDS = 9;

/** Each with what is on the screen once it is whole. */
const VIEWS = [
  ["First view", "view=brief", ["pre.brief", "text=Working tree"]],
  ["Timeline", "view=timeline", [".day li"]],
  ["Timeline, git alone", "view=timeline&show=git", [".day li"]],
  ["Usage", "view=usage", [".tiles"]],
] as const;

/** In a tab that has nothing cached. */
async function load(
  browser: Browser,
  url: string,
  selectors: readonly string[],
): Promise<{ ms: number; bytes: number }> {
  await using page = await browser.newPage();
  await page.goto(url);
  const shownAt = selectors.map((it) =>
    page
      .locator(it)
      .first()
      .evaluate(() => performance.now()),
  );
  const ms = Math.max(...(await Promise.all(shownAt)));
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, it) => sum + Number(Reflect.get(it, "transferSize") ?? 0), 0),
  );
  return { ms, bytes };
}

function quietProject(box: Sandbox, name = "quiet"): Folder {
  const repo = box.repo(name);
  repo.lorepin("init", "--no-install", "--no-instructions");
  return repo;
}

function withReplies(repo: Folder): Folder {
  for (let day = 0; day < 20; day++) {
    const session = new ClaudeSession(repo, { daysAgo: day + 1 });
    session.branch = "main";
    const usage = { input_tokens: 5, output_tokens: 500, cache_read_input_tokens: 50_000 };
    const reply = (_: unknown, n: number): string =>
      session.line({ type: "assistant", message: { id: `${day} ${n}`, model: "claude-opus-5-6", usage } });
    session.append(Array.from({ length: 5000 }, reply).join(""));
  }
  repo.lorepin("usage");
  return repo;
}

/** Each turn has a request, an edit, a check and a formatted reply. */
function conversationOf(repo: Folder, turns: number): string {
  const session = new ClaudeSession(repo, { daysAgo: 1 });
  session.branch = "main";
  const reply = `## Done\n\n${"- The total is rounded **once**, in `cartTotal`.\n".repeat(8)}`;
  for (let turn = 1; turn <= turns; turn++) {
    session
      .user(`Round the total of cart ${turn} of ${turns}.`)
      .write(`src/cart${turn % 20}.ts`, `// ${turn}\n`);
    session.bash("npm test", "2 passed").reply(reply);
  }
  return session.id;
}

/** The two conversations are in projects of their own, so that the short one pays nothing for the long one. */
async function longConversation(browser: Browser): Promise<void> {
  using box = new Sandbox();
  const serve = async (turns: number): Promise<Server & { routes: Record<string, string> }> => {
    const repo = quietProject(box, `turns-${turns}`);
    const id = conversationOf(repo, turns);
    const [middle] = JSON.parse(repo.lorepin("recall", `cart ${turns / 2} of`, "--kind", "user", "--json"));
    const routes = {
      "at its start": `id=${id}`,
      "at a search hit": `id=${middle.id}`,
      "at its end": `id=${id}&show=end`,
    };
    return Object.assign(await startServer(repo, "dashboard"), { routes });
  };
  await using short = await serve(30);
  await using long = await serve(3000);
  for (const where of Object.keys(long.routes)) {
    const open = async ({ url, routes }: typeof long): Promise<number> =>
      (await load(browser, `${url}&view=conversations&${routes[where]}`, [".turns .markdown"])).ms;
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push({ short: await open(short), long: await open(long) });
    report({
      name: `A conversation of 3,000 turns against one of 30, ${where}`,
      value: median(rounds.map((it) => it.long / it.short)),
      unit: "x",
      atMost: 2,
      detail: `${Math.round(median(rounds.map((it) => it.long)))} ms`,
    });
  }
}

export async function dashboard(): Promise<void> {
  using busyBox = new Sandbox();
  using quietBox = new Sandbox();
  console.error(
    "Making a project of 2,000 files with 100 conversations, 100,000 events and 100,000 replies.",
  );
  await using busy = await startServer(withReplies(busyProject(busyBox, 2000)), "dashboard");
  await using quiet = await startServer(quietProject(quietBox), "dashboard");
  await using browser = await launchBrowser(quietBox);
  for (const [name, route, selectors] of VIEWS) {
    const from = ({ url }: Server): ReturnType<typeof load> => load(browser, `${url}&${route}`, selectors);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push({ quiet: await from(quiet), busy: await from(busy) });
    const detail = `${Math.round(median(rounds.map((it) => it.busy.ms)))} ms`;
    const value = median(rounds.map((it) => it.busy.ms / it.quiet.ms));
    report({
      name: `${name}, 100,000 events`,
      value,
      unit: "x",
      atMost: name === "Usage" ? undefined : 2,
      detail,
    });
    if (name === "First view")
      report({
        name: "First view, as transferred",
        value: median(rounds.map((it) => it.busy.bytes)) / 1000,
        unit: " KB",
        digits: 0,
        atMost: 60,
      });
  }
  await longConversation(browser);
}
