import { posix } from "node:path";
import { gitWords, type Step, within } from "./shell.ts";

type Kind = "test" | "build" | "lint" | "push";

/** One test, build, lint or push, described well enough to tell whether a later run repeats it. */
export interface Check {
  kind: Kind;
  /** The ecosystem, or "any" for a task runner that may start anything. */
  family: string;
  /** The program, or the name of a project's script. */
  tool: string;
  /** A project's own script, such as `npm test`, which may well run the same tool. */
  script: boolean;
  /** As it was typed. */
  words: string;
  dir: string;
  /** The files, packages and filters that it was narrowed to. */
  targets: string[];
}

const TOOLS: Record<string, Partial<Record<Kind, string[]>>> = {
  js: {
    test: ["vitest", "jest", "mocha", "ava", "node --test", "playwright test", "cypress run", "deno test"],
    build: ["tsc", "tsgo", "vue-tsc", "vite build", "next build", "tsup", "webpack", "deno check"],
    lint: [
      "eslint",
      "biome check",
      "biome ci",
      "biome lint",
      "oxlint",
      "prettier --check",
      "stylelint",
      "knip",
    ],
  },
  python: {
    test: ["pytest", "unittest", "tox", "nox", "manage.py test"],
    lint: [
      "mypy",
      "pyright",
      "ty check",
      "ruff check",
      "ruff format --check",
      "flake8",
      "pylint",
      "black --check",
    ],
  },
  go: {
    test: ["go test", "gotestsum"],
    build: ["go build"],
    lint: ["go vet", "golangci-lint run", "staticcheck"],
  },
  rust: {
    test: ["cargo test", "cargo nextest run"],
    build: ["cargo build", "cargo check"],
    lint: ["cargo clippy", "cargo fmt --check"],
  },
  elixir: {
    test: ["mix test"],
    build: ["mix compile"],
    lint: ["mix credo", "mix dialyzer", "mix precommit"],
  },
  ruby: { test: ["rspec", "rails test"], lint: ["rubocop"] },
  php: { test: ["phpunit", "pest", "artisan test"], lint: ["phpstan", "psalm", "phpcs"] },
  dotnet: { test: ["dotnet test"], build: ["dotnet build", "msbuild"] },
  swift: { test: ["swift test"], build: ["swift build", "xcodebuild"], lint: ["swiftlint"] },
  dart: { test: ["flutter test", "dart test"], lint: ["flutter analyze", "dart analyze"] },
  c: { test: ["ctest", "meson test"], build: ["cmake --build", "ninja"] },
  zig: { test: ["zig test", "zig build test"], build: ["zig build"] },
  other: {
    test: ["bats", "cabal test", "stack test"],
    build: ["docker build", "cabal build", "stack build"],
    lint: ["shellcheck", "pre-commit run", "actionlint", "terraform validate"],
  },
};

const RUNNERS: Record<string, string[]> = {
  js: ["npm", "pnpm", "yarn", "bun", "turbo", "nx"],
  jvm: ["mvn", "mvnw", "gradle", "gradlew", "sbt"],
  any: ["make", "just", "task", "mise", "rake", "composer", "bazel"],
};

const SCRIPT_NAMES: [Kind, RegExp][] = [
  ["test", /(?:^|[:_./-])(?:tests?|specs?|e2e|ci|verify|coverage|check)(?:$|[:_./-])|[a-z]Test$/],
  ["lint", /(?:^|[:_./-])(?:lint|fmt-check|format:check)(?:$|[:_./-])/],
  ["build", /(?:^|[:_./-])(?:build|compile|typecheck|type-check|tsc|assemble|package)(?:$|[:_./-])/],
];

const INTERPRETER = /^(?:node|tsx|bun|deno|python[\d.]*|ruby|php|bash|sh|zsh)$/;
const NOT_A_RUN = /^(?:--help|--version|--init|--list|--collect-only|--dry-run)$/;
const NOT_A_SCRIPT = /^(?:install|i|add|remove|uninstall|view|info|ls|why|init|create|publish|require|pkg)$/;
/** Words that do not narrow a run. */
const EVERYTHING = /^(?:\.|\.\/|\.\/\.\.\.|run|discover|\d+s?|tests?\/?)$/;
const FILTER = /^(?:--?(?:run|grep|filter|testNamePattern|test-name-pattern|package|workspace)|-Dtest)=/;

const kindOfScript = (name: string): Kind | undefined =>
  SCRIPT_NAMES.find(([, names]) => names.test(name))?.[0];

const targetsOf = (args: string[]): string[] =>
  args
    .filter((arg) => (arg.startsWith("-") ? FILTER.test(arg) : !EVERYTHING.test(arg)))
    .map((arg) => arg.replace(/^\.\/|\/(?:\.\.\.)?$/g, ""));

type Found = Omit<Check, "dir" | "words">;

const KNOWN = Object.entries(TOOLS).flatMap(([family, kinds]) =>
  Object.entries(kinds).flatMap(([kind, tools]) =>
    tools.map((tool) => ({ family, kind: kind as Kind, tool })),
  ),
);

function knownTool(words: string[]): Found | undefined {
  const line = `${words.join(" ")} `;
  const known = KNOWN.find(({ tool }) => line.startsWith(`${tool} `));
  return known && { ...known, script: false, targets: targetsOf(words.slice(known.tool.split(" ").length)) };
}

function runnerScript([program = "", ...args]: string[]): Found | undefined {
  const family = Object.keys(RUNNERS).find((name) => RUNNERS[name]?.includes(program));
  if (!family || NOT_A_SCRIPT.test(args[0] ?? "") || (program === "npm" && args[0] === "ci"))
    return undefined;
  const index = args.findIndex((arg) => !arg.startsWith("-") && kindOfScript(arg));
  const tool = args[index] ?? (program === "make" && targetsOf(args).length === 0 ? "build" : "");
  const kind = kindOfScript(tool);
  return (
    kind && { kind, family, tool, script: true, targets: targetsOf(args.filter((_, at) => at !== index)) }
  );
}

/** Such as `./scripts/test.sh` or `node test/cart.test.js`. It is the same check from whichever folder it is run. */
function scriptFile({ words: [first = "", ...args], dir }: Step): Found | undefined {
  const [file = "", ...rest] = INTERPRETER.test(posix.basename(first)) ? args : [first, ...args];
  const kind = /^[\w./-]+$/.test(file) && /[./]/.test(file) ? kindOfScript(posix.basename(file)) : undefined;
  return kind && { kind, family: "file", tool: within(dir, file), script: false, targets: targetsOf(rest) };
}

function find(step: Step): Found | undefined {
  if (gitWords(step)?.[0] === "push")
    return { kind: "push", family: "git", tool: "git push", script: false, targets: [] };
  const [first = "", ...args] = step.words;
  const program = posix.basename(first);
  // `pnpm vitest` and `python manage.py test` name the tool second.
  const launched = INTERPRETER.test(program) || RUNNERS.js?.includes(program) ? knownTool(args) : undefined;
  return knownTool([program, ...args]) ?? launched ?? runnerScript([program, ...args]) ?? scriptFile(step);
}

export function checkOf(step: Step): Check | undefined {
  const found = step.words.some((word) => NOT_A_RUN.test(word)) ? undefined : find(step);
  return found && { ...found, words: step.words.join(" "), dir: step.dir };
}
