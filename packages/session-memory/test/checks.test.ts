import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { conversation, textOf } from "./helpers.ts";

async function failing(...runs: [command: string, output: string, exitCode: number][]) {
  using box = new Sandbox();
  const session = conversation(box);
  for (const run of runs) session.bash(...run);
  return (await handoffFromTranscript(session.file)).failures.map(({ command }) => command);
}

test.each([
  "npm test",
  "pnpm --filter web run test:unit",
  "CI=1 timeout 60 npx vitest run",
  "(source .venv/bin/activate && python -m pytest -x)",
  "uv run --frozen mypy src",
  "cd api && cargo clippy -- -D warnings",
  "./gradlew check",
  "make",
  "bash scripts/run-tests.sh",
  "node test/cart.test.js",
  "git -C web push origin main",
  "git commit -m 'Refused by a hook'",
  "docker compose run --rm api npm test",
  "docker exec web bash -lc 'cd app && pytest'",
  "uv run --extra dev pytest",
  "timeout -k 5 60 python3.12 -W error -m pytest",
  "pnpm --filter web exec vitest run",
  "dotenv -e .env.test -- npx -y vitest@latest run",
  "node --import tsx --test",
  "npm t",
  "mvn clean install",
  "cargo +nightly test",
  "go -C api test ./...",
])("%s is a check", async (command) => {
  expect(await failing([command, "", 1])).toEqual([command]);
});

test.each([
  "grep -r 'npm test' .",
  "ls test",
  "cat test/a.test.js",
  "test -f x",
  "npm install jest",
  "npm ci",
  "pnpm --filter @shop/e2e add left-pad",
  "uv pip install pytest",
  "cargo run -- test",
  "docker compose logs jest",
  "git diff --exit-code",
  "pytest --help",
])("%s is none", async (command) => {
  expect(await failing([command, "", 1])).toEqual([]);
});

test("a pass with the edits stashed away settles nothing", async () => {
  const failed = ["npm test", "1 failed", 1] as const;
  expect(await failing(failed, ["git stash && npm test && git stash pop", "7 passed", 0])).toHaveLength(1);
  expect(
    await failing(failed, ["git stash", "", 0], ["npm test", "", 0], ["git stash pop", "", 0]),
  ).toHaveLength(1);
  expect(await failing(failed, ["git stash && git stash pop && npm test", "", 0])).toEqual([]);
});

test.each([
  ["npm test && npm run lint", "9 passed\n✖ 2 problems (2 errors, 0 warnings)", 1, ["npm run lint"]],
  ["npm run lint && npm test", "FAIL src/cart.test.js", 1, ["npm test"]],
  ["npm run lint && npm test", "Something broke", 1, ["npm run lint && npm test"]],
  [
    "bun run lint | tail; bun run test | tail",
    "Found 1 error.\n3 pass\n1 fail",
    0,
    ["bun run lint", "bun run test"],
  ],
  [
    "bun run build | tail; bun run lint | tail",
    'error: script "lint" exited with code 1',
    0,
    ["bun run lint"],
  ],
  ["go build ./... && go test ./... | tail", "cart/cart.go:3:1: undefined: total", 1, ["go build ./..."]],
  [
    "go test ./... | tail; golangci-lint run | tail",
    "cart.go:3:1: x is unused (unused)",
    0,
    ["golangci-lint run"],
  ],
  ["rtk test npm test", "", 1, ["npm test"]],
  ['npx jest -t "rounds up" | tail', "Tests: 1 failed, 1 total", 0, ['npx jest -t "rounds up"']],
  ["sed -i s/round/floor/ a.js; npm test | tail; git checkout a.js", "1 failed", 0, []],
  ["ruff check .; ruff check --fix .", "Found 1 error.", 0, []],
  ["git stash; npm test | tail; git stash pop; npm test | tail", "1 failed\n7 passed", 0, []],
])("of %s with %j and exit code %i, these are told: %j", async (command, output, exitCode, told) => {
  using box = new Sandbox();
  const text = await textOf(conversation(box).bash(command, output, exitCode).file);
  expect([...text.matchAll(/^- `(.*?)`/gm)].map(([, it]) => it).sort()).toEqual(told);
});

test.each([
  ["npm test", "npm run test 2>&1 | tail", true],
  ["pytest", ".venv/bin/python -m pytest -q", true],
  ["npx vitest run src/a.test.ts", "npm test", true],
  ["go test ./api -run TestTotal", "go test ./...", true],
  ["go test ./api -run TestTotal", "go test ./api", true],
  ["go build ./... && go test ./api", "go test ./...", true],
  ["pytest tests/api/test_a.py::test_b", "pytest tests/api", true],
  ["node assets/build.js", "cd assets && node build.js", true],
  ["git push", "git push -u origin fix", true],
  ["pytest", "pytest -n auto --tb short", true],
  ["npx tsc", "npx tsc --noEmit -p tsconfig.json", true],
  ["pnpm --filter api test", "cd packages/api && pnpm test", true],
  ["npm test", "(cd src && ls); cd docs && cd - && npm test", true],
  ["npx eslint .", "npm run lint", true],
  ["npm run lint:fix", "npm run lint", true],
  ["cargo fmt --check", "cargo fmt", true],
  ["go test -run TestCart_Rounds ./cart", "go test -run TestCart ./cart", true],
  ["go vet ./...", "go test ./...", true],
  ["npm run lint", "npx prettier --check .", false],
  ["npm run build", "npx tsc --noEmit", false],
  ["npx playwright test", "npm test", false],
  ["cd web && npm test", "npm test", false],
  ["git push origin main", "git push origin v1.0", false],
  ["npm test", "npm test -- a.test.js", false],
  ["pytest tests/test_a.py", "pytest tests/test_b.py", false],
  ["pytest", "pytest -k total", false],
  ["pytest", "npm test", false],
  ["npm run test:e2e", "npm test", false],
  ["ruff check .", "mypy .", false],
  ["npm run lint && npm test", "npm test", false],
  ["cd web && npm test", "cd api && npm test", false],
])("after %s failed and %s passed, it is settled: %s", async (failed, passed, isSettled) => {
  expect(await failing([failed, "", 1], [passed, "7 passed", 0])).toEqual(isSettled ? [] : [failed]);
});

test.each([
  ["mvn test", "mvn verify", false],
  ["mvn compile", "mvn test", false],
  ["./gradlew :app:test", "./gradlew build", false],
  ["pytest", "tox", false],
  ["pnpm lint", "pnpm check", false],
  ["cd packages/web && npx vitest run", "pnpm --filter @shop/web test", false],
  ["pytest scratch_test.py", "rm scratch_test.py", false],
  ["cargo test -p core", "cargo test -p cli", true],
  ["pnpm --filter web test", "pnpm --filter api test", true],
  ["npm run test:e2e", "npm test", true],
])("after %s failed, an edit and then %s, it is still told: %s", async (failed, then, isTold) => {
  using box = new Sandbox();
  const session = conversation(box)
    .write("scratch_test.py", "1")
    .bash(failed, "", 1)
    .write("a.js", "1")
    .bash(then);
  expect((await textOf(session.file)).includes("Failing")).toBe(isTold);
});

const UNCLEAR = ["npm test | head -1", "> test"] as const;

test.each([
  ["an unclear run", (it) => it.bash(...UNCLEAR), true],
  ["a pass of a part", (it) => it.bash("npm test -- a.js"), true],
  ["an edit", (it) => it.write("a.js", "1"), true],
  ["an edit and another check", (it) => it.write("a.js", "1").bash("npm run lint"), true],
  ["a commit of the files that failed", (it) => it.bash("git commit -am Wip", "[main 1a2b3c4] Wip"), true],
  [
    "a look around and a commit",
    (it) => it.bash("gh pr view; python -c 'print(1)'").bash("git commit -am Wip", "[main 1a2b3c4] Wip"),
    true,
  ],
  [
    "a change to the docs and a commit",
    (it) => it.write("README.md", "1").bash("git commit -am Docs", "[main 1a2b3c4] Docs"),
    true,
  ],
  ["an edit and an unclear run", (it) => it.write("a.js", "1").bash(...UNCLEAR), false],
  ["an install and an unclear run", (it) => it.bash("npm install").bash(...UNCLEAR), false],
  ["an edit and a pass of a part", (it) => it.write("a.js", "1").bash("npm test -- a.js"), false],
  [
    "an edit and a commit",
    (it) => it.write("a.js", "1").bash("git commit -am Fix", "[main 1a2b3c4] Fix"),
    false,
  ],
  [
    "a script and a commit",
    (it) => it.bash("python fix.py && git commit -am Fix", "[main 1a2b3c4] Fix"),
    false,
  ],
])("a failure after %s stands only if it is known to", async (_what, then, stands) => {
  using box = new Sandbox();
  const session = conversation(box).bash("npm test", "1 failed", 1);
  then(session);
  expect((await textOf(session.file)).includes("Failing")).toBe(stands);
});

test("a failure says why, without what the tests logged, and that files were edited since", async () => {
  using box = new Sandbox();
  const output = [
    "error: the database is down",
    "\u001b[32m✓ adds\u001b[0m",
    "\u001b[31mFAIL cart.test.js > rounds\u001b[0m",
    "AssertionError: expected 50 to be 51",
    "    at total (cart.js:3:1)",
  ];
  const session = conversation(box)
    .bash("npm test", "old", 1)
    .bash("npm test", output.join("\n"), 1)
    .write("cart.js", "1");
  expect(await textOf(session.file)).toContain(
    "Failing when last run:\n- `npm test` (exit 1; not run again after later edits): " +
      "“FAIL cart.test.js > rounds | AssertionError: expected 50 to be 51”\nFiles",
  );
});
