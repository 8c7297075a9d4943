import { existsSync, readdirSync } from "node:fs";
import { openProject, requireLocation } from "@lorepin/core-store";
import { Queue } from "@lorepin/dispatch-engine";
import { expect, test } from "vitest";
import {
  create,
  hanging,
  perform,
  shown,
  startRunner,
  taskText,
  traces,
  workshop,
  write,
} from "./dispatch-helpers.ts";
import { briefIn, json, remember } from "./helpers.ts";

function inStore(repo, work) {
  const project = openProject(requireLocation(repo.path), { env: repo.env });
  try {
    return project.store.transaction(() => work(project));
  } finally {
    project.store.close();
  }
}

const lapse = (repo) =>
  inStore(repo, ({ store }) => store.run("UPDATE dispatch_runs SET lease_until = 1 WHERE ended_at ISNULL"));
const outcomes = (repo, id) => shown(repo, id).runs.map(({ outcome }) => outcome);

test("tasks run by priority and then in order, and a cancelled one only after a retry", async () => {
  await using shop = await workshop();
  const { repo, model } = shop;
  const ids = [["low"], ["medium", "first"], ["medium", "second"], ["high"], ["critical"]].map(
    ([priority, title = priority]) => create(repo, title, "-p", priority),
  );
  repo.lorepin("dispatch", "cancel", ids[4].slice(0, 6));
  expect(json(repo, "dispatch", "list").map(({ title, status }) => `${title} ${status}`)).toEqual([
    ...["high", "first", "second", "low"].map((it) => `${it} pending`),
    "critical cancelled",
  ]);
  expect(briefIn(repo)).toContain("4 tasks queued");
  expect((await repo.call("dispatch", "run", "--all", "-j", "1")).stdout).toContain(
    "4 of 4 tasks completed, for $0.0012.",
  );
  expect(model.requests.map(taskText)).toEqual(["high", "first", "second", "low"]);
  expect(repo.cli("dispatch", "cancel", ids[0]).stderr).toContain("completed already");
  repo.lorepin("dispatch", "retry", ids[4]);
  await repo.call("dispatch", "run");
  expect(json(repo, "dispatch", "list", "--status", "completed")).toHaveLength(5);
  expect(json(repo, "dispatch", "run", "--all")).toEqual([]);
});

test("bad input is refused by name, and queues nothing", async () => {
  await using shop = await workshop();
  const { repo } = shop;
  repo.write("latin.txt", Buffer.from("caf\xe9", "latin1"));
  for (const [args, problem] of [
    [["--agent", "nobody"], "no agent called nobody"],
    [["--data", "{a:"], "The data is not valid at line 1"],
    [["--body", "x".repeat(100_001)], "over 100000 characters"],
    [["--body-file", "absent.txt"], "There is no file absent.txt"],
    [["--body-file", "latin.txt"], "not text in UTF-8"],
    [["--protocol", "abc"], "No protocol"],
    [["--check", "DB_PASSWORD=swordfish npm test"], "The check seems to hold a secret"],
  ])
    expect(repo.cli("dispatch", "create", "Task", ...args).stderr).toContain(problem);
  expect(repo.cli("dispatch", "create", " ").status).toBe(2);
  expect(repo.cli("dispatch", "show", "%").stderr).toContain("No task has the id %");
  expect(json(repo, "dispatch", "list")).toEqual([]);
  repo.write("data.json", '// Rows\r\n[{"id": 12345678901234567890,},]');
  expect(shown(repo, create(repo, "Task", "--data-file", "data.json")).data).toBe(
    '[{"id":12345678901234567890}]',
  );
  repo.write("body.txt", Buffer.from("\ufeffcafé\r\nnext\r\n", "utf16le"));
  expect(shown(repo, create(repo, "Task", "--body-file", "body.txt")).body).toBe("café\nnext");
});

test("four runners finish 200 tasks, each exactly once", async () => {
  await using shop = await workshop({
    agents: { reader: {}, writer: { tools: ["write_file"] } },
    otherwise: (request) =>
      request.tools.length === 1 && request.messages.length === 1
        ? write("task.txt", taskText(request))
        : "Done.",
  });
  const { repo, model } = shop;
  const titles = Array.from({ length: 200 }, (_, n) => `Task ${n}`);
  inStore(repo, (project) => {
    const blank = {
      body: "",
      data: null,
      type: "unknown",
      source: "user",
      check: null,
      format: null,
      protocol: null,
      priority: "medium",
      branch: "main",
    };
    for (const [n, title] of titles.entries())
      new Queue(project).create({ ...blank, title, agent: n % 10 ? "reader" : "writer" });
  });
  const runners = await Promise.all([1, 2, 3, 4].map(() => repo.start("dispatch", "run", "--all", "--json")));
  expect(runners.map(({ status, stderr }) => [status, stderr])).toEqual(Array(4).fill([0, ""]));
  const shares = runners.map(({ stdout }) => JSON.parse(stdout).map(({ title }) => title));
  expect(shares.flat().sort()).toEqual(titles.toSorted());
  expect(shares.filter((share) => share.length > 0).length).toBeGreaterThan(1);
  expect(
    model.requests
      .filter(({ messages }) => messages.length === 1)
      .map(taskText)
      .sort(),
  ).toEqual(titles.toSorted());
  expect(
    new Set(json(repo, "dispatch", "list").map(({ status, run }) => `${status} ${run.attempt}`)),
  ).toEqual(new Set(["completed 1"]));
  expect(traces(repo)).toHaveLength(20);
});

test("no more tasks run at once than the limit allows", async () => {
  let [open, most] = [0, 0];
  const full = Promise.withResolvers();
  await using shop = await workshop({
    async otherwise() {
      most = Math.max(most, ++open);
      if (open === 3) setTimeout(full.resolve, 500);
      await full.promise;
      open--;
      return "Done.";
    },
  });
  for (let n = 0; n < 5; n++) create(shop.repo);
  expect((await shop.repo.call("dispatch", "run", "--all", "--concurrency", "3")).status).toBe(0);
  expect(most).toBe(3);
});

test("a live runner's task cannot be taken, and a killed one's runs again, with the first try kept apart", async () => {
  const { reached, step } = hanging();
  await using shop = await workshop({ script: [write("first.txt"), step, write("second.txt"), "Done."] });
  const { repo } = shop;
  const id = create(repo);
  const { child, ended } = startRunner(repo, id);
  await reached;
  for (const command of ["run", "take", "retry", "remove"])
    expect(repo.cli("dispatch", command, id).stderr).toContain("is running");
  expect(repo.cli("dispatch", "complete", id, "Mine").status).toBe(1);
  child.kill("SIGKILL");
  await ended;
  expect(shown(repo, id)).toMatchObject({
    status: "pending",
    run: { outcome: "interrupted", turns: 1, costUsd: 0.0003 },
  });
  expect((await repo.call("dispatch", "run", id)).status).toBe(0);
  expect(shown(repo, id).run.changes.files.map(({ path }) => path)).toEqual(["second.txt"]);
  expect(traces(repo)).toEqual([`dispatch-${id}-1`, `dispatch-${id}-2`]);
  expect(
    [shop.box.home.at(".local/share/lorepin/work"), repo.at(".git/lorepin/runners")].flatMap(({ path }) =>
      readdirSync(path),
    ),
  ).toEqual([]);
});

test("a runner that hangs past its lease loses the task, and does no more when it wakes", async () => {
  const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  const held = () => {
    asked.resolve();
    return answer.promise;
  };
  await using shop = await workshop({ script: [held, "By the second."] });
  const { repo, model } = shop;
  const id = create(repo);
  const { child, ended } = startRunner(repo, id);
  await asked.promise;
  child.kill("SIGSTOP");
  lapse(repo);
  expect((await repo.call("dispatch", "run", id)).status).toBe(0);
  answer.resolve(write("late.txt"));
  child.kill("SIGCONT");
  await ended;
  expect(shown(repo, id)).toMatchObject({ status: "completed", run: { answer: "By the second." } });
  expect([outcomes(repo, id), model.requests.length, traces(repo)]).toEqual([["interrupted", "done"], 2, []]);
});

test.each(["SIGINT", "SIGHUP"])(
  "cancelling stops a running task, and %s puts it back; the work so far is kept",
  async (signal) => {
    const [first, second] = [hanging(), hanging()];
    await using shop = await workshop({ script: [write("a.txt"), first.step, second.step] });
    const { repo } = shop;
    const id = create(repo);
    const runner = startRunner(repo, id);
    await first.reached;
    repo.lorepin("dispatch", "cancel", id);
    expect(await runner.ended).toEqual([1, null]);
    expect(shown(repo, id)).toMatchObject({
      status: "cancelled",
      run: { outcome: "cancelled", review: "open" },
    });

    repo.lorepin("dispatch", "retry", id);
    const again = startRunner(repo, "--all");
    await second.reached;
    again.child.kill(signal);
    expect(await again.ended).toEqual([130, null]);
    expect([shown(repo, id).status, outcomes(repo, id), traces(repo)]).toEqual([
      "pending",
      ["cancelled", "interrupted"],
      [`dispatch-${id}-1`],
    ]);
  },
);

test("an outside claim lapses, only its holder can complete it, and the third lapse fails the task", async () => {
  await using shop = await workshop();
  const { repo } = shop;
  const id = create(repo);
  const first = json(repo, "dispatch", "take").claim;
  expect(json(repo, "dispatch", "take")).toBeNull();
  lapse(repo);
  const second = json(repo, "dispatch", "take", id).claim;
  for (const stale of [first, id])
    expect(repo.cli("dispatch", "complete", stale, "Late").stderr).toContain("no claim that stands");
  expect(Date.parse(json(repo, "dispatch", "renew", second, "--minutes", "600").leaseUntil)).toBeGreaterThan(
    Date.now() + 500 * 60_000,
  );
  lapse(repo);
  repo.lorepin("dispatch", "take");
  lapse(repo);
  expect(shown(repo, id)).toMatchObject({ status: "failed", run: { reason: "Its lease lapsed." } });
  repo.lorepin("dispatch", "retry", id);
  repo.lorepin("dispatch", "take");
  lapse(repo);
  expect(shown(repo, id).status).toBe("pending");
});

test("with no key, a bad key or no API, the error is clear and every task stays queued", async () => {
  await using shop = await workshop({ otherwise: { status: 401, error: "authentication_error" } });
  const { repo, model } = shop;
  const keyless = await perform(repo.with({ ANTHROPIC_API_KEY: "" }));
  expect(keyless).toMatchObject({
    exit: 1,
    status: "pending",
    run: null,
    stderr: expect.stringContaining("ANTHROPIC_API_KEY is not set"),
  });
  create(repo);
  const rejected = await repo.call("dispatch", "run", "--all", "-j", "1");
  expect([rejected.status, model.requests.length]).toEqual([1, 1]);
  expect(rejected.stderr).toMatch(/stays queued.*needs a valid key/);
  await model[Symbol.asyncDispose]();
  expect((await repo.call("dispatch", "run")).stdout).toMatch(/could not be reached[\s\S]*still queued/);
  expect([json(repo, "dispatch", "list").map(({ status }) => status), traces(repo)]).toEqual([
    ["pending", "pending"],
    [],
  ]);
});

test("an account without credit fails no task", async () => {
  await using shop = await workshop({ otherwise: { status: 402, error: "billing_error" } });
  expect(await perform(shop.repo)).toMatchObject({
    exit: 1,
    status: "pending",
    run: { outcome: "postponed" },
  });
});

test("a model that keeps failing does not fail the whole queue", async () => {
  await using shop = await workshop({ otherwise: { status: 400, error: "invalid_request_error" } });
  for (let n = 0; n < 4; n++) create(shop.repo);
  await shop.repo.call("dispatch", "run", "--all", "-j", "1");
  expect(json(shop.repo, "dispatch", "list").map(({ status }) => status)).toEqual([
    "pending",
    "failed",
    "failed",
    "failed",
  ]);
});

test("a forgotten note leaves no byte in a transcript", async () => {
  const words = "The zebra ledger closes on the ninth of every month";
  await using shop = await workshop({
    script: [{ tool: "recall", input: { query: "ledger" } }, `I found this: ${words}`],
  });
  const { repo } = shop;
  const note = remember(repo, words, "--pin");
  const { id } = await perform(repo);
  const holders = () =>
    shown(repo, id, "--transcript").transcript.filter(({ text }) => text.includes("zebra"));
  expect(holders().map(({ kind }) => kind)).toEqual(["brief", "result", "text"]);
  repo.lorepin("forget", note.id, "--yes");
  expect(Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toContain("zebra");
});

test("a task starts from the branch that it was queued on, wherever the runner is", async () => {
  const read = { tool: "read_file", input: { path: "feature.txt" } };
  await using shop = await workshop({ agents: { reader: {} }, script: [write("a.txt"), "Done.", read] });
  const { repo } = shop;
  repo.git("switch", "--create", "feature");
  const tip = repo.commit("Begin", { "feature.txt": "begun" });
  const [id] = [
    create(repo, "Write", "--check", "test -f feature.txt"),
    create(repo, "Read", "-a", "reader"),
  ];
  repo.lorepin("focus", "The feature's focus");
  repo.git("switch", "main");
  repo.lorepin("focus", "Main's focus");
  expect(repo.lorepin("dispatch", "run", "--dry-run")).toContain(`from ${tip.slice(0, 7)} on branch feature`);
  expect((await repo.call("dispatch", "run", "--all", "-j", "1")).status).toBe(0);
  expect(shop.results()).toEqual(["begun"]);
  expect(JSON.stringify(shop.model.requests[0]).match(/\w+'s focus/g)).toEqual(["feature's focus"]);
  expect(repo.cli("dispatch", "apply", id).stderr).toContain(
    "queued on branch feature, and this is branch main",
  );
});

test("a copy of the repository leaves the original's run alone, and a task that was removed meanwhile leaves no branch", async () => {
  const { reached, step } = hanging();
  await using shop = await workshop({ script: [write("a.txt"), step] });
  const { repo, box } = shop;
  const id = create(repo);
  const { child, ended } = startRunner(repo, id);
  await reached;
  child.kill("SIGSTOP");
  box.run("cp", ["-a", "shop", "copy"]);
  await box.at("copy").with(repo.env).start("dispatch", "run");
  const left = Object.keys(box.home.snapshot()).filter((path) => path.endsWith("/a.txt"));
  for (const action of ["cancel", "remove"]) repo.lorepin("dispatch", action, id);
  child.kill("SIGCONT");
  await ended;
  expect([left.length, traces(repo)]).toEqual([1, []]);
});

test.each(["smudge", "clean"])(
  "Ctrl+C that also ends git in a %s filter loses no work, and fails nothing",
  async (filter) => {
    await using shop = await workshop({
      files: { ".gitattributes": "*.txt filter=slow\n" },
      script: [write("a.txt")],
    });
    const { repo, box } = shop;
    const begun = box.at("begun").path;
    repo.git("config", `filter.slow.${filter}`, `test -f ${begun} || { : > ${begun}; exec sleep 600; }; cat`);
    const id = create(repo, "Write", "--check", "true");
    const { child, ended } = startRunner(repo, id);
    await expect.poll(() => existsSync(begun), { timeout: 60_000 }).toBe(true);
    process.kill(-child.pid, "SIGINT");
    await ended;
    expect(shown(repo, id)).toMatchObject({
      status: "pending",
      run: { outcome: "interrupted", changes: { files: [{ path: "a.txt" }] } },
    });
  },
);
