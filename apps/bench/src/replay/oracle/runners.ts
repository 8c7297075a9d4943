// What test runners, compilers and linters print when they pass and when they fail.

export interface Runner {
  /** Matches the start of the command, up to its arguments. */
  command: RegExp;
  failed?: RegExp;
  /** "silence" is for a tool that prints nothing when it passes. */
  passed?: RegExp | "silence";
  /** Other runners that cannot fail where this one passes. */
  implies?: string[];
}

const GO_COMPILER_ERROR = /^(?:vet: )?\S+\.go:\d+:\d+: /m;
const CARGO_ERROR = /^error(?:\[E\d+\]:|: could not compile)/m;

export const COMMIT = "git commit";

export const RUNNERS: Record<string, Runner> = {
  "bun test": { command: /^bun test/, failed: /^\s*[1-9]\d* fail$|^\(fail\) /m, passed: /^\s*0 fail$/m },
  "jest or vitest": {
    command: /^(?:jest|vitest(?: run)?)/,
    failed: /^\s*(?:Tests|Test Files|Test Suites):?\s+[1-9]\d* failed/m,
    passed: /^\s*Tests:?\s+(?:\d+ skipped, )?\d+ passed/m,
  },
  playwright: { command: /^playwright test/, failed: /^\s+[1-9]\d* failed$/m, passed: /^\s+\d+ passed \(/m },
  "node test": { command: /^(?:node|tsx) --test/, failed: /^[#ℹ] fail [1-9]/m, passed: /^[#ℹ] fail 0/m },
  mocha: { command: /^mocha/, failed: /^\s+\d+ failing/m, passed: /^\s+\d+ passing/m },
  tsc: { command: /^(?:vue-)?tsc/, failed: /\berror TS\d+:/, passed: "silence" },
  biome: {
    command: /^biome (?:check|ci|lint)/,
    failed: /^Found \d+ errors?\.|× Some (?:errors|warnings) were emitted/m,
    passed: /^Checked \d+ files? in /m,
  },
  eslint: { command: /^eslint/, failed: /problems? \([1-9]\d* errors?/, passed: "silence" },
  prettier: {
    command: /^prettier --check/,
    failed: /Code style issues found/,
    passed: /All matched files use/,
  },
  "go test": {
    command: /^go test/,
    failed: /^(?:FAIL\b|\s*--- FAIL: )/m,
    passed: /^ok\s+\S+\s/m,
    implies: ["go build"],
  },
  "go vet": { command: /^go vet/, failed: GO_COMPILER_ERROR, passed: "silence", implies: ["go build"] },
  "go build": { command: /^go build/, failed: GO_COMPILER_ERROR, passed: "silence" },
  "golangci-lint": {
    command: /^golangci-lint run/,
    failed: /^\S+\.go:\d+:.* \(\w+\)$/m,
    passed: /^0 issues/m,
  },
  "cargo test": {
    command: /^cargo (?:test|nextest run)/,
    failed: /^test result: FAILED|^error: (?:test (?:run )?failed|could not compile)/m,
    passed: /^test result: ok/m,
    implies: ["cargo build"],
  },
  "cargo clippy": {
    command: /^cargo clippy/,
    failed: CARGO_ERROR,
    passed: /^\s+Finished /m,
    implies: ["cargo build"],
  },
  "cargo build": { command: /^cargo (?:build|check)/, failed: CARGO_ERROR, passed: /^\s+Finished /m },
  pytest: {
    command: /^pytest/,
    failed: /\b[1-9]\d* (?:failed|errors?)\b.* in [\d.]+s/,
    passed: /\b\d+ passed\b.* in [\d.]+s/,
  },
  ruff: { command: /^ruff check/, failed: /^Found \d+ errors?\.$/m, passed: /^All checks passed/m },
  mypy: { command: /^mypy/, failed: /^Found \d+ errors? in/m, passed: /^Success: no issues/m },
  rspec: { command: /^rspec/, failed: /examples?, [1-9]\d* failures?/, passed: /examples?, 0 failures/ },
  "gradle or maven": {
    command: /^(?:gradlew?|mvnw?)/,
    failed: /BUILD FAIL(?:ED|URE)/,
    passed: /BUILD SUCCESS/,
  },
  [COMMIT]: {
    command: /^git commit/,
    failed: /^husky - .* failed|^fatal: failed to write commit|^FAILED: git commit/m,
    passed: /^\[[^\]\n]+ [0-9a-f]{7,}\] |^ok ✓(?: [0-9a-f]{7,})?$/m,
  },
};

/** How a package manager or a task runner says that the script which it ran has failed. */
export const SCRIPT_FAILED =
  /^error: script "[^"]+" exited|ELIFECYCLE|ERR_PNPM_\w+_FAIL|^npm error Lifecycle script|^make: \*\*\* \[/m;

/** The command did not reach any code: it was in the wrong folder, is not installed, or selected nothing. */
export const NEVER_RAN = new RegExp(
  [
    "command not found",
    '(?:Script|Command) (?:"[^"]+" )?not found',
    "Missing script|ERR_PNPM_\\w*NO_SCRIPT",
    "unrecognized subcommand",
    "No rule to make target",
    "No projects matched the filters",
    "No test(?:s| files) found",
    "could not find `Cargo.toml`",
    "Can't find a root directory while resolving a config",
    "go.mod file not found",
    "matched no packages",
    "does not contain main module",
    "^# \\./.*\\n.*(?:no such file or directory|directory not found)",
    "cd:.*no such file or directory",
  ].join("|"),
  "im",
);
