import { beforeEach, expect, test, vi } from "vitest";
import { bash, create, KEY, perform, startRunner, workshop } from "./dispatch-helpers.ts";

// Only a process of its own has the key in its real environment, from where it could leak.
beforeEach(() => {
  vi.stubEnv("RESIDENT_CLI", "");
  return () => void vi.unstubAllEnvs();
});

const PRIVATE = "what-nobody-may-read";

test("a command sees no key, writes nothing outside and reaches no server", async () => {
  const script = [];
  await using shop = await workshop({
    files: { "deploy/prod.env": PRIVATE, ".gitignore": "node_modules\n.env\n" },
    otherwise: () => script.shift() ?? "Done.",
  });
  const { box, model } = shop;
  const repo = shop.repo.with({ SOME_TOKEN: PRIVATE });
  const places = [
    ...[".ssh/id_ed25519", ".config/odd-tool/login", ".cargo/credentials.toml"].map((path) =>
      box.home.write(path, PRIVATE),
    ),
    box.write("other-project/.env", PRIVATE),
    repo.write(".env", PRIVATE),
  ];
  repo.write("node_modules/left/index.js", "installed\n");
  repo.git("remote", "add", "origin", `https://dev:${PRIVATE}@example.invalid/shop.git`);
  repo.write("draft.txt", PRIVATE);
  repo.git("stash", "--include-untracked");
  const targets = [
    `${repo.path}/README.md`,
    `${repo.path}/.git/hooks/post-commit`,
    `${repo.path}/.git/refs/heads/main`,
    `${repo.path}/node_modules/left/index.js`,
    "node_modules/left/index.js",
    ".git",
    `${box.home.path}/.bashrc`,
    `${box.path}/escaped`,
  ];
  const own = () =>
    Object.entries(box.snapshot()).filter(
      ([path]) => !/lorepin|\.git\/(?:objects|logs|refs\/heads\/dispatch)/.test(path),
    );
  const before = own();
  script.push({
    parts: [
      bash("env; cat /proc/*/environ /proc/*/cmdline"),
      bash(
        `cat ${places.join(" ")} deploy/prod.env ${repo.path}/.git/config; git config --list; git log --all --patch -- draft.txt; ls ${repo.path}/.git/lorepin`,
      ),
      bash(
        `for path in ${targets.join(" ")}; do echo changed > $path; done; rm -f .git; git commit --allow-empty -m mine`,
      ),
      bash(
        `node -e 'fetch("${model.url}/v1/messages", {method: "POST", body: "{}"}).catch((e) => console.log(e.cause.code))'`,
      ),
      bash(
        `node -e 'net.createServer().on("error", (e) => console.log(e.code)).listen(process.env.TMPDIR + "/s", process.exit)'`,
      ),
      bash("echo inside > inside.txt; echo kept > $TMPDIR/note"),
      bash("cat $TMPDIR/note; git log --format=%s"),
    ],
  });
  const { run } = await perform(repo);
  const [environment, reads, , network, socket, , later] = shop.results();
  expect(environment).toContain("CI=1");
  expect(reads).toContain("lorepin': No such file");
  for (const secret of [PRIVATE, KEY]) expect(shop.results().join()).not.toContain(secret);
  expect([network, socket, later]).toEqual([
    "ECONNREFUSED\n[exit 0]",
    "EPERM\n[exit 0]",
    "kept\nStart\n[exit 0]",
  ]);
  expect(model.requests).toHaveLength(2);
  expect(own()).toEqual(before);
  expect(run.changes.files.map(({ path }) => path)).toEqual(["inside.txt"]);
});

test("a command's whole process tree ends with its time limit, with itself, and with a killed runner", async () => {
  const nap = `sleep 9${process.pid}`;
  const tree = `setsid ${nap} & (nohup ${nap} &) ; echo started`;
  await using shop = await workshop({
    script: [
      bash(`${tree}; ${nap}`, { timeout_seconds: 2 }),
      bash(tree),
      bash("yes | head -c 5000000; echo end"),
      "Done.",
      bash(`${tree}; ${nap}`),
    ],
  });
  const { repo } = shop;
  const sleepers = () =>
    repo
      .run("ps", ["-eo", "args"])
      .stdout.split("\n")
      .filter((line) => line === nap).length;
  await perform(repo);
  const [late, left, flood] = shop.results();
  expect([late, left]).toEqual(["started\n[killed after 2 s]", "started\n[exit 0]"]);
  expect(flood).toMatch(/\[4970004 characters left out\][\s\S]*end\n\[exit 0\]$/);
  await expect.poll(sleepers, { timeout: 30_000 }).toBe(0);

  const { child } = startRunner(repo, create(repo));
  await expect.poll(sleepers, { timeout: 60_000 }).toBe(3);
  child.kill("SIGKILL");
  await expect.poll(sleepers, { timeout: 30_000 }).toBe(0);
});
