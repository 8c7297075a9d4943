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

function quietProject(box: Sandbox): Folder {
  const repo = box.repo("quiet");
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
        atMost: 150,
      });
  }
}
