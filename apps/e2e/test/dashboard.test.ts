// The page in a real Chromium.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { ClaudeSession, Sandbox, startServer } from "@lorepin/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { showcase } from "../src/showcase/showcase.ts";
import { openView, VIEWS } from "../src/views.ts";
import { goTo, json, plainProject, see, useBrowser, violations } from "./page.ts";

const MARKUP = `<img src=x onerror="document.title='run'"><script>document.title='run'</script><b>bold</b>`;

const { shared, open } = useBrowser();

describe("with something in every view", () => {
  let [repo, server] = [];
  beforeAll(async () => {
    repo = await showcase(shared);
    server = await startServer(repo, "dashboard");
  }, 180_000);
  afterAll(() => server?.[Symbol.asyncDispose]());

  test.each([
    ["light", 1280],
    ["dark", 1280],
    ["light", 360],
  ])(
    "each is accessible and fits, in the %s theme at %i pixels, and loads nothing from outside",
    async (colorScheme, width) => {
      await using page = await open(server.url, { colorScheme, viewport: { width, height: 800 } });
      for (const view of VIEWS) {
        await openView(page, view);
        expect(await violations(page), view.link).toEqual([]);
        expect(
          await page.evaluate(() => document.documentElement.scrollWidth),
          view.link,
        ).toBeLessThanOrEqual(width);
      }
      expect(page.faults).toEqual([]);
      expect([...new Set(page.asked.map((it) => new URL(it.url()).origin))]).toEqual([server.origin]);
    },
  );

  test("the first view is the agent's brief, in under 60 KB, and the token leaves the address", async () => {
    await using page = await open(server.url);
    await openView(page, VIEWS[0]);
    const timeless = (text) => text.replace(/just now|\d+ minutes? ago/g, "");
    expect(timeless(await page.locator("pre").textContent())).toBe(timeless(new ClaudeSession(repo).start()));
    const sizes = await page.evaluate(() =>
      performance.getEntries().flatMap(({ transferSize }) => transferSize ?? []),
    );
    const total = sizes.reduce((sum, size) => sum + size);
    expect(total > 10_000 && total <= 60_000, `${total} bytes`).toBe(true);
    expect(page.url()).not.toContain(server.token);
    await page.reload();
    await see(page, "don't touch cartTotal");
  });

  test("the theme can be chosen, and usage can be narrowed and downloaded", async () => {
    await using page = await open(server.url, { colorScheme: "light" });
    const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
    await goTo(page, "Usage");
    const light = await ink();
    await page.getByLabel("Theme").selectOption("dark");
    await page.reload();
    await page.getByRole("link", { name: "7 days" }).click();
    expect(await ink()).not.toBe(light);
    await page.getByRole("button", { name: "Cost" }).first().click();
    await page.getByRole("img", { name: /Cost a day, estimated: \$/ }).waitFor();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByLabel("Download CSV").click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toBe(
      `\ufeff${repo.lorepin("usage", "--days", "7", "--csv")}\n`,
    );
  });

  test("another project can be chosen, and a task's changes are applied only after a question", async () => {
    await using page = await open(server.url);
    await goTo(page, "All projects");
    await page.getByRole("link", { name: "billing-api" }).click();
    await goTo(page, "Todos");
    await see(page, "Retry failed direct debits");
    await page.getByLabel("Project", { exact: true }).selectOption(repo.path);
    await openView(
      page,
      VIEWS.find(({ link }) => link === "Dispatches"),
    );
    await page.getByRole("button", { name: "Why, and uses" }).click();
    await page.locator(".about-code").getByText("Start the shop").waitFor();
    await page.getByRole("button", { name: "Apply" }).click();
    expect(await violations(page)).toEqual([]);
    expect(repo.read("src/webhooks.ts")).not.toContain("database");
    const confirm = page.getByRole("dialog").getByRole("button", { name: "Apply" });
    repo.git("switch", "--create", "release");
    await page.getByRole("dialog").getByText("Apply it to branch release?").waitFor();
    const original = repo.read("src/webhooks.ts");
    repo.write("src/webhooks.ts", "// Mine\n");
    await confirm.click();
    await page.getByRole("dialog").getByText("conflict in src/webhooks.ts").waitFor();
    repo.write("src/webhooks.ts", original);
    await confirm.click();
    await see(page, "were applied");
    expect(repo.read("src/webhooks.ts")).toContain("database");
  });
});

test("markup in a todo, a note, a commit subject, a prompt and code is shown as text", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  repo.commit(MARKUP, { "src/<i>odd.js": `export function odd() {\n  return \`${MARKUP}\`;\n}\n` });
  repo.lorepin("todo", "add", MARKUP);
  repo.lorepin("remember", MARKUP, "--about", "src/<i>odd.js#odd");
  repo.lorepin("dispatch", "create", MARKUP, "--body", MARKUP);
  new ClaudeSession(repo).user(`Explain ${MARKUP}`).reply(MARKUP);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  const search = async () => {
    await page.getByRole("searchbox").fill(MARKUP);
    await page.keyboard.press("Enter");
  };
  for (const [link, least, go] of [
    ["Brief", 1],
    ["Timeline", 3],
    ["Conversations", 3, () => page.getByRole("link", { name: "Explain" }).click()],
    ["Todos", 1],
    ["Notes", 3],
    ["Dispatches", 3],
    ["Search", 4, search],
    ["All projects", 1],
  ]) {
    await openView(page, { link, go, texts: [] });
    await expect
      .poll(async () => (await page.getByRole("main").textContent()).split("<b>bold</b>").length - 1, {
        timeout: 30_000,
        message: link,
      })
      .toBeGreaterThanOrEqual(least);
    expect(await page.locator("main :is(img, script, b, i)").count()).toBe(0);
    expect(await page.title()).toContain(link);
  }
  expect(page.faults).toEqual([]);
});

test("the board is edited by keyboard alone and by dragging, and what is being typed survives news", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  const { keyboard } = page;
  const column = (name) => page.getByRole("region", { name });
  const focused = () => page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  const tabTo = async (label) => {
    for (let step = 0; step < 30 && !(await focused())?.startsWith(label); step++)
      await keyboard.press("Tab");
    expect(await focused()).toContain(label);
  };
  await see(page, "Working tree");
  await keyboard.press("3");
  await see(page, "No todos");
  await tabTo("New todo");
  await keyboard.type("Fix 3 things\n");
  await column("To do").getByText("Fix 3 things").waitFor();
  await tabTo("Move to In progress");
  await keyboard.press("Enter");
  await column("In progress").getByText("Fix 3 things").waitFor();
  expect(await focused()).toContain("Move to Blocked");

  await tabTo("Edit");
  await keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("Fix all");
  repo.lorepin("todo", "update", json(repo, "todo")[0].id, "--priority", "critical");
  await column("In progress").getByText("critical").waitFor();
  for (const text of [" things", "", "", "api, ui"]) {
    await keyboard.type(text);
    await keyboard.press("Tab");
  }
  await keyboard.type("no spaces\n");
  await page.getByRole("dialog").getByText("no branch can have that name").waitFor();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("main\n");
  await column("In progress").getByText("Fix all things").waitFor();
  expect(json(repo, "todo")).toMatchObject([
    { text: "Fix all things", priority: "critical", tags: ["api", "ui"], branch: "main" },
  ]);

  await page.getByText("Fix all things", { exact: true }).dragTo(column("Done"));
  await column("Done").getByText("Fix all things").waitFor();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await see(page, "No todos");
  expect(json(repo, "todo", "--all")).toEqual([]);
  await keyboard.press("/");
  await expect.poll(focused).toBe("Search");
});

test("with no daemon it follows commits, conversations and edits to anchored code, and says when the server has gone", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  await goTo(page, "Timeline");
  repo.commit("Made in a terminal");
  await see(page, "Made in a terminal");
  new ClaudeSession(repo).user("Round the total");
  await see(page, "Round the total");

  await goTo(page, "Notes");
  await page.getByRole("button", { name: "New note" }).click();
  await page.getByLabel("Text").fill("Totals are whole cents");
  await page.getByLabel("About").fill("src/cart.js#total");
  await page.getByRole("button", { name: "Remember" }).click();
  await see(page, "return cents;");
  repo.write("src/cart.js", "export function total(cents) {\n  return cents / 2;\n}\n");
  await see(page, "Changed in the working tree");
  await see(page, "return cents / 2;");
  await page.getByRole("link", { name: "Stale 1" }).click();
  await page.getByRole("button", { name: "It still holds" }).press("Enter");
  await expect
    .poll(() => page.evaluate(() => document.activeElement.textContent), { timeout: 15_000 })
    .toBe("Reword");
  await page.getByRole("link", { name: "Stale 0" }).waitFor();

  await server[Symbol.asyncDispose]();
  await see(page, "The server has stopped");
  await using again = await startServer(repo, "dashboard", "--port", String(server.port));
  await see(page, "lacks the server's token");
  for (const url of [again.url, server.url]) {
    await page.goto("about:blank");
    await page.goto(url);
    await see(page, "Working tree");
  }
});

test("empty views say what to do, with no project and with a new one", async () => {
  using box = new Sandbox();
  await using server = await startServer(box, "dashboard");
  await using page = await open(server.url);
  await see(page, "lorepin init");
  const repo = box.folder("new");
  repo.git("init");
  repo.lorepin("init", "--no-install", "--no-instructions");
  await page.getByRole("link", { name: "new" }).click();
  const hints = {
    Brief: "Say what this branch is for",
    Timeline: "appear here by themselves",
    Conversations: "No conversations yet",
    Todos: "Add one above",
    Notes: "lorepin remember",
    Search: "your own words",
    Dispatches: "lorepin dispatch create",
    Automations: "lorepin trust",
    Usage: "only when you ask",
  };
  for (const [link, hint] of Object.entries(hints)) {
    await openView(page, { link, texts: [hint] });
    expect(await violations(page), link).toEqual([]);
  }
});

test("it works through a proxy on another port and path; another page gets nothing, even with the token", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  await using server = await startServer(repo, "dashboard");
  const proxy = createServer((incoming, response) => {
    const path = incoming.url.match(/^\/proxy\/1(\/.*)/)?.[1];
    if (!path) return response.setHeader("content-type", "text/html").end("<p>Another page");
    const headers = { ...incoming.headers, host: `127.0.0.1:${server.port}` };
    const pass = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(
      request(server.origin + path, { method: incoming.method, headers }, pass).on("error", () =>
        response.destroy(),
      ),
    );
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const outside = `http://localhost:${proxy.address().port}`;
  try {
    await using page = await open(`${outside}/proxy/1/#token=${server.token}`);
    await goTo(page, "Todos");
    await page.getByLabel("New todo").fill("Through the proxy");
    await page.keyboard.press("Enter");
    await page.getByRole("region", { name: "To do" }).waitFor();

    await using other = await open(outside);
    const outcomes = await other.evaluate(
      async ({ origin, token }) => {
        const post = { method: "POST", body: '{"text":"From another page"}' };
        const tries = [
          { ...post, mode: "no-cors" },
          { ...post, headers: { authorization: `Bearer ${token}` } },
        ];
        return Promise.all(
          tries.map((init) =>
            fetch(`${origin}/api/todo/add`, init).then(
              ({ ok }) => ok,
              () => false,
            ),
          ),
        );
      },
      { origin: server.origin, token: server.token },
    );
    expect(outcomes).toEqual([false, false]);
    expect(json(repo, "todo").map(({ text }) => text)).toEqual(["Through the proxy"]);
    await using bare = await open(server.origin);
    await see(bare, "lacks the server's token");
  } finally {
    proxy.close().closeAllConnections();
  }
});

test("a focus goes to the branch that it was typed for, and neither Escape nor another view drops what was typed", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(server.url);
  await page.getByLabel("Change the focus").click();
  await page.getByRole("textbox").pressSequentially("Meant for main");
  await page.keyboard.press("Escape");
  await see(page, "Press Escape again");
  repo.git("checkout", "-b", "other");
  await page.locator(".branch", { hasText: "other" }).waitFor();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(["main", "other"].map((branch) => json(repo, "focus", "--branch", branch).text)).toEqual([
    "Meant for main",
    null,
  ]);

  await goTo(page, "Todos");
  await page.getByLabel("New todo").fill("Half a thou");
  await page.keyboard.press("Escape");
  await page.keyboard.press("1");
  await see(page, "Working tree");
  await page.goBack();
  expect(await page.getByLabel("New todo").inputValue()).toBe("Half a thou");
});

test("in a long column a new card shows, and the focus follows a moved one into sight", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  await using server = await startServer(repo, "dashboard");
  const headers = { authorization: `Bearer ${server.token}` };
  for (let n = 1; n <= 60; n++)
    await fetch(`${server.origin}/api/todo/add?text=Old+${n}`, { method: "POST", headers });
  await using page = await open(`${server.url}&view=todos`);
  await see(page, "Old 50");
  await page.getByLabel("New todo").fill("The newest");
  await page.keyboard.press("Enter");
  await page.getByLabel("Move to In progress: The newest").press("Enter");
  await page.getByRole("region", { name: "In progress" }).getByText("The newest").waitFor();
  const focused = await page.evaluate(() => [
    document.activeElement.ariaLabel,
    document.activeElement.getBoundingClientRect().top >= 0,
  ]);
  expect(focused).toEqual(["Move to Blocked: The newest", true]);
  await page.getByLabel("Filter").fill("old 59");
  await see(page, "Old 59");
  expect(await page.locator(".todo").count()).toBe(1);
});
