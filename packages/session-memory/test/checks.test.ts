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

test("of several checks in one command, the output says which failed", async () => {
  const lintSecond = "npm test && npm run lint";
  expect(await failing(["npm test", "", 1], [lintSecond, "9 passed\n2 errors", 1])).toEqual([lintSecond]);
  const both = "npm run lint && npm test";
  expect(await failing([both, "FAIL cart", 1], ["npm test", "", 0])).toEqual([]);
  expect(await failing([both, "2 errors", 1], ["npm test", "", 0])).toEqual([both]);
  expect(await failing([both, "2 errors", 1], ["npm run lint", "", 0])).toEqual([]);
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

test("a rerun with no clear result is mentioned", async () => {
  using box = new Sandbox();
  const { file } = conversation(box)
    .bash("npm test", "1 failed", 1)
    .write("a.js", "1")
    .bash("npm test | head -1", "> test");
  expect(await textOf(file)).toContain("`npm test` (exit 1; run again since, with no clear result)");
});

test("a failure says why, and what has happened since", async () => {
  using box = new Sandbox();
  const output =
    "\u001b[32m✓ adds\u001b[0m\nFAIL cart > rounds\nAssertionError: expected 50 to be 51\n    at total (cart.js:3:1)";
  const session = conversation(box)
    .bash("npm test", "old", 1)
    .bash("npm test", output, 1)
    .write("cart.js", "1")
    .bash("npm test -- a.js");
  expect(await textOf(session.file)).toContain(
    "Failing when last run:\n- `npm test` (exit 1; a part of it passed later; not run again after later edits): " +
      "“FAIL cart > rounds | AssertionError: expected 50 to be 51”\nFiles",
  );
});
