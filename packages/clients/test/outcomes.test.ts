import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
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
  ["pytest", "bash: pytest: command not found", 127, "unknown"],
  ["git commit -m x", "nothing to commit, working tree clean", 1, "unknown"],
])("%s with %j and exit code %i has %s", (command, output, exitCode, outcome) => {
  using box = new Sandbox();
  expect(entriesOf(conversation(box).bash(command, output, exitCode).file)[0]).toMatchObject({ outcome });
});
