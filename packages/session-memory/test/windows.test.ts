// A transcript from Windows reads alike on every system.
import { ClaudeTranscript, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";

const FAILURE = "not ok 1 - rounds\n# fail 1";

class WindowsTranscript extends ClaudeTranscript {
  override line(record) {
    return super.line({ cwd: "C:\\Users\\ann\\shop", gitBranch: "main", ...record });
  }
}

test.each([
  ["Bash", "cd /c/Users/ann/shop && echo 1 > src/a.js && npm test"],
  ["PowerShell", String.raw`cd C:\Users\ann\shop; Set-Content src\a.js 1; npm.cmd test`],
  ["PowerShell", String.raw`Set-Location "c:\users\ANN\shop"; echo 1 > .\src\a.js; npm test`],
  ["PowerShell", String.raw`Push-Location C:\Users\ann\shop; Set-Content src\a.js 1; npm test; Pop-Location`],
  ["PowerShell", String.raw`Push-Location private; npm i; Pop-Location; Set-Content src\a.js b; npm test`],
  ["PowerShell", String.raw`cmd /c "cd /d C:\Users\ann\shop && echo 1 > src\a.js && npm test"`],
])("a failure is settled by %s's %s, whose edit is seen", async (tool, command) => {
  using box = new Sandbox();
  const session = new WindowsTranscript(box.folder("shop")).bash("npm test", FAILURE, 1);
  expect((await handoffFromTranscript(session.file)).failures).toHaveLength(1);
  session.tool(tool, { command }, { content: "# pass 1\n# fail 0" });
  expect(await handoffFromTranscript(session.file)).toMatchObject({
    failures: [],
    files: [{ path: "src/a.js" }],
  });
});

test.each([
  String.raw`c:\Users\ann\shop\src\money.js`,
  String.raw`C:\USERS\Ann\Shop\src\money.js`,
  String.raw`\\?\C:\Users\ann\shop\src\money.js`,
  String.raw`src\money.js`,
  "/c/Users/ann/shop/src/money.js",
  "file:///c%3A/Users/ann/shop/src/money.js",
])("an edit to %s is to the project's file", async (file_path) => {
  using box = new Sandbox();
  const session = new WindowsTranscript(box.folder("shop")).tool(
    "Edit",
    { file_path },
    { content: "Updated" },
  );
  expect((await handoffFromTranscript(session.file)).files).toMatchObject([{ path: "src/money.js" }]);
});
