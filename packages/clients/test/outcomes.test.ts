import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { storedOutcomes } from "../src/commands/outcome.ts";
import { parseShellSteps } from "../src/commands/shell.ts";
import { conversation, entriesOf } from "./helpers.ts";

test.each([
  ["npm test 2>&1 | tail -5", "Tests: 2 failed, 5 passed", 0, "failed"],
  ["go test ./... | tail; echo done", "--- FAIL: TestTotal", 0, "failed"],
  ["npx tsc || true", "a.ts(1,1): error TS2322: no", 0, "failed"],
  ["bundle exec rubocop | tail -3", "9 files inspected, 4 offenses detected", 0, "failed"],
  ['npm test >/dev/null 2>&1; echo "exit $?"', "exit 1", 0, "failed"],
  ['npm test >/dev/null 2>&1; echo "exit $?"', "exit 0", 0, "passed"],
  ["npm test 2>&1 | tail -5", "Tests: 0 failed, 7 passed", 0, "passed"],
  [
    "npm test | tail",
    "✓ locks after 3 failed attempts\nerror: logged on purpose\nTests 40 passed (40)",
    0,
    "passed",
  ],
  ["go test -v ./... | tail", "    a_test.go:12: retry 1 failed\nok  \tshop\t0.1s", 0, "passed"],
  ["npm test && npm run build 2>&1 | tail", "9 passed\na.ts(1,1): error TS2322: no", 0, "failed"],
  ["go vet ./... 2>&1 | head -5 && echo VET-OK", "VET-OK", 0, "passed"],
  ['go test ./... | grep -v "^ok"; echo DONE', "DONE", 0, "passed"],
  ["npx tsc | tail", "", 0, "passed"],
  ["npm test", "ok 1 - reports '3 errors' to the user", 0, "passed"],
  ["npm test && grep -q x y", "7 passed", 1, "passed"],
  ["npm test | grep FAIL", "", 1, "unknown"],
  ["npm test 2>&1 | head -3", "> test\nTAP version 13\nok 1 - adds", 0, "unknown"],
  ["npm test > test.log 2>&1 &", "", 0, "unknown"],
  ["npx tsc | wc -l", "14", 0, "unknown"],
  ["bun test | tail", "error: the database is down\n 12 pass\n 0 fail", 0, "passed"],
  ["bun test | tail", "(fail) cart > rounds\n 2 pass\n 1 fail", 0, "failed"],
  ["npm test | head", "error: the database is down\nTask 2 failed: boom", 0, "unknown"],
  ["pnpm test | tail", "[ELIFECYCLE] Command failed with exit code 1.", 0, "failed"],
  ["npm test | tail", "Import summary: 2 failed\nFAIL fast\n 9 passing", 0, "passed"],
  ["npx turbo test | tail", "web:test:  Tests  1 failed | 4 passed (5)", 0, "failed"],
  ["pytest | tail", "ERROR root: 3 failed logins\n=== 40 passed, 1 warning in 0.31s ===", 0, "passed"],
  ["uv run pytest -q | tail", "1 failed, 40 passed in 0.31s", 0, "failed"],
  ["ruff check --fix | tail", "Found 2 errors (2 fixed, 0 remaining).", 0, "unknown"],
  ["npx eslint . | tail", "✖ 2 problems (0 errors, 2 warnings)", 0, "unknown"],
  ["cargo test 2>&1 | tail", "error[E0425]: cannot find value `x`", 0, "failed"],
  ["./gradlew test | tail", "BUILD FAILED in 3s", 0, "failed"],
  ["make test 2>&1 | tail", "9 passed in 1s\nmake: *** [Makefile:3: test] Error 2", 0, "failed"],
  [
    "git commit -am Fix && git status",
    "[main 1a2b3c4] Fix\nerror: logged\nno changes added to commit",
    0,
    "passed",
  ],
  ["git add . && git commit -m Fix", " 3 pass\n 1 fail", 1, "failed"],
  [
    "git add gone.js && git commit -m Fix",
    "fatal: pathspec 'gone.js' did not match any files",
    128,
    "unknown",
  ],
  ["go build -o shop . && ./shop", "Error: no database", 1, "unknown"],
  ["cargo test", "error: could not find `Cargo.toml` in `/shop` or any parent directory", 101, "unknown"],
  ["cd api && npm test", "bash: cd: api: No such file or directory", 1, "unknown"],
  ["npm run lint", 'npm error Missing script: "lint"', 1, "unknown"],
  ["rtk bun run test", "error: unrecognized subcommand 'bun'", 2, "unknown"],
  [
    "mvn test",
    "[INFO] BUILD FAILURE\n[ERROR] The goal requires a project but there is no POM in this directory",
    1,
    "unknown",
  ],
  ["cargo build", "error[E0061]: this function takes 1 argument\n  - unexpected argument #2", 101, "failed"],
  ["pytest | tail -3", "usage: shop [-h]\n1 failed, 4 passed in 0.1s", 0, "failed"],
  ["./gradlew assembleDebug", "", 1, "failed"],
  [`make test | tail -1; echo "exit=\${PIPESTATUS[0]}"`, "boom\nexit=2", 0, "failed"],
  ['npm test > log; echo "exit $?"; tail log', "exit 1\nboom", 0, "failed"],
  ["npm test | grep -c FAIL; echo $?", "0\n1", 0, "unknown"],
  ["set -o pipefail; npm test | tail -1", "boom", 1, "failed"],
  ["go test ./... | head -1", "ok  \tshop/cart\t0.01s", 0, "unknown"],
  ["timeout 5 npm test", "", 124, "unknown"],
  ["go test ./...", "--- FAIL: TestRun\n    run_test.go:9: sh: shop: command not found", 1, "failed"],
  ["pytest", "bash: pytest: command not found", 127, "unknown"],
  ["git commit -m x", "nothing to commit, working tree clean", 1, "unknown"],
])("%s with %j and exit code %i has %s", (command, output, exitCode, outcome) => {
  using box = new Sandbox();
  expect(entriesOf(conversation(box).bash(command, output, exitCode).file).at(-1)).toMatchObject({ outcome });
});

test.each([
  ["error: the database is down | Task 2 failed: boom", "unknown"],
  ['1 fail | error: script "test" exited with code 1', "failed"],
])("a failure that version 1 stored with %j is now %s", (excerpt, outcome) => {
  const steps = parseShellSteps("bun run test | tail", ".");
  expect(storedOutcomes(steps, { outcome: "failed", exitCode: 0, excerpt })).toEqual([outcome]);
});
