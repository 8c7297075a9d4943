import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/index.ts";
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
  "git diff --exit-code",
  "pytest --help",
])("%s is none", async (command) => {
  expect(await failing([command, "", 1])).toEqual([]);
});

test.each([
  ["npm test 2>&1 | tail -5", "Tests: 2 failed, 5 passed", 0, true],
  ["go test ./... | tail; echo done", "--- FAIL: TestTotal", 0, true],
  ["npx tsc || true", "a.ts(1,1): error TS2322: no", 0, true],
  ["npm test 2>&1 | tail -5", "Tests: 0 failed, 7 passed", 0, false],
  ["npm test | grep FAIL", "", 1, false],
  ["npm test", "ok 1 - reports '3 errors' to the user", 0, false],
  ["npm test && git commit -m x", "7 passed\nnothing to commit", 1, false],
])("%s with %j and exit code %i: failing is %s", async (command, output, exitCode, fails) => {
  expect(await failing([command, output, exitCode])).toEqual(fails ? [command] : []);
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
  ["npm test", "npm test -- a.test.js", false],
  ["pytest tests/test_a.py", "pytest tests/test_b.py", false],
  ["pytest", "pytest -k total", false],
  ["pytest", "npm test", false],
  ["npm run test:e2e", "npm test", false],
  ["ruff check .", "mypy .", false],
  ["npm run lint && npm test", "npm test", false],
  ["cd web && npm test", "cd api && npm test", false],
])("after %s failed and %s passed, it is settled: %s", async (failed, passed, isSettled) => {
  expect(await failing([failed, "", 1], [passed, "ok ", 0])).toEqual(isSettled ? [] : [failed]);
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
