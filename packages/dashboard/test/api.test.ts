import { data, project, shop, text, work } from "@lorepin/feature-testkit";
import { STANDARD_FEATURES, views } from "@lorepin/sdk";
import { type Folder, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { withoutOptions } from "../src/messages.ts";
import { serveDashboard } from "../src/server.ts";
import { ask, post } from "./helpers.ts";

/** The page's folder has a file beside it, which must not be served. */
async function serve(box: Sandbox, { path, env }: Folder) {
  box.write("dist/lorepin.cjs", "");
  const token = "a-token-for-this-test";
  const server = await serveDashboard({
    cwd: path,
    env,
    host: (cwd) => ({ cwd, env, features: [...STANDARD_FEATURES, views] }),
    ports: [0],
    token,
    pageFolder: box.folder("dist/page").path,
  });
  return { ...server, token };
}

test("the API is the commands' own operations, for any of the user's projects and no other folder", async () => {
  using box = new Sandbox();
  const [repo, other, stranger] = [await project(box), await project(box, "other"), box.repo("stranger")];
  await using server = await serve(box, repo);
  const { value: secret, text: inText } = SECRETS["a GitHub token"];
  const added = await post(server, "/api/todo/add", { text: `Rotate ${inText}`, tags: ["a"] });
  expect(added).toMatchObject({
    status: 200,
    failed: false,
    warnings: [expect.stringContaining("looks like a secret")],
    data: { status: "todo" },
  });
  expect(added.said).not.toContain(secret);
  await post(server, "/api/todo/done", { id: added.data.id });
  expect((await ask(server, "/api/todo/list")).data).toEqual([]);
  expect((await ask(server, "/api/todo/list?all=true&tag=a")).data).toEqual(
    await data(repo, "todo list", { all: true }),
  );
  expect((await ask(server, "/api/activity?limit=1")).data).toEqual(
    await data(repo, "activity", { limit: 1 }),
  );
  expect((await ask(server, "/api/brief")).text).toBe(await text(repo, "brief"));
  expect((await post(server, "/api/remember", { text: "From the page" })).data.origin).toEqual({
    by: "user",
    branch: "main",
  });

  const at = ({ path }) => new URLSearchParams({ project: path });
  await post(server, `/api/todo/add?${at(other)}`, { text: "Elsewhere" });
  expect(await data(other, "todo list")).toHaveLength(1);
  for (const folder of [stranger, box, box.at("nowhere")])
    expect((await ask(server, `/api/search?query=shop&${at(folder)}`)).error.message).toContain(
      "none of your projects",
    );
  expect((await ask(server, "/api/read?file=../gitconfig")).status).toBeGreaterThanOrEqual(400);
  expect(
    (await ask(server, "/api/projects")).data.map(({ name, here, glance }) => [name, here, glance.openTodos]),
  ).toEqual([
    ["other", null, 1],
    ["shop", repo.path, 0],
  ]);
});

test("wrong requests get a cause and a next step, and nothing that runs or spends is served", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  await using server = await serve(box, repo);
  const cases = [
    [405, "takes no GET", () => ask(server, "/api/todo/add?text=x")],
    [400, "text: it is missing", () => post(server, "/api/todo/add")],
    [400, "no field prio", () => post(server, "/api/todo/add", { text: "x", prio: "high" })],
    [400, "limit", () => ask(server, "/api/activity?limit=many")],
    [400, "not JSON", () => post(server, "/api/todo/add", "{")],
    [400, "no object", () => post(server, "/api/todo/add", "[]")],
    [413, "over 1 MB", () => post(server, "/api/todo/add", "", { headers: { "content-length": 2 ** 21 } })],
    [
      410,
      "none of your projects",
      () => ask(server, `/api/todo/list?project=${box.folder("shop/src").path}`),
    ],
    [404, "nope", () => post(server, "/api/todo/done", { id: "nope" })],
    ...["dispatch/run", "automation/run", "config/set", "git/push", "trust", "constructor", ""].map(
      (name) => [404, "no such operation", () => post(server, `/api/${name}`)],
    ),
  ];
  for (const [status, cause, send] of cases)
    expect(await send()).toMatchObject({
      status,
      error: { message: expect.stringContaining(cause), hint: expect.stringMatching(/^(?!.*--)./) },
    });
  await data(repo, "pause");
  expect(await post(server, "/api/todo/add", { text: "x" })).toMatchObject({
    status: 409,
    error: { code: "PAUSED" },
  });
  expect(JSON.parse((await ask(server, "/api/operations")).said)).toContainEqual(
    expect.objectContaining({
      path: "/api/todo/add",
      effect: "write",
      input: expect.objectContaining({ required: ["text"] }),
    }),
  );
  for (const path of ["/../lorepin.cjs", "/%2e%2e/lorepin.cjs", "/..%2florepin.cjs"])
    expect([400, 404]).toContain((await ask(server, path)).status);
});

test.each([
  ["See `lorepin todo add --help`.", ""],
  ["Switch back, or add --yes to apply it here.", "Switch back."],
  ["It is missing. `lorepin projects --prune` drops it from the list.", "It is missing."],
  ["Rename a--b.txt, and try again.", "Rename a--b.txt, and try again."],
])("the advice %j becomes %j", (advice, shown) => expect(withoutOptions(advice)).toBe(shown));

test("the pulse stands still while the page only reads, and moves with the store, git, a transcript and anchored code", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await data(repo, "remember", { text: "Whole cents", about: ["src/cart.js#cartTotal"], pin: true });
  const session = await work(repo, { file: "src/other.js" });
  await using server = await serve(box, repo);
  const look = async () => {
    for (const name of [
      "brief",
      "status",
      "timeline",
      "rules/list",
      "open-work/list",
      `conversations/part?id=${session.id}`,
      "todo/list",
      "notes/list",
      "dispatch/list",
      "automation/list",
      "automation/runs",
      "usage",
      "usage?all",
      "projects",
    ])
      expect((await ask(server, `/api/${name}`)).status).toBe(200);
    return (await ask(server, "/api/pulse")).data;
  };
  const changes = [
    () => data(repo, "todo add", { text: "More" }),
    () => repo.commit("Outside"),
    () => session.reply("Done."),
    () => repo.write("src/cart.js", "export const nothing = 1;\n"),
  ];
  for (const change of changes) {
    await look();
    const before = await look();
    expect(await look()).toBe(before);
    await change();
    await ask(server, "/api/pulse");
    expect((await ask(server, "/api/pulse")).data).not.toBe(before);
  }
});
