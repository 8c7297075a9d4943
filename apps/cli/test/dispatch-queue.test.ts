import { existsSync, readdirSync } from "node:fs";
import { openProject, requireLocation } from "@lorepin/core-store";
import { Queue } from "@lorepin/dispatch-engine";
import { expect, test } from "vitest";
import {
  create,
  hanging,
  shown,
  startRunner,
  taskText,
  traces,
  workshop,
  write,
} from "./dispatch-helpers.ts";
import { json } from "./helpers.ts";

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
