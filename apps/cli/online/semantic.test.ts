// The real add-on from npm, the real model from Hugging Face, and real LanceDB.
import { cpSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { ClaudeSession, type Folder, networkEnv, onFile, Sandbox } from "@lorepin/testkit";
import { startProxy } from "@lorepin/testkit/proxy";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listener } from "../test/automation-helpers.ts";
import { cue, found, json, recalled, remember } from "../test/helpers.ts";

const NOTES = [
  "Amounts are integer cents",
  "The login page sets a cookie",
  "Retry three times on network errors",
];
const QUESTION = "how do we handle currency";
const box = new Sandbox();
const addOn = box.home.at(".local/share/lorepin/semantic");

function projectWithNotes(name: string) {
  const repo = box.repo(name, {
    "src/mail.js": "/** Delivers messages to an inbox over SMTP. */\nexport function deliver() {}\n",
    "src/image.js": "/** Resizes and crops a picture. */\nexport function resize() {}\n",
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  return { repo, ids: NOTES.map((text) => remember(repo, text).id) };
}

/** The keys in the table of a project's memory. */
async function vectorsOf(repo: Folder) {
  const installed = readdirSync(addOn.path).find((name) => name.startsWith("add-on-"));
  const lance = createRequire(addOn.at(`${installed}/package.json`).path)("@lancedb/lancedb");
  const folder = repo.at(".git/lorepin/vectors/memory");
  const table = await (await lance.connect(folder.at(readdirSync(folder.path)[0]).path)).openTable("vectors");
  return (await table.query().toArray()).map(({ key }) => key);
}

beforeAll(() => {
  const { repo } = projectWithNotes("first");
  expect([recalled(repo, QUESTION), found(repo, "photo thumbnails")]).toEqual([[], []]);
  const { status, stderr } = repo.with(networkEnv()).cli("semantic", "enable");
  expect([status, stderr]).toEqual([0, expect.stringContaining("Installing LanceDB")]);
}, 900_000);

afterAll(() => box[Symbol.dispose](), 120_000);

test("recall and search find by meaning, offline, and the runtime leaves no telemetry", () => {
  const repo = box.at("first").with({ HF_ENDPOINT: "http://127.0.0.1:1" });
  expect(recalled(repo, QUESTION)).toEqual([NOTES[0]]);
  expect(found(repo, "photo thumbnails")[0]).toBe("src/image.js");
  new ClaudeSession(repo).user("Passwords are hashed with argon2.");
  expect(recalled(repo, "credential encryption", "--kind", "message")).toEqual([
    "Passwords are hashed with argon2.",
  ]);
  expect(readdirSync(box.home.path).sort()).toEqual([".claude", ".local", ".npm"]);
  expect(readdirSync(box.home.at(".local/share").path)).toEqual(["lorepin"]);
});

test.each([
  ["darwin", "arm64"],
  ["linux", "arm64"],
  ["linux", "x64"],
  ["win32", "arm64"],
  ["win32", "x64"],
])("each native part of the add-on has a build for %s %s", (platform, arch) => {
  const installed = addOn.at(readdirSync(addOn.path).find((name) => name.startsWith("add-on-")));
  // The lockfile has every machine's optional packages that the registry has, and not only those that were installed.
  const builds = Object.entries(JSON.parse(installed.read("package-lock.json")).packages)
    .filter(([, { os, cpu }]) => os?.includes(platform) && cpu?.includes(arch))
    .map(([path]) => path);
  for (const name of ["@lancedb/lancedb", "@img/sharp"])
    expect(builds).toContainEqual(expect.stringContaining(`${name}-${platform}-${arch}`));
  const runtime = installed.at(`node_modules/onnxruntime-node/bin/napi-v6/${platform}/${arch}`);
  expect(readdirSync(runtime.path)).toContain("onnxruntime_binding.node");
});

test("processes that embed at once store each text once", async () => {
  const { repo } = projectWithNotes("busy");
  const runs = await Promise.all([1, 2, 3].map(() => repo.start("semantic", "index")));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(await vectorsOf(repo)).toHaveLength(NOTES.length);
});

test("two worktrees that recall at once each find their own team's note", async () => {
  const { repo } = projectWithNotes("shared");
  repo.git("worktree", "add", "../shared-too");
  const worktrees = [repo, box.at("shared-too")];
  for (const [index, folder] of worktrees.entries())
    folder.write(".lorepin/notes/z.md", `Zebra number ${index}`);
  const runs = await Promise.all(worktrees.map((folder) => folder.start("recall", "zebra", "--json")));
  expect(runs.map(({ stdout }) => JSON.parse(stdout)[0]?.text)).toEqual(["Zebra number 0", "Zebra number 1"]);
});

test("forget takes a vector out of LanceDB's files", async () => {
  const { repo, ids } = projectWithNotes("forgetful");
  repo.lorepin("semantic", "index");
  const before = await vectorsOf(repo);
  repo.lorepin("forget", ids[0]);
  const after = await vectorsOf(repo);
  const bytes = Object.values(repo.at(".git/lorepin/vectors").snapshot()).join();
  expect(before.filter((key) => bytes.includes(key)).sort()).toEqual(after.sort());
  expect([after.length, recalled(repo, QUESTION)]).toEqual([before.length - 1, []]);
});

test("no hook loads it", () => {
  const { repo } = projectWithNotes("hooked");
  remember(repo, "Sends twice", "--about", "src/mail.js", "--pin");
  const probe = box.write("probe.cjs", "process.dlopen = () => process.exit(77);");
  const session = new ClaudeSession(repo.with({ NODE_OPTIONS: `--require ${probe}` }));
  expect(session.start()).toContain("Sends twice");
  expect(cue(session, onFile(repo, "src/mail.js"))).toContain("Sends twice");
  session.user("Hello").end();
  expect(readdirSync(repo.at(".git/lorepin").path)).not.toContain("vectors");
  expect(repo.with({ NODE_OPTIONS: `--require ${probe}` }).cli("recall", QUESTION).status).toBe(77);
});

test("a model is fetched through the proxy", async () => {
  await using proxy = await startProxy();
  await using hub = await listener();
  hub.usual = 404;
  const mirror = `http://hub.test:${hub.port}`;
  await box
    .with({ HF_ENDPOINT: mirror, HTTP_PROXY: proxy.url })
    .start("semantic", "enable", "--model", "a/b");
  expect(proxy.requests).toContain(`GET ${mirror}/a/b/resolve/main/config.json`);
});

test("a folder serves as the model, a broken one leaves words to search by, and it can all be removed", () => {
  const repo = box.at("first");
  cpSync(addOn.at("models/Xenova/all-MiniLM-L6-v2").path, box.at("model").path, { recursive: true });
  expect(repo.cli("semantic", "enable", "--model", box.folder("empty").path).stderr).toContain(
    "could not be loaded",
  );
  expect(json(repo, "semantic", "enable", "--model", "../model").model).toBe(box.at("model").path);
  expect(recalled(repo, QUESTION)).toEqual([NOTES[0]]);
  box.write("model/config.json", "{");
  expect(repo.cli("recall", "cents")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(NOTES[0]),
    stderr: expect.stringContaining("by words alone"),
  });
  expect(json(repo, "semantic", "disable", "--remove")).toEqual({ model: null });
  expect([addOn.snapshot(), repo.cli("recall", "cents").stderr]).toEqual([{}, ""]);
});
