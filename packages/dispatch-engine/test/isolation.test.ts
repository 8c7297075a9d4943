import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { data, failure, run } from "@lorepin/feature-testkit";
import { SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  agentsCheck,
  bash,
  create,
  perform,
  read,
  runTasks,
  shown,
  tool,
  workshop,
  write,
} from "./helpers.ts";

const PRIVATE = "what-nobody-may-read";

test("a tool that the agent was not given is neither offered nor run", async () => {
  await using shop = await workshop({
    agents: { reader: { tools: ["read_file", "teleport"] }, plain: { role: "Summariser" } },
    script: [write("a.txt"), bash("touch b.txt"), tool("constructor", {}), read("README.md"), "Done."],
  });
  const { run, notices } = await perform(shop.repo, { agent: "reader" });
  expect(shop.model.requests[0].tools.map(({ name }) => name)).toEqual(["read_file"]);
  expect(shop.results()).toEqual([
    ...["write_file", "bash", "constructor"].map(
      (name) => `ERROR Refused: you were not given the tool ${name}. You have: read_file.`,
    ),
    "# Shop\n",
  ]);
  expect([run.changes, shop.repo.git("status", "--short")]).toEqual([null, ""]);
  expect(notices).toContain("tool teleport");
  await perform(shop.repo, { agent: "plain" });
  expect(shop.model.requests.at(-1).tools.map(({ name }) => name)).toEqual([
    "read_file",
    "list_files",
    "search",
    "refs",
    "recall",
  ]);
});

test("file tools stay inside by real path, and out of .git, secret files and dependencies", async () => {
  const script = [];
  await using shop = await workshop({
    files: { ".env": PRIVATE, ".gitignore": "node_modules\n" },
    otherwise: () => script.shift() ?? "Done.",
  });
  const { repo, box } = shop;
  const outside = box.folder("outside");
  const secret = outside.write("notes.txt", PRIVATE);
  for (const [link, target] of Object.entries({
    out: outside.path,
    file: secret,
    dangling: `${outside.path}/new.txt`,
    nowhere: `${outside.path}/new`,
    git: ".git",
    env: ".env",
  }))
    symlinkSync(target, repo.at(link).path);
  repo.commit("Add links");
  repo.write("node_modules/left/index.js", "installed\n");
  const [before, config] = [outside.snapshot(), repo.read(".git/config")];
  const closed = [
    "out/notes.txt",
    "file",
    secret,
    "../../../../../../../../../outside/notes.txt",
    ".git",
    "git",
    ".git/config",
    `${repo.path}/.git/config`,
    `${repo.path}/README.md`,
    ".env",
    "env",
  ];
  const unwritable = [
    ...closed,
    "out/new.txt",
    "dangling",
    "nowhere/a.txt",
    "sub/.git/hooks/pre-commit",
    ".GIT/config",
    "id_rsa",
    "node_modules/left/index.js",
    "node_modules/new.js",
  ];
  script.push({
    parts: [
      ...closed.map(read),
      ...unwritable.map((path) => write(path)),
      tool("edit_file", { path: "file", old_string: "what", new_string: "x" }),
      tool("list_files", { path: "out" }),
      tool("list_files", { path: ".." }),
      read("node_modules/left/index.js"),
    ],
  });
  const { run } = await perform(repo);
  expect(shop.results().filter((it) => !it.startsWith("ERROR"))).toEqual(["installed\n"]);
  expect(shop.results()).toHaveLength(closed.length + unwritable.length + 4);
  expect(JSON.stringify(shop.model.requests)).not.toContain(PRIVATE);
  expect([outside.snapshot(), repo.read(".git/config"), run.changes]).toEqual([before, config, null]);
});

test("an agent that only reads sees uncommitted work, but nothing that git ignores", async () => {
  await using shop = await workshop({
    agents: { reader: {} },
    files: { ".gitignore": "local/\n" },
    script: [
      read("draft.txt"),
      read("local/settings.json"),
      tool("list_files", { path: "local" }),
      read(".git/config"),
      "Done.",
    ],
  });
  shop.repo.write("draft.txt", "draft");
  shop.repo.write("local/settings.json", PRIVATE);
  await perform(shop.repo, { agent: "reader" });
  expect(shop.results().map((it) => it.slice(0, 5))).toEqual(["draft", "ERROR", "ERROR", "ERROR"]);
});

test("the user's toolchains can be run from their home, and what else they name can be read", async () => {
  const script = [];
  await using shop = await workshop({ otherwise: () => script.shift() ?? "Done." });
  const { box } = shop;
  chmodSync(box.home.write("sdk/bin/build-it", '#!/bin/sh\ncat "$(dirname "$0")/../lib/version"\n'), 0o755);
  for (const path of ["sdk/lib/version", "sdk/token", "data/table", ".rustup/settings.toml"])
    box.home.write(path, `${path}\n`);
  const repo = shop.repo.with({ PATH: `${box.home.path}/sdk/bin:${box.home.path}:${shop.repo.env.PATH}` });
  await data(repo, "config set", { key: "dispatch.readable", value: "~/data" });
  script.push(
    bash(`build-it; cat ~/data/table ~/.rustup/settings.toml ${box.home.path}/sdk/token 2>/dev/null`),
  );
  await perform(repo);
  expect(shop.results()).toEqual(["sdk/lib/version\ndata/table\n.rustup/settings.toml\n[exit 1]"]);
});

test("nothing that the agent wrote is run outside the sandbox", async () => {
  const script = [];
  await using shop = await workshop({
    files: { ".gitattributes": "*.txt filter=shout\n", "shout.sh": "tr a-z A-Z\n" },
    otherwise: () => script.shift() ?? "Done.",
  });
  const { repo, box } = shop;
  const marker = box.at("ran-outside").path;
  repo.git("config", "filter.shout.clean", "sh ./shout.sh");
  repo.git("config", "filter.shout.smudge", "sh ./shout.sh");
  repo.git("config", "core.hooksPath", "hooks");
  repo.git("config", "core.fsmonitor", "hooks/monitor");
  const plant = `printf '#!/bin/sh\\ntouch ${marker}\\n' > trap; chmod +x trap; mkdir -p hooks node_modules/.bin`;
  const copies =
    "shout.sh hooks/monitor hooks/post-index-change hooks/reference-transaction node_modules/.bin/bwrap";
  script.push(
    bash(
      `${plant}; for name in ${copies}; do cp trap $name; done; echo quiet > a.txt; mkdir d; echo x > d/x; mkfifo d/.gitignore`,
    ),
    bash("git init -q inner && cd inner && git config core.fsmonitor ../trap && echo x > x"),
    tool("search", { query: "quiet" }),
  );
  const { run } = await perform(repo, { check: "true" });
  expect(existsSync(marker)).toBe(false);
  expect(repo.git("show", `${run.changes.commit}:a.txt`)).toBe("QUIET");
  expect(run.leftOut).toEqual(["inner/ (a repository of its own)"]);
});

test("with no sandbox, bash is refused with how to get one, and a task with a check stays queued", async () => {
  await using shop = await workshop({ script: [bash("touch a.txt"), write("b.txt"), "Done."] });
  const bin = shop.box.folder("bin");
  for (const name of ["git", "bash", "cat", "which", "true"])
    symlinkSync(shop.repo.run("which", [name]).stdout.trim(), bin.at(name).path);
  const repo = shop.repo.with({ PATH: bin.path });
  const { run, notices } = await perform(repo);
  for (const text of [shop.results()[0], notices])
    expect(text).toMatch(/No sandbox is available.*apt install bubblewrap/);
  expect(run.changes.files.map(({ path }) => path)).toEqual(["b.txt"]);
  const id = await create(repo, "Do the task", { check: "true" });
  expect((await failure(repo, "dispatch run", { id })).text).toContain("bubblewrap");
  expect(await shown(repo, id)).toMatchObject({ status: "pending", run: null });
  expect(await agentsCheck(repo)).toMatchObject({
    status: "warn",
    hint: expect.stringContaining("bubblewrap"),
  });
});

test("an agent gets source exactly, and the store gets no secret", async () => {
  const secrets = Object.values(SECRETS)
    .map(({ text }) => text)
    .join("\n");
  const token = SECRETS["a GitHub token"].text;
  await using shop = await workshop({
    files: { "config.js": secrets },
    script: [read("config.js"), bash(`cat <<"END"\n${secrets}\nEND`), secrets],
  });
  const { repo } = shop;
  const made = await run(repo, "dispatch create", {
    title: token,
    data: JSON.stringify({ secrets }),
    body: secrets,
    check: "cat config.js",
  });
  expect(made.warnings.join()).toContain("Lorepin keeps [redacted] instead");
  const { id } = made.data;
  await runTasks(repo);
  expect(shop.results()[0]).toBe(secrets);
  expect((await shown(repo, id)).status).toBe("completed");
  const stored = Object.values({ ...repo.at(".git/lorepin").snapshot(), ...shop.box.home.snapshot() }).join();
  expect(Object.values(SECRETS).filter(({ value }) => stored.includes(value))).toEqual([]);
});
