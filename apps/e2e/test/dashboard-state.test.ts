// In a real Chromium: the page keeps to its project, acts on the run that it shows, and shows states that are true.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { CLI, ClaudeSession, Sandbox, startScriptedModel, startServer } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { goTo, json, plainProject, see, useBrowser, violations } from "./page.ts";

const { open } = useBrowser();

const PATIENCE = { timeout: 30_000 };
const INIT = ["init", "--no-install", "--no-instructions"];
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const remove = ({ path }) => rmSync(path, { recursive: true });

async function expectSound(page) {
  expect(await violations(page)).toEqual([]);
  expect(await page.getByRole("main").innerText()).not.toMatch(/\s--[a-z]/);
}

test("the page keeps to its checkout and to what was typed when that is removed, and All projects still loads", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  const [first, second] = [repo.at("trees/fix"), box.at("other/fix")];
  repo.git("worktree", "add", "-b", "one", first.path);
  repo.git("worktree", "add", "-b", "two", second.path);
  await using server = await startServer(first, "dashboard");
  await using page = await open(`${server.url}&view=notes`);
  const chooser = page.getByLabel("Project", { exact: true });
  await chooser.waitFor();
  expect((await chooser.locator("option").allTextContents()).sort()).toEqual([
    "other/fix (shop)",
    "shop",
    "trees/fix (shop)",
  ]);

  await button(page, "New note").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("trees/fix (shop)").waitFor();
  await dialog.getByLabel("Text").fill("Half a thought");
  // A build that is still running leaves a folder behind, which lies inside the main checkout.
  repo.git("worktree", "remove", "--force", first.path);
  first.write("build.log", "");
  await see(page, "This checkout is no longer there");
  await button(dialog, "Remember").click();
  await dialog.getByText("is no longer there").waitFor();
  expect(await dialog.getByLabel("Text").inputValue()).toBe("Half a thought");
  expect(json(repo, "notes")).toEqual([]);
  await button(dialog, "Cancel").click();
  await chooser.selectOption(repo.path);
  await page.getByText("This checkout is no longer there").waitFor({ state: "detached" });
  await see(page, "Half a thought");
  await expectSound(page);
  await page.goBack();
  remove(first);
  await page.reload();
  await see(page, "This checkout is no longer there");
  expect(await chooser.inputValue()).toBe(first.path);

  await goTo(page, "All projects");
  const worktrees = page.getByRole("list", { name: "Worktrees of shop" });
  expect(await worktrees.innerText()).toMatch(/^Worktree\s+fix \(shop\)\s+two$/);
  await worktrees.getByRole("link").click();
  await see(page, second.path);
  await see(page, "Working tree");

  box.repo("blog").lorepin(...INIT);
  for (const folder of [second, repo]) remove(folder);
  await goTo(page, "All projects");
  await see(page, "If it was moved");
  await page.getByRole("link", { name: "blog" }).waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
  await expectSound(page);
});

test("outside a project none is chosen for the user, and a new project moves nothing", async () => {
  using box = new Sandbox();
  const repo = plainProject(box);
  await using server = await startServer(box, "dashboard");
  await using page = await open("about:blank");
  await page.clock.install();
  await page.goto(`${server.url}&view=todos`);
  await page.getByRole("heading", { name: "All projects" }).waitFor();
  const chooser = page.getByLabel("Project", { exact: true });
  expect(await chooser.inputValue()).toBe("");
  await chooser.selectOption(repo.path);
  await goTo(page, "Todos");
  await page.getByLabel("New todo").fill("For the shop");
  const blog = box.repo("a-blog");
  blog.lorepin(...INIT);
  await page.clock.fastForward(60_000);
  await chooser.locator("option", { hasText: "a-blog" }).waitFor({ state: "attached" });
  await page.getByLabel("New todo").press("Enter");
  await page.getByRole("region", { name: "To do" }).getByText("For the shop").waitFor();
  expect([repo, blog].map((it) => json(it, "todo").length)).toEqual([1, 0]);
});

test("a task's buttons act once and can be undone, and its state, mark and Apply belong to one run", async () => {
  using box = new Sandbox();
  const write = (content) => ({ tool: "write_file", input: { path: "tax.js", content } });
  const { promise: isHanging, resolve } = Promise.withResolvers();
  const hang = () => new Promise(() => resolve());
  await using model = await startScriptedModel([write("first\n"), "Done.", write("second\n"), hang]);
  const repo = plainProject(box).with({ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  const { id } = json(repo, "dispatch", "create", "Round the tax");
  const task = () => json(repo, "dispatch", "show", id);
  await using server = await startServer(repo, "dashboard");
  await using page = await open(`${server.url}&view=dispatches`);
  const [dialog, detail] = [page.getByRole("dialog"), page.locator(".detail")];
  const badges = () => detail.locator(".badge").allTextContents();

  // The second click of the double click comes when the other button has taken the first one's place.
  await button(page, "Cancel the task").click();
  await button(page, "Queue again").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await see(page, "Cancelled “Round the tax”.");
  expect(page.asked.filter((it) => it.url().includes("dispatch/retry"))).toEqual([]);
  expect(task().status).toBe("cancelled");
  await button(page, "Undo").click();
  await button(page, "Cancel the task").waitFor();

  // An Undo that comes after someone else has run the task must not queue it again.
  await button(page, "Cancel the task").click();
  await see(page, /^Cancelled “Round the tax”/);
  repo.lorepin("dispatch", "retry", id);
  await repo.start("dispatch", "run");
  await see(page, "+first");
  await button(page, "Undo").click();
  await see(page, "It now has the status “completed”");
  expect(task().status).toBe("completed");
  await button(page, "Dismiss").click();
  repo.lorepin("dispatch", "retry", id);
  const running = repo.start("dispatch", "run");
  await isHanging;
  await see(page, "The task's state is now: running");
  expect([await badges(), await button(page, "Apply").count()]).toEqual([["completed", "to review"], 0]);
  await button(page, "Cancel the task").click();
  await button(dialog, "Stop the task").click();
  await running;
  await page.getByRole("list", { name: "The tasks" }).getByText("run 1 and 2 to review").waitFor();
  await page.getByLabel("Run", { exact: true }).selectOption("2");
  await see(page, "+second");
  expect(await badges()).toEqual(["cancelled", "to review"]);
  expect(await page.locator("main :is(.bad, .notice.warn)").count()).toBe(0);
  expect(json(repo, "usage").own.total).toMatchObject({ count: 4, failed: 0 });

  const discard = async () => {
    await button(page, "Discard").click();
    await button(dialog, "Discard").click();
    await see(page, "Discarded the changes of run 2 of “Round the tax”.");
    await expect.poll(badges, PATIENCE).toEqual(["cancelled", "discarded"]);
  };
  await discard();
  await button(page, "Undo").click();
  await see(page, "+second");
  expect(repo.git("show", `dispatch-${id}-2:tax.js`)).toBe("second");
  await discard();

  await page.reload();
  await see(page, "+first");
  expect(await badges()).toEqual(["completed", "to review"]);
  await expectSound(page);
  await button(page, "Apply").click();
  await button(dialog, "Apply").click();
  await see(page, "Applied the changes of run 1 of “Round the tax”.");
  expect(repo.read("tax.js")).toBe("first\n");
});

test("a task of another clone says so, and moves only after a question", async () => {
  using desk = new Sandbox();
  using laptop = new Sandbox();
  const first = plainProject(desk);
  desk.git("init", "--bare", "memory.git");
  desk.git("clone", "--bare", first.path, "origin.git");
  first.git("remote", "add", "origin", desk.at("origin.git").path);
  laptop.git("clone", desk.at("origin.git").path, "shop");
  const second = laptop.at("shop");
  second.lorepin(...INIT);
  const { id } = json(first, "dispatch", "create", "Round the tax");
  for (const it of [first, second]) it.lorepin("remote", "add", desk.at("memory.git").path);
  first.lorepin("remote", "sync");
  second.lorepin("remote", "key", first.lorepin("remote", "key"));
  second.lorepin("remote", "sync");
  const machine = () => json(second, "dispatch", "show", id).machine;

  await using server = await startServer(second, "dashboard");
  await using page = await open(`${server.url}&view=dispatches`);
  await see(page, `It belongs to another clone, on ${machine()}`);
  const dialog = page.getByRole("dialog");
  await button(page, "Move it here").click();
  await dialog.getByText("may run it too").waitFor();
  await expectSound(page);
  await button(dialog, "Cancel").click();
  expect([machine(), await page.locator("main .bad").count()]).toEqual([expect.any(String), 0]);
  await button(page, "Move it here").click();
  await button(dialog, "Move and queue").click();
  await see(page, "Moved “Round the tax” to this clone");
  expect(machine()).toBe(null);
});

test("automations and services say what is so, and a failure's output can be found after many other runs", async () => {
  using box = new Sandbox();
  await using api = createServer((_request, response) => response.end());
  await once(api.listen(0, "127.0.0.1"), "listening");
  const on = (event_type) => ({ type: "event", event_type });
  const config = {
    services: { api: { url: `http://127.0.0.1:${api.address().port}/` } },
    automations: [
      {
        id: "lint",
        trigger: on("deploy"),
        action: { type: "run_command", command: "cat why.txt; test -f ok" },
      },
      {
        id: "often",
        trigger: { type: "schedule", cron: "* * * * * *" },
        action: { type: "write_event", event_type: "tick" },
      },
    ],
  };
  const repo = plainProject(box);
  repo.commit("Automate", {
    ".lorepin/config.json": JSON.stringify(config),
    "why.txt": "A comma is missing",
  });
  repo.lorepin("trust", "--yes");
  repo.cli("automation", "run", "lint");
  repo.commit("Fix", { ok: "", "why.txt": "All is well" });
  for (let run = 0; run < 21; run++) repo.lorepin("automation", "run", "lint");

  await using server = await startServer(repo, "dashboard");
  await using page = await open(`${server.url}&view=automations`);
  await see(page, "overdue since");
  expect(await page.getByRole("main").innerText()).not.toContain("next at");
  await page.getByLabel("Automation", { exact: true }).selectOption("lint");
  await page.getByRole("link", { name: "Failed" }).click();
  await page.locator("summary", { hasText: "failed" }).click();
  await see(page, "A comma is missing");
  await expectSound(page);

  const states = () =>
    page.locator(".services .badge, .hits > li > .meta > .strong + .badge").allTextContents();
  const expectStates = (service, automation) =>
    expect.poll(states, PATIENCE).toEqual([service, automation, automation]);
  const daemon = spawn(process.execPath, [CLI, "daemon", "run"], {
    cwd: box.path,
    env: box.env,
    stdio: "ignore",
  });
  const ended = once(daemon, "exit");
  try {
    await expectStates("up", "active");
    repo.lorepin("pause");
    await expectStates("unknown", "Lorepin is paused");
    expect(repo.lorepin("automation", "list")).toMatch(
      /often: .*\(Lorepin is paused\)\n(?!.*(?:Next at|Due since))/,
    );
    repo.lorepin("resume");
    await expectStates("up", "active");
  } finally {
    daemon.kill();
    await ended;
  }
  await expectStates("unknown", "needs the daemon");
  await see(page, "It was up");
  expect(repo.lorepin("automation", "services")).toMatch(/^api: was up, .*no daemon is running/);
  repo.lorepin("trust", "--revoke");
  await expectStates("unknown", "untrusted");
  await see(page, "the config is not trusted");
  await expectSound(page);
});

test("usage has the server's today in a browser that is a day behind, and its CSV suits Excel; no message names an option", async () => {
  using box = new Sandbox();
  const repo = plainProject(box).with({ TZ: "Pacific/Kiritimati" });
  const usage = { input_tokens: 700, output_tokens: 0 };
  new ClaudeSession(repo).user("Hello").reply("Hi.", { id: "msg_1", model: "=modèle;+1", usage });
  await using server = await startServer(repo, "dashboard");
  await using page = await open(`${server.url}&view=usage`, { timezoneId: "Pacific/Pago_Pago" });
  await page.getByRole("img", { name: "Tokens a day, measured: 700 in all" }).waitFor();
  const [{ day }] = json(repo, "usage").agents.byDay;
  expect(
    await page.getByRole("group", { name: "By day" }).getByRole("row", { name: day }).innerText(),
  ).toContain("700");
  await expectSound(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByLabel("Download CSV").click(),
  ]);
  const bytes = readFileSync(await download.path());
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(bytes.toString()).toContain(",'=modèle;'+1,");

  await goTo(page, "Brief");
  await page.getByLabel("Change the focus").click();
  const dialog = page.getByRole("dialog");
  for (const [text, problem] of [
    ["clear", "no command here"],
    ["long ".repeat(2000), "Correct it"],
  ]) {
    await dialog.getByRole("textbox").fill(text);
    await button(dialog, "Save").click();
    await dialog.getByText(problem).waitFor();
    expect(await dialog.getByRole("alert").innerText()).not.toContain("--");
  }
});
