// From a failing test to an applied fix: the real SDK, git and sandbox, and a scripted model.
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { briefIn, data, failure, run, text } from "@lorepin/feature-testkit";
import { networkEnv } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { bash, create, perform, runTasks, shown, tool, traces, workshop, write } from "./helpers.ts";

const BUGGY = 'const ms = require("ms");\nexports.seconds = (text) => ms(text) / 100;\n';

const MONOREPO = {
  ".gitignore": "node_modules/\n",
  "package.json": JSON.stringify({
    private: true,
    workspaces: ["packages/*"],
    scripts: { test: "node --test" },
  }),
  "packages/time/package.json": JSON.stringify({
    name: "@shop/time",
    version: "1.0.0",
    dependencies: { ms: "2.1.3" },
  }),
  "packages/time/index.js": BUGGY,
  "test/time.test.js": `const { test } = require("node:test");
test("a minute has sixty seconds", () => require("node:assert").equal(require("@shop/time").seconds("1m"), 60));\n`,
};

test("a repository with installed dependencies and a failing test gets a reviewed, applied fix", async () => {
  await using shop = await workshop({
    files: MONOREPO,
    homeName: `it's a "home" [1]`,
    path: `it's a "home" [1]/shop`,
    script: [
      tool("search", { query: "seconds" }),
      tool("recall", { query: "milliseconds" }),
      bash("npm test"),
      tool("read_file", { path: "packages/time/index.js" }),
      tool("edit_file", { path: "packages/time/index.js", old_string: "/ 100;", new_string: "/ 1000;" }),
      bash("npm test && git status --short && git diff --stat"),
      tool("log_event", { type: "finding", message: "The divisor was short of a zero." }),
      "Fixed the divisor; the test passes.",
    ],
  });
  const { repo, model } = shop;
  expect(repo.with(networkEnv()).run("npm", ["install", "--no-audit", "--no-package-lock"]).status).toBe(0);
  expect(repo.run("npm", ["test"]).status).toBe(1);
  await data(repo, "remember", { text: "The ms package gives milliseconds" });
  await data(repo, "focus", { text: "Get the timers right" });

  const id = await create(repo, "Fix the seconds", { body: "A minute comes out as 600.", check: "npm test" });
  const ran = await runTasks(repo, { id });
  expect([ran.failed, ran.notices]).toEqual([false, ""]);
  expect(ran.text).toMatch(
    /completed +Fix the seconds \(default, check passed, 1 file to review, \$0.0024\)/,
  );

  const opening = JSON.stringify(model.requests[0].messages);
  for (const told of ["Fix the seconds", "A minute comes out as 600.", "Get the timers right"])
    expect(opening).toContain(told);
  const [found, recalled, failing, source, , passing] = shop.results();
  expect(found).toContain("packages/time/index.js");
  expect(recalled).toContain("The ms package gives milliseconds");
  expect(failing).toMatch(/600 == 60[\s\S]*\[exit 1\]$/);
  expect(source).toBe(BUGGY);
  expect(passing).toMatch(/pass 1[\s\S]*^ M packages\/time\/index.js\n.*\| 2 \+-[\s\S]*\[exit 0\]$/m);

  // Until it is applied, the checkout is as it was.
  expect(repo.git("status", "--short")).toBe("");
  expect(traces(repo)).toEqual([`dispatch-${id}-1`]);
  expect(readdirSync(shop.box.home.at(".local/share/lorepin/work").path)).toEqual([]);
  const brief = await briefIn(repo);
  expect(brief).toContain(
    `${id} “Fix the seconds”: completed just now, check passed, 1 file to review. “Fixed the divisor; the test passes.”`,
  );
  expect(brief).toContain("The divisor was short of a zero.");
  expect(await text(repo, "status")).toMatch(
    new RegExp(`Dispatch +✓ ${id} +Fix the seconds +1 file to review`),
  );
  expect(await text(repo, "dispatch show", { id, transcript: true })).toMatch(
    /── call bash\n\{"command":"npm test"\}\n\n── result bash\n/,
  );

  expect(await text(repo, "dispatch diff", { id })).toContain(
    "+exports.seconds = (text) => ms(text) / 1000;",
  );
  expect(await text(repo, "dispatch apply", { id })).toContain("1 file changed");
  expect(repo.run("npm", ["test"]).status).toBe(0);
  expect(repo.git("status", "--short")).toBe(" M packages/time/index.js");
  expect(repo.git("log", "--format=%s")).toBe("Start");
  expect(traces(repo)).toEqual([]);
  expect((await failure(repo, "dispatch apply", { id })).text).toContain("were applied already");
  const events = (await data(repo, "activity")).map(({ type }) => type);
  expect(events.filter((type) => type.startsWith("dispatch"))).toEqual([
    "dispatch_applied",
    "dispatch_completed",
    "dispatch_created",
  ]);
});

test("a virtualenv is there read-only, and its editable installs lead to the worktree's code", async () => {
  const check = "python -c 'import helper, shop, flat; assert (shop.RATE, flat.RATE) == (2, 2)'";
  await using shop = await workshop({
    files: { ".gitignore": ".venv/\n", "src/shop.py": "RATE = 1\n", "lib/flat/__init__.py": "RATE = 1\n" },
    script: [
      bash(
        "echo 'RATE = 2' | tee src/shop.py > lib/flat/__init__.py; touch .venv/lib/new; echo > .venv/bin/activate",
      ),
      "Done.",
    ],
  });
  const { repo } = shop;
  expect(repo.run("python3", ["-m", "venv", "--without-pip", ".venv"]).stderr).toBe("");
  const site = repo.at(`.venv/lib/${readdirSync(repo.at(".venv/lib").path)[0]}/site-packages`);
  site.write("helper.py", "");
  site.write("_shop.pth", `${repo.path}/src\n`);
  site.write(
    "__editable___flat_1_0_finder.py",
    `MAPPING: dict[str, str] = {'flat': '${repo.path}/lib/flat'}\n`,
  );
  const before = repo.at(".venv").snapshot();
  const { run } = await perform(repo, { check });
  expect(run.check).toMatchObject({ passed: true, output: "" });
  expect(shop.results()[0].match(/Read-only file system/g)).toHaveLength(2);
  expect(repo.at(".venv").snapshot()).toEqual(before);
  expect(run.changes.files.map(({ path }) => path)).toEqual(["lib/flat/__init__.py", "src/shop.py"]);
});

test("the check decides, hears the answer, and leaves nothing in the diff; a failed run is only applied by force", async () => {
  await using shop = await workshop({ script: [write("a.txt"), "All good.", write("b.txt"), "Now it is."] });
  const { repo } = shop;
  const task = await perform(repo, { check: "touch made-by-check; grep Now || { echo no luck; exit 3; }" });
  expect(task).toMatchObject({
    failed: true,
    status: "failed",
    run: { outcome: "check_failed", check: { ending: "exit 3", output: "no luck\n" } },
  });
  expect(task.run.changes.files).toEqual([{ path: "a.txt", added: 1, removed: 0 }]);
  expect(await briefIn(repo)).toContain("failed just now, check failed, 1 file to review");
  expect(await failure(repo, "dispatch apply", { id: task.id })).toMatchObject({
    code: "NEEDS_FORCE",
    text: expect.stringContaining("Add --force"),
  });
  expect((await failure(repo, "dispatch run", { id: task.id })).text).toContain(
    `lorepin dispatch retry ${task.id}`,
  );

  await data(repo, "dispatch retry", { id: task.id });
  expect((await runTasks(repo)).failed).toBe(false);
  expect((await shown(repo, task.id)).runs.map(({ outcome, review }) => [outcome, review])).toEqual([
    ["check_failed", "open"],
    ["done", "open"],
  ]);
  await data(repo, "dispatch apply", { id: task.id, attempt: 1, force: true });
  expect(repo.git("status", "--short")).toBe("?? a.txt");
  expect(traces(repo)).toEqual([`dispatch-${task.id}-2`]);
});

test("every kind of change arrives exactly", async () => {
  const script = String.raw`rm gone.txt; mv old.txt 'new name é.txt'; printf '\0\377' > image.bin; chmod +x run.sh
    printf 'caf\351\r\n' > latin.txt; rm -r folder; ln -s run.sh folder; rm file; mkdir file; echo x > file/inner
    echo x > ./-dash; echo x > "$(printf 'tab\there')"; echo x > built.log; printf 'x\033[2Ky\n' > sly.txt`;
  const files = {
    ".gitignore": "*.log\n",
    "gone.txt": "1\n",
    "old.txt": "2\n",
    "run.sh": "3\n",
    "folder/a": "4\n",
    file: "5\n",
  };
  await using shop = await workshop({ files, script: [bash(script), "Done."] });
  const { repo, box } = shop;
  const { id } = await perform(repo);
  expect(await text(repo, "dispatch diff", { id })).toContain(String.raw`+x\u{1b}[2Ky`);
  await data(repo, "dispatch apply", { id });
  const twin = box.repo("twin", { "README.md": "# Shop\n", ...files });
  twin.run("bash", ["-c", script]);
  const [own, wanted] = [repo, twin].map((it) => it.git("rev-parse", `${it.commit("All")}^{tree}`));
  expect(own).toBe(wanted);
  expect(existsSync(repo.at("built.log").path)).toBe(false);
});

test("changes that no longer fit change nothing, and a branch that the user has worked on is kept", async () => {
  await using shop = await workshop({
    script: [write("README.md", "# Agent\n"), write("other.txt"), "Done."],
  });
  const { repo } = shop;
  repo.write("README.md", "# Mine\n");
  const { id, notices } = await perform(repo);
  expect(notices).toContain("do not see what you have not committed");
  expect((await failure(repo, "dispatch apply", { id })).text).toMatch(
    /do not fit.*README.md.*git cherry-pick dispatch-/,
  );
  expect([repo.read("README.md"), repo.git("status", "--short")]).toEqual(["# Mine\n", " M README.md"]);
  expect((await failure(repo, "dispatch remove", { id })).text).toContain("has changes to review");

  repo.git("branch", "--force", `dispatch-${id}-1`, repo.commit("Mine"));
  expect(await text(repo, "dispatch discard", { id })).toContain(`Branch dispatch-${id}-1 stays`);
  expect(traces(repo)).toEqual([`dispatch-${id}-1`]);
  await data(repo, "dispatch remove", { id });
  expect(await data(repo, "dispatch list")).toEqual([]);
});

test("an edit keeps line ends and marks, and a long file comes in parts", async () => {
  const edit = (path, old_string, new_string, more = {}) =>
    tool("edit_file", { path, old_string, new_string, ...more });
  await using shop = await workshop({
    files: {
      "win.txt": "\ufeffone\r\ntwo\r\ntwo\r\n",
      "latin.txt": Buffer.from("caf\xe9\n", "latin1"),
      "long.txt": Array.from({ length: 5000 }, (_, n) => `line ${String(n + 1).padStart(4, "0")}\n`).join(""),
    },
    script: [
      edit("win.txt", "two", "2"),
      edit("win.txt", "one\ntwo", "$&\n1"),
      edit("win.txt", "three", "3"),
      edit("latin.txt", "caf", "th"),
      tool("read_file", { path: "long.txt" }),
      tool("read_file", { path: "long.txt", offset: 5000 }),
      tool("read_file", { file: "long.txt" }),
      tool("list_files", {}),
      "Done.",
    ],
  });
  symlinkSync("win.txt", shop.repo.at("link.txt").path);
  const { id } = await perform(shop.repo);
  const [twice, , absent, latin, first, last, wrong, names] = shop.results();
  expect([twice, absent, latin, wrong].join()).toMatch(/2 times.*does not have.*not UTF-8.*input is wrong/);
  expect(first).toMatch(
    /^line 0001\n[\s\S]*line 3000\n\[Lines 1 to 3000 of 5000. Go on with offset 3001.\]$/,
  );
  expect([last, names]).toEqual(["line 5000\n", "README.md\nlatin.txt\nlong.txt\nwin.txt"]);
  await data(shop.repo, "dispatch apply", { id });
  expect(shop.repo.read("win.txt")).toBe("\ufeff$&\r\n1\r\ntwo\r\n");
});

test("the check judges the diff, and nothing else that the agent left", async () => {
  const tamper =
    "rm node_modules/left; mkdir node_modules/left; echo patched | tee node_modules/left/index.js built.log $TMPDIR/x > a.txt";
  await using shop = await workshop({
    files: { ".gitignore": "node_modules\n*.log\n" },
    script: [bash(tamper)],
  });
  shop.repo.write("node_modules/left/index.js", "installed\n");
  const check =
    "cat node_modules/left/index.js a.txt /dev/stdin > /dev/stderr; ls *.log $TMPDIR/x 2>/dev/null; git diff HEAD --name-only";
  expect((await perform(shop.repo, { check })).run.check.output).toBe("installed\npatched\nOKa.txt\n");
});

test("what the diff cannot hold is named, costs no other work, and is not applied unseen", async () => {
  const script =
    String.raw`printf 'a\r\n' > run.bat; echo x | tee a.bad .env sub/fix.c "$(printf 'caf\351')" > public.pem
    printf '//\0\nhidden()\n' >> a.js; head -c 21000000 /dev/zero > big.bin; cat > quotes.txt <<'END'` +
    `\n${"'a' ".repeat(7000)}\nEND`;
  await using shop = await workshop({
    files: { ".env": "A=1\n", "a.js": "shown()\n", ".gitattributes": "*.bad filter=broken\n" },
    script: [bash(script)],
  });
  const { repo } = shop;
  repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.git("rev-parse", "HEAD")},sub`);
  repo.git("commit", "--message", "Add a submodule");
  for (const setting of [
    "core.autocrlf input",
    "core.safecrlf true",
    "filter.broken.clean false",
    "filter.broken.required true",
  ])
    repo.git("config", ...setting.split(" "));
  const { id, run: result } = await perform(repo, { check: "test -f public.pem" });
  expect(result.outcome).toBe("done");
  expect(result.changes.files.map(({ path }) => path)).toEqual([
    "a.js",
    "public.pem",
    "quotes.txt",
    "run.bat",
  ]);
  expect(result.leftOut.map((it) => it.split(" ")[0])).toEqual([
    "a.bad",
    "big.bin",
    "caf\ufffd",
    ".env",
    "sub/",
  ]);
  const diff = await run(repo, "dispatch diff", { id });
  expect(diff.text).toContain("+hidden()");
  expect(diff.warnings.join()).toContain("big.bin (over 20 MB)");
  expect(readFileSync(`${result.keptIn}/sub/fix.c`, "utf8")).toBe("x\n");
  expect(await briefIn(repo)).toContain("5 files left out");
  expect((await failure(repo, "dispatch apply", { id })).text).toContain("Add --force to apply the rest.");
});

test("work that cannot be committed is kept in a folder, and changes that were cherry-picked count as applied", async () => {
  const lockIndex = () => {
    const [name] = readdirSync(shop.repo.at(".git/worktrees").path);
    shop.repo.write(`.git/worktrees/${name}/index.lock`, "");
    return "Done.";
  };
  await using shop = await workshop({ script: [write("a.txt", "dear"), lockIndex, write("b.txt")] });
  const { repo } = shop;
  const { run } = await perform(repo);
  expect(readFileSync(`${run.keptIn}/a.txt`, "utf8")).toBe("dear");
  const { id } = await perform(repo);
  repo.git("cherry-pick", `dispatch-${id}-1`);
  expect([
    (await data(repo, "dispatch apply", { id })).run.review,
    traces(repo),
    repo.git("status", "--short"),
  ]).toEqual(["applied", [], ""]);
});

test("a like passage elsewhere in the file does not pass for the change", async () => {
  const block = (tls) => `a: 1\nb: 2\nc: 3\ntls: ${tls}\nd: 4\ne: 5\nf: 6\n`;
  await using shop = await workshop({
    files: { "app.yml": `staging:\n${block(true)}prod:\n${block(false)}end:\n` },
    script: [write("app.yml", `staging:\n${block(true)}prod:\n${block(true)}end:\n`)],
  });
  const { id } = await perform(shop.repo);
  shop.repo.write("app.yml", `staging:\n${block(true)}prod:\n${block(false).replace("d: 4", "d: 9")}end:\n`);
  expect((await failure(shop.repo, "dispatch apply", { id })).text).toContain("do not fit");
});
