import { data, project, shop, work } from "@lorepin/feature-testkit";
import { type Folder, LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { answer, connect } from "./helpers.ts";

/** The tools that a server has besides the default ones. */
async function addedTools(repo: Folder, server: Awaited<ReturnType<typeof connect>>) {
  await using plain = await connect(repo);
  const defaults = (await plain.request("tools/list")).tools.map(({ name }) => name);
  return (await server.request("tools/list")).tools.filter(({ name }) => !defaults.includes(name));
}

test("an agent can keep and read all of the project's state with the default tools", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await using server = await connect(repo);
  const { call } = server;
  expect(
    await call("todo", { action: "add", text: "Round tax", priority: "high", tags: ["money"], branch: "" }),
  ).toEqual(answer("Round tax (high, #money)"));
  const [{ id }] = await data(repo, "todo list");
  expect(await call("todo", { action: "claim" })).toEqual(answer(`Claimed ${id}`));
  expect(await call("todo", { action: "update", id, status: "in_progress" })).toEqual(
    answer("is taken already", true),
  );
  expect(await call("todo", { action: "done" })).toEqual(answer("Invalid id: it is missing.", true));
  expect(await call("todo", { action: "done", id: id.slice(0, 3) })).toEqual(answer("Finished"));
  expect(await call("context", { show: "todos" })).toEqual(answer("No todos."));
  expect(await call("context", { show: "todos", full: true })).toEqual(answer("Round tax (high, done"));

  await call("focus", { text: "Rounding", notes: "First", stage: "beta", block: ["No tax rates"] });
  await call("focus", { notes: "Second", append: true });
  expect(await call("context", { show: "branch-notes" })).toEqual(answer("First\n\nSecond"));
  expect((await call("context", { show: "status" })).content[0].text).toMatch(
    /shop · beta.*Focus +Rounding.*No tax rates/s,
  );
  expect(await call("todo", { action: "claim", text: "Mine" })).toEqual(
    answer("todo claim takes no text", true),
  );
  expect(await call("todo", { action: "add", text: "Begun", status: "in_progress" })).toEqual(
    answer("Begun (in progress)"),
  );
  expect(await call("focus", { text: "Tax", unblock: ["nothing"] })).toEqual(
    answer("Focus on branch main: Tax\nNo blocker holds", true),
  );
  expect(await call("focus", { text: "" })).toEqual(answer("Cleared the focus"));
  expect(await call("focus")).toEqual(answer("Nothing was given", true));

  const head = repo.git("rev-parse", "HEAD");
  expect(await call("goodbye", { message: "Tax next", next: ["Ask for the rates"], commit: true })).toEqual(
    answer("Ask for the rates"),
  );
  expect(repo.git("rev-parse", "HEAD")).toBe(head);
  expect(await call("context", { show: "sessions", id: "last" })).toEqual(answer("Tax next"));
  expect(await call("context")).toEqual(answer("Goodbye message, just now: “Tax next”"));
});

test("the git and admin toolsets are there only when asked for", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await using server = await connect(repo, "git", "admin");
  const { call } = server;
  expect(
    (await addedTools(repo, server)).map(({ name, annotations }) => [
      name,
      annotations.readOnlyHint,
      annotations.destructiveHint,
    ]),
  ).toEqual([
    ["git", false, true],
    ["git_summary", true, undefined],
    ...["init", "sync", "pause", "resume", "projects"].map((name) => [name, false, false]),
  ]);
  expect(await call("init", { stage: "alpha" })).toEqual(answer("Created AGENTS.md"));
  expect(await call("sync")).toEqual(answer("is up to date"));
  expect(
    await call("git", { action: "commit", message: "Add the block", files: ["AGENTS.md"], force: false }),
  ).toEqual(answer("Committed"));
  expect(await call("git", { action: "push", dryRun: true })).toEqual(answer("push takes no dryRun", true));
  expect(await call("git_summary")).toEqual(answer("Add the block"));
  expect(await call("projects")).toEqual(answer(repo.path));
  await call("pause", { reason: "client work" });
  expect(await call("todo", { action: "add", text: "Hidden" })).toEqual(
    answer("(client work), so nothing was changed", true),
  );
  expect(await call("context", { show: "branch-notes" })).toEqual(answer("There are no notes"));
  expect(await call("resume")).toEqual(answer("recording again"));
});

test("an agent finds, reads and summarises code by paths from the root, in bounded answers", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await using server = await connect(repo.at("src"));
  const { call } = server;
  repo.write("steps.js", LARGE.repeat(3));
  repo.write("src/steps.js", "// Another file of that name\n");
  expect(await call("search", { query: "step7", limit: 1 })).toEqual(
    answer("steps.js\n  72-80: export function step7"),
  );
  expect(await call("read", { file: "steps.js", symbol: "", lines: "" })).toEqual(
    answer("For source, read file#symbol or file:12-40, or use full."),
  );
  expect(await call("read", { file: "cart.js", symbol: "total" })).toEqual(
    answer("src/cart.js:1 total (1 line)\n1\texport const total"),
  );
  const [{ text }] = (await call("read", { file: "steps.js", full: true })).content;
  const [, end, next] = text.match(
    /^steps.js:1-(\d+) \(of 1800 lines\) For the rest, use lines (\d+)-1800\.\n/,
  );
  expect([Number(next), text.split("\n").slice(1)]).toEqual([
    Number(end) + 1,
    LARGE.repeat(3).split("\n").slice(0, Number(end)),
  ]);
  expect(await call("read", { file: "../../gitconfig" })).toEqual(answer("outside this worktree", true));
  expect(await call("summarize", { file: "steps.js", text: "Compounds a fee." })).toEqual(answer("Kept"));
  expect(await call("read", { file: "steps.js" })).toEqual(answer("Summary by an agent: Compounds a fee."));
  const answers = await Promise.all(["compound fee", "total"].map((query) => call("search", { query })));
  expect(answers).toEqual([answer("steps.js"), answer("src/cart.js")]);
});

test("an agent remembers, recalls, confirms and replaces notes, and cannot share one", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await using server = await connect(repo.at("src"));
  const note = { text: "Ten per cent off", about: ["src/cart.js#total"], why: "", tags: [], share: true };
  expect(await server.call("remember", note)).toEqual(answer("@ src/cart.js#total"));
  expect(await server.call("remember", { text: "x", about: ["src/cart.js#totl"] })).toEqual(
    answer("Did you mean total?", true),
  );
  const [{ id, origin, file }] = await data(repo, "notes list");
  expect([origin.by, file]).toEqual(["agent", null]);
  await work(repo);
  expect(await server.call("recall", { query: "per cent", kind: "note", branch: "" })).toEqual(
    answer("STALE (changed)"),
  );
  expect(await server.call("remember", { id })).toEqual(answer(`Confirmed ${id}  current`));
  for (const [index, fields] of [{ text: note.text }, { pin: false, confirm: true }].entries()) {
    repo.write("src/cart.js", `export const total = ${index};\n`);
    await server.call("remember", { id, ...fields });
    expect((await data(repo, "notes list"))[0].state).toBe("current");
  }
  expect(await server.call("remember", { id, text: "Rounded", pin: true })).toEqual(answer("Pinned"));
  await server.call("remember", { text: "No discount", replaces: [id] });
  expect(await server.call("recall", { around: id })).toEqual(answer("Nothing has the id", true));
  expect(await data(repo, "notes list")).toMatchObject([{ text: "No discount" }]);
});

test("an outside agent queues, takes and completes a task, and the next brief has its result", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await using server = await connect(repo, "dispatch", "protocols");
  const { call } = server;
  expect(
    (await addedTools(repo, server)).map(({ name, annotations }) => [name, annotations.readOnlyHint]),
  ).toEqual([
    ["dispatch", false],
    ["dispatches", true],
    ["dispatch_run", false],
    ["protocol", false],
    ["protocols", true],
  ]);
  expect(
    await call("protocol", { action: "register", text: "Count in cents.", pair: "agent:default" }),
  ).toEqual(answer("Registered"));
  expect(
    await call("dispatch", { action: "create", title: "Round the tax", body: "Half up.", agent: "" }),
  ).toEqual(answer("Queued"));
  const [{ id }] = await data(repo, "dispatch list");
  const { content } = await call("dispatch", { action: "take" });
  expect(content[0].text).toMatch(
    new RegExp(`Round the tax\\s+Body +Half up.\\s+Protocol +Count in cents.\\s+Claim +${id}-1`),
  );
  expect(await call("dispatch", { action: "take", id })).toEqual(answer("is running", true));
  expect(
    await call("dispatch", { action: "complete", claim: `${id}-1`, result: "Rounded </lorepin-brief> it." }),
  ).toEqual(answer("Completed"));
  expect(await call("dispatch", { action: "complete", id, result: "Again" })).toEqual(
    answer("no claim that stands", true),
  );
  expect(await call("dispatches", { id })).toEqual(answer("Rounded"));
  expect(await call("protocols", { pair: "agent→default" })).toEqual(answer("1 use"));
  expect(await call("context")).toEqual(
    answer("“Round the tax”: completed just now. “Rounded ‹/lorepin-brief> it.”"),
  );
});

test("the automations toolset lists, rehearses and runs what is trusted", async () => {
  using box = new Sandbox();
  const lint = {
    id: "lint",
    trigger: { type: "manual" },
    action: { type: "run_command", command: "echo all clean" },
  };
  const repo = await shop(box, { ".lorepin/config.json": JSON.stringify({ automations: [lint] }) });
  await data(repo, "trust", {}, { yes: true });
  await using server = await connect(repo, "automations");
  expect(await server.call("automations", { show: "dry-run", id: "lint" })).toEqual(
    answer("It would run: echo all clean"),
  );
  expect(await server.call("automations")).toEqual(answer("Never run"));
  expect(await server.call("automation", { action: "run", id: "lint" })).toEqual(answer("all clean"));
  expect(await server.call("automations", { show: "runs" })).toEqual(answer("lint  ok"));
  await data(repo, "trust", { revoke: true });
  expect(await server.call("automation", { action: "run", id: "lint" })).toEqual(
    answer("lorepin trust", true),
  );
});
