import { expect, test } from "vitest";
import { checkOf } from "../src/commands/checks.ts";
import { outcomeOf } from "../src/commands/outcome.ts";
import { parseShellSteps, resolveShellPath, withoutHeredocs } from "../src/commands/shell.ts";
import { filesChangedBy, shellEditFacts } from "../src/transcripts/shell-edits.ts";

const SHOP = "C:/Users/ann/shop";
const stepsOf = (command: string) => parseShellSteps(withoutHeredocs(command), SHOP);

test.each([
  ["npm.cmd test", "test"],
  ["NPM.CMD run lint", "lint"],
  [String.raw`.\gradlew.bat test`, "test"],
  [String.raw`.\mvnw.cmd verify`, "verify"],
  ["python.exe -m pytest", "pytest"],
  ["pytest.exe", "pytest"],
  [String.raw`.venv\Scripts\python.exe -m pytest`, "pytest"],
  [String.raw`& "C:\Program Files\nodejs\npx.cmd" vitest run`, "vitest"],
  [String.raw`& '.\.venv\Scripts\pytest.exe' -q`, "pytest"],
  [String.raw`.\scripts\test.ps1`, `${SHOP}/scripts/test.ps1`],
  ["$env:CI = 'true'; npm test", "test"],
  ["npm `\r\n  test", "test"],
  ["cmd /c npm test", "test"],
  ['powershell.exe -NoProfile -Command "npm test"', "test"],
  ["npm test; exit $LASTEXITCODE", "test"],
  ["npm test; if ($?) { git status }", "test"],
  ["npm test; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }; git status", "test"],
  [String.raw`pwsh -File .\scripts\test.ps1`, `${SHOP}/scripts/test.ps1`],
  [String.raw`powershell -ExecutionPolicy Bypass -File scripts\test.ps1`, `${SHOP}/scripts/test.ps1`],
  ["test.bat", `${SHOP}/test.bat`],
  ["npm.ps1 test", "test"],
  ["CMD /C npm test", "test"],
  ["cmd /c call npm test", "test"],
  ["git.exe push", "git push"],
])("%s is a check, which its exit code decides", (command, tool) => {
  const steps = stepsOf(command);
  expect(steps.flatMap((it) => checkOf(it)?.tool ?? [])).toEqual([tool]);
  expect(outcomeOf(steps, "", 0)).toBe("passed");
});

test("a pipe into a cmdlet hides the exit code, and an echo of it tells", () => {
  expect(outcomeOf(stepsOf("npm test 2>&1 | Select-Object -First 5"), "…", 0)).toBe("unknown");
  expect(outcomeOf(stepsOf('npm test; Write-Output "exit $LASTEXITCODE"'), "exit 1", 0)).toBe("failed");
});

test.each([
  "cd /c/Users/ann/shop/api && npm test",
  String.raw`cd c:\Users\ann\shop\api; npm test`,
  String.raw`cd "C:\Users\ann\shop\api\"; npm test`,
  String.raw`cd C:\Users\ann\shop\api\; npm test`,
  String.raw`cd /d C:\Users\ann\shop\api && npm test`,
  String.raw`Set-Location -LiteralPath 'C:\Users\ann\shop\api'; npm test`,
  String.raw`cd .\api; npm test`,
  String.raw`cd web\src; cd ..\..\api; npm test`,
  String.raw`cd "api\"; echo "a"; npm test`,
  String.raw`cd api; cd .\; npm test`,
  "cd api; Push-Location private; npm i; Pop-Location; npm test",
  "cd /tmp && cd /c/Users/ann/shop/api && npm test",
])("%s runs in api", (command) => {
  expect(stepsOf(command).at(-1)).toMatchObject({ words: ["npm", "test"], dir: `${SHOP}/api` });
});

test.each([
  [String.raw`Set-Content -Encoding utf8 -Path src\a.js -Value 'x'`, { written: ["src/a.js"] }],
  ["@'\nit's\nnpm test\n'@ | Out-File src\\a.js -Append", { written: ["src/a.js"] }],
  [String.raw`Remove-Item -Force src\a.js, b.js -ErrorAction Ignore`, { removed: ["src/a.js", "b.js"] }],
  [String.raw`echo x > src\été\[id].js`, { written: ["src/été/[id].js"] }],
  [String.raw`Move-Item a.js -Destination src\b.js`, { removed: ["a.js"], written: ["src/b.js"] }],
  [String.raw`Set-Content routes\+page.svelte b`, { written: ["routes/+page.svelte"] }],
  ["Move-Item -Destination b.js -Path a.js", { removed: ["a.js"], written: ["b.js"] }],
  ["Set-Content -Value 'a', 'b' -Path a.js", { written: ["a.js"] }],
  ["Remove-Item -Verbose a.js", { removed: ["a.js"] }],
])("%s changes files", (command, change) => {
  const steps = stepsOf(command);
  expect(filesChangedBy(steps.at(-1))).toEqual(change);
  expect(steps.filter(checkOf)).toEqual([]);
});

test("a here-string is not kept, but for a commit's subject", () => {
  expect(withoutHeredocs("Set-Content a.js @'\nsecret\n'@")).toBe('Set-Content a.js ""');
  expect(withoutHeredocs('run "$@"\necho\n"@b"')).toBe('run "$@"\necho\n"@b"');
  expect(withoutHeredocs("git commit -m @'\nRound it\n\nWhy.\n'@")).toBe('git commit -m "Round it"');
});

test("a quoted text and bash's escapes keep their backslashes' meaning on Windows", () => {
  expect(stepsOf(String.raw`sed -i 's/a\.b/c/' my\ file.js`)[0].words).toEqual([
    "sed",
    "-i",
    String.raw`s/a\.b/c/`,
    "my file.js",
  ]);
});

test("paths are joined as the system that they are from would join them", () => {
  expect(resolveShellPath("c:\\shop", "src\\money.js")).toBe("C:/shop/src/money.js");
  expect(resolveShellPath("C:\\shop", "..")).toBe("C:/");
  expect(resolveShellPath("\\\\nas\\code\\shop", "src\\a.js")).toBe("//nas/code/shop/src/a.js");
  expect(resolveShellPath("/", "srv/shop", "win32")).toBe("/srv/shop");
  expect(resolveShellPath("", "file:///c%3A/my%20shop")).toBe("C:/my shop");
  expect(resolveShellPath("/srv/shop", "/c/Users", "linux")).toBe("/c/Users");
  expect(resolveShellPath("/srv/shop", "a\\b", "linux")).toBe("/srv/shop/a\\b");
  expect(parseShellSteps(String.raw`cat 'a\b' '.\c' d\e`, "/srv", "linux")[0].words).toEqual([
    "cat",
    "a\\b",
    ".\\c",
    "de",
  ]);
});

test.each(["echo x > NUL", "echo x >nul; ls", "Remove-Item a.js -WhatIf", "Set-Content a.js 1 -WhatIf"])(
  "%s changes no file",
  (command) => expect(stepsOf(command).flatMap((it) => shellEditFacts(it))).toEqual([]),
);

test.each([
  "npm test; if ($?) { echo ok } else { echo bad }",
  "npm test\nif ($?) { echo ok }\nelseif ($env:CI) { echo bad }",
  "npm test; if (-not $?) { exit 0 }; git status",
  "npm test; if ($LASTEXITCODE -ne 0) { exit }",
  "npm test; if ($?) { exit 0 }",
  "npm ci; if ($?) { npm test } else { echo bad }",
])("the exit code of %s does not tell how the test ended", (command) => {
  const steps = stepsOf(command);
  expect(steps.flatMap((it) => checkOf(it)?.words ?? [])).toEqual(["npm test"]);
  expect(outcomeOf(steps, "", 0)).toBe("unknown");
});

test.each([
  "Read $env:PORT = 80 in setup.ps1",
  "Check $LASTEXITCODE in build.ps1",
  "Use a; if ($?) { b } *> nul",
])("the quoted text %s stays as it is on every system", (text) => {
  const commands = [
    `git commit -m '${text}'`,
    `git commit -m "${text}"`,
    `git commit -F - <<'E'\n${text}\nE`,
  ];
  for (const system of ["linux", "win32"] as const)
    for (const command of commands) {
      const steps = parseShellSteps(withoutHeredocs(`${command}\necho a *> b`), "/srv", system);
      expect(steps[0].words).toEqual(["git", "commit", "-m", text]);
      // Only PowerShell takes the star for part of the arrow.
      expect(steps[1].words.includes("*")).toBe(system === "linux");
    }
});
