// The programs that test, build, lint and deploy, and the lines in which they give their verdict. To teach Lorepin
// another, add it here.
import { anyPattern } from "@lorepin/core-store/internal";

/** "git" is a commit or a push, which the project's hooks and the remote can refuse. */
export type CheckKind = "test" | "build" | "lint" | "deploy" | "git";

/** The tools of one ecosystem that do one kind of check. */
export interface Runner {
  family: string;
  kind: CheckKind;
  /** Each is a program, followed by the words that make it a check. */
  tools: string[];
  /** These match a trimmed line that the tools print themselves, never one that a test or a program could log. */
  failed?: RegExp;
  passed?: RegExp;
}

const COUNTED_FAILURES = /^(?:\d+ [a-z]+, ){1,4}[1-9]\d* (?:failures?|errors?)\b/;
const NO_FAILURES = /^(?:\d+ [a-z]+, ){1,4}0 failures\b/;
const COMPILER_ERROR = /^\S+:\d+(?::\d+)?: (?:fatal )?error\b/;

export const RUNNERS: Runner[] = [
  {
    family: "js",
    kind: "test",
    tools: ["vitest", "jest", "mocha", "ava", "node --test", "playwright test", "cypress run", "deno test"],
    failed:
      /^(?:Test(?:s| Files| Suites):? +)?[1-9]\d* (?:tests? )?fail(?:ed|ing)?(?:$|[,:]| [|(])|^Errors +[1-9]\d* errors?$|^[#ℹ] fail [1-9]|^FAILED \| /,
    passed: /^(?:Tests:? +(?:\d+ [a-z]+, )*)?\d+ (?:tests? )?pass(?:ed|ing)\b|^0 fail$|^[#ℹ] fail 0|^ok \| /,
  },
  {
    family: "js",
    kind: "build",
    tools: ["tsc", "tsgo", "vue-tsc", "vite build", "next build", "tsup", "webpack", "deno check"],
    failed:
      /^(?:\S+(?::| -) )?error TS\d+:|^error during build|^Failed to compile|compiled with [1-9]\d* error/,
    passed: /built in \d|[Cc]ompiled successfully|Build success/,
  },
  {
    family: "js",
    kind: "lint",
    tools: ["eslint", "biome check", "biome ci", "biome lint", "oxlint", "prettier", "stylelint", "knip"],
    failed:
      /^[✖⚠] \d+ problems? \([1-9]|^Found (?:\d+ warnings? and )?[1-9]\d* errors?\.$|^× Some \w+ were emitted|^\[warn\] Code style issues/,
    passed: /^Checked \d+ files? in |^Found \d+ warnings? and 0 errors|^All matched files use Prettier/,
  },
  {
    family: "python",
    kind: "test",
    tools: ["pytest", "unittest", "tox", "nox", "manage.py test"],
    failed: /^(?:=+ )?(?:\d+ [a-z]+, )*[1-9]\d* (?:failed|errors?)\b.* in \d|^FAILED \((?:failures|errors)=/,
    passed: /^(?:=+ )?\d+ passed\b.* in \d|^OK(?: \(.*\))?$/,
  },
  {
    family: "python",
    kind: "lint",
    tools: ["mypy", "pyright", "ty check", "ruff check", "ruff format", "flake8", "pylint", "black"],
    failed: anyPattern([
      /^Found [1-9]\d* errors?(?:\.$| in | \(\d+ fixed, [1-9])|^[1-9]\d* errors?, \d+ warn/,
      /^\S+\.pyi?:\d+:(?:\d+:)? (?:error:|[A-Z]+\d+:? )|would be reformatted/,
    ]),
    passed: /^All checks passed|^Success: no issues|^0 errors, \d+ warn/,
  },
  {
    family: "go",
    kind: "test",
    tools: ["go test", "gotestsum"],
    failed: /^--- FAIL: |^FAIL\s+\S+\s+(?:\d|\[build)|^DONE \d+ tests?,.* failures?/,
    passed: /^ok\s+\S+\s+(?:\d|\(cached)|^PASS$|^DONE \d+ tests? in /,
  },
  {
    family: "go",
    kind: "build",
    tools: ["go build", "go vet"],
    failed: /^(?:vet: )?\S+\.go:\d+:\d+: (?!.* \(\w+\)$)/,
  },
  {
    family: "go",
    kind: "lint",
    tools: ["golangci-lint run", "staticcheck"],
    failed: /^\S+\.go:\d+:\d+: .* \(\w+\)$|^[1-9]\d* issues:/,
    passed: /^0 issues/,
  },
  {
    family: "rust",
    kind: "test",
    tools: ["cargo test", "cargo nextest run"],
    failed: /^test result: FAILED|^test \S+ \.\.\. FAILED|^error: test (?:run )?failed/,
    passed: /^test result: ok|^Summary \[.* passed/,
  },
  {
    family: "rust",
    kind: "build",
    tools: ["cargo build", "cargo check", "cargo clippy"],
    failed: /^error\[E\d+\]: |^error: could not compile/,
    passed: /^Finished .*target\(s\)/,
  },
  { family: "rust", kind: "lint", tools: ["cargo fmt"], failed: /^Diff in \S+/ },
  {
    family: "jvm",
    kind: "test",
    tools: [],
    failed: /Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])|^\d+ tests? completed, [1-9]\d* failed/,
    passed: /^(?:\[INFO\] )?BUILD SUCCESS/,
  },
  {
    family: "jvm",
    kind: "build",
    tools: [],
    failed: /^\[ERROR\] (?:COMPILATION ERROR|\S+\.\w+:\[\d)|^e: \S+\.kts?:/,
    passed: /^(?:\[INFO\] )?BUILD SUCCESS/,
  },
  {
    family: "elixir",
    kind: "test",
    tools: ["mix test", "mix precommit"],
    failed: COUNTED_FAILURES,
    passed: NO_FAILURES,
  },
  { family: "elixir", kind: "build", tools: ["mix compile"], failed: /^== Compilation error/ },
  { family: "elixir", kind: "lint", tools: ["mix credo", "mix dialyzer"] },
  {
    family: "ruby",
    kind: "test",
    tools: ["rspec", "rails test"],
    failed: COUNTED_FAILURES,
    passed: NO_FAILURES,
  },
  {
    family: "ruby",
    kind: "lint",
    tools: ["rubocop"],
    failed: /inspected, [1-9]\d* offenses? detected(?!.*corrected)/,
    passed: /inspected, no offenses/,
  },
  {
    family: "php",
    kind: "test",
    tools: ["phpunit", "pest", "artisan test"],
    failed: /^(?:FAILURES|ERRORS)!$|^Tests: +[1-9]\d* failed/,
    passed: /^OK \(\d+ tests?|^Tests: +\d+ passed/,
  },
  {
    family: "php",
    kind: "lint",
    tools: ["phpstan", "psalm", "phpcs"],
    failed: /^\[ERROR\] Found \d+ error|^[1-9]\d* errors found|^FOUND [1-9]\d* ERROR/,
    passed: /^\[OK\] No errors|^No errors found/,
  },
  {
    family: "dotnet",
    kind: "test",
    tools: ["dotnet test"],
    failed: /^Failed! +- |^Test Run Failed|^Test summary: .*failed: [1-9]/,
    passed: /^Passed! +- /,
  },
  {
    family: "dotnet",
    kind: "build",
    tools: ["dotnet build", "msbuild"],
    failed: /: error (?!MSB1)[A-Z]+\d+: |^Build (?:FAILED|failed with)/,
    passed: /^Build succeeded/,
  },
  {
    family: "swift",
    kind: "test",
    tools: ["swift test", "xcodebuild test"],
    failed: /^Executed \d+ tests?, with [1-9]\d* failure|Test run with .* failed|^\*\* TEST FAILED/,
    passed: /^Executed \d+ tests?, with 0 failures|Test run with .* passed/,
  },
  {
    family: "swift",
    kind: "build",
    tools: ["swift build", "xcodebuild"],
    failed: anyPattern([COMPILER_ERROR, /^\*\* BUILD FAILED/]),
    passed: /^Build complete|^\*\* BUILD SUCCEEDED/,
  },
  { family: "swift", kind: "lint", tools: ["swiftlint"], failed: /violations?, [1-9]\d* serious/ },
  {
    family: "dart",
    kind: "test",
    tools: ["flutter test", "dart test"],
    failed: /: Some tests failed\.$/,
    passed: /: All tests passed!$/,
  },
  {
    family: "dart",
    kind: "lint",
    tools: ["flutter analyze", "dart analyze"],
    failed: /^error [•-] /,
    passed: /^No issues found/,
  },
  {
    family: "c",
    kind: "test",
    tools: ["ctest", "meson test"],
    failed: /tests passed, [1-9]\d* tests? failed|^Fail: +[1-9]/,
    passed: /^100% tests passed|^Fail: +0/,
  },
  {
    family: "c",
    kind: "build",
    tools: ["cmake --build", "ninja"],
    failed: anyPattern([COMPILER_ERROR, /^ninja: build stopped/]),
  },
  { family: "zig", kind: "test", tools: ["zig test", "zig build test"], failed: /passed; .*[1-9]\d* failed/ },
  { family: "zig", kind: "build", tools: ["zig build"], failed: COMPILER_ERROR },
  {
    family: "other",
    kind: "test",
    tools: ["bats", "cabal test", "stack test"],
    failed: COUNTED_FAILURES,
    passed: NO_FAILURES,
  },
  { family: "other", kind: "build", tools: ["docker build", "cabal build", "stack build"] },
  {
    family: "other",
    kind: "lint",
    tools: ["shellcheck", "pre-commit run", "actionlint", "terraform validate"],
    failed: /\.{5}Failed$/,
  },
  {
    family: "other",
    kind: "deploy",
    tools: [
      ..."vercel netlify fly flyctl wrangler firebase cdk serverless sam kamal"
        .split(" ")
        .map((it) => `${it} deploy`),
      ...["vercel --prod", "kubectl apply", "helm upgrade", "terraform apply", "tofu apply"],
      ...["pulumi up", "gcloud run deploy"],
    ],
  },
];

/** Git's verdicts. A commit that a hook refused has only the line of the hook's manager. */
export const GIT_VERDICTS = {
  "git commit": {
    failed: /^husky - .* (?:failed|exited)|^fatal: failed to write commit|\.{5}Failed$/,
    passed: /^\[.{1,300} [0-9a-f]{7,}\] /,
  },
  "git push": {
    failed:
      /^! \[(?:remote )?rejected\]|^error: failed to push|has no upstream branch|Could not read from remote/,
    passed: /^(?:\+ )?[0-9a-f]{7,}\.\.\.?[0-9a-f]{7,} |^\* \[new (?:branch|tag)\]|^Everything up-to-date/,
  },
};

/** A line that names a failed test. It is the verdict only where the summary was cut off. */
export const FAILED_TEST =
  /^(?:\(fail\) |--- FAIL: |not ok \d|FAIL +(?:\|\S+\| )?[\w@-]*[./]|FAILED \S+::|test \S+ \.\.\. FAILED|(?:FAIL|ERROR): test|[✘✖] +\d+ |● .* › )/;

/** What a program that runs a project's scripts prints when the script has failed. */
export const SCRIPT_FAILED: RegExp = anyPattern([
  /^error: script "\S+" exited|^\[?ELIFECYCLE|^\[?ERR_PNPM_RECURSIVE_\w+_FIRST_FAIL/,
  /^npm (?:error|ERR!) (?:Lifecycle|code ELIFECYCLE|Test failed)|^error Command failed with exit/,
  /^g?make(?:\[\d+\])?: \*\*\* \[|^error: Recipe .* failed|^task: Failed to run/,
  /^(?:\[\w+\] )?BUILD FAIL|^Failed: +\S+#\S|ERROR +(?:run|task) failed/,
  /^NX +Running targets? .* failed/,
]);

/** What is printed when a check could not start: its program, script, project or tests were not found. */
export const DID_NOT_START: RegExp = anyPattern(
  [
    /command not found|: not found$|Command "\S{1,100}" not found|is not recognized as/,
    /[Ss]cript not found|Missing script|_NO_SCRIPT|No rule to make|No targets specified/,
    /[Cc]ould not (?:find|locate) (?:a )?`?(?:Cargo|Mix|Gemfile)|go\.mod file not found/,
    /cannot find main module|matched no packages|directory not found/,
    /(?:cd|lstat|sh)[: ].{0,200}[Nn]o such file|ENOENT.{0,200}package\.json|_NO_IMPORTER|no POM in/,
    /MSB1\d{3}|Failed to spawn|[Cc]annot connect to the Docker|is not (?:running|set|installed)/,
    /: No module named \w+$|No tests? (?:files )?found|no tests ran/,
    /[Uu]n(?:known|recognized) (?:option|argument|flag|subcommand)|unexpected argument|^[Uu]sage: /,
    /^nothing (?:added )?to commit|^no changes added/,
  ],
  "m",
);

/** Programs that run a project's own scripts, by ecosystem. */
export const SCRIPT_RUNNERS: Record<string, string[]> = {
  js: ["npm", "pnpm", "yarn", "bun", "turbo", "nx"],
  jvm: ["mvn", "mvnw", "gradle", "gradlew", "sbt"],
  any: ["make", "just", "task", "mise", "rake", "composer", "bazel"],
};

export const SCRIPT_NAMES: [CheckKind, RegExp][] = [
  ["test", /(?:^|[:_./-])(?:tests?|specs?|e2e|ci|verify|coverage|check)(?:$|[:_./-])|[a-z]Test$|^test[A-Z]/],
  ["lint", /(?:^|[:_./-])(?:lint|fmt-check|format:check)(?:$|[:_./-])/],
  [
    "build",
    /(?:^|[:_./-])(?:build|compile|typecheck|type-check|tsc|assemble|package)(?:$|[:_./-])|(?:^|:)(?:assemble|compile)[A-Z]/,
  ],
  ["deploy", /^deploy(?:$|[:_.-])/],
];

/** Programs that start another one, named somewhere among their arguments. */
export const LAUNCHERS = [
  "time env sudo nice exec command timeout xvfb-run cross-env dotenv direnv",
  "npx bunx pnpx npm pnpm yarn bun uv uvx poetry pipenv pdm hatch bundle",
  "python python3 py php conda micromamba pixi mise nix devbox docker docker-compose podman",
].flatMap((group) => group.split(" "));
