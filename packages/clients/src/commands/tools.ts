// The programs that test, build, lint and deploy. To teach Lorepin another, add it here.

/** "git" is a commit or a push, which the project's hooks and the remote can refuse. */
export type CheckKind = "test" | "build" | "lint" | "deploy" | "git";

/** By ecosystem: a program, and the words that make it a check. */
export const CHECK_TOOLS: Record<string, Partial<Record<CheckKind, string[]>>> = {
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
    deploy: [
      ..."vercel netlify fly flyctl wrangler firebase cdk serverless sam kamal"
        .split(" ")
        .map((it) => `${it} deploy`),
      ...["vercel --prod", "kubectl apply", "helm upgrade", "terraform apply", "tofu apply"],
      ...["pulumi up", "gcloud run deploy"],
    ],
  },
};

/** Programs that run a project's own scripts, by ecosystem. */
export const RUNNERS: Record<string, string[]> = {
  js: ["npm", "pnpm", "yarn", "bun", "turbo", "nx"],
  jvm: ["mvn", "mvnw", "gradle", "gradlew", "sbt"],
  any: ["make", "just", "task", "mise", "rake", "composer", "bazel"],
};

export const SCRIPT_NAMES: [CheckKind, RegExp][] = [
  ["test", /(?:^|[:_./-])(?:tests?|specs?|e2e|ci|verify|coverage|check)(?:$|[:_./-])|[a-z]Test$/],
  ["lint", /(?:^|[:_./-])(?:lint|fmt-check|format:check)(?:$|[:_./-])/],
  ["build", /(?:^|[:_./-])(?:build|compile|typecheck|type-check|tsc|assemble|package)(?:$|[:_./-])/],
  ["deploy", /^deploy(?:$|[:_.-])/],
];

/** Programs that start another one, named somewhere among their arguments. */
export const LAUNCHERS = [
  "time env sudo nice exec command timeout xvfb-run cross-env dotenv direnv",
  "npx bunx pnpx npm pnpm yarn bun uv uvx poetry pipenv pdm hatch bundle",
  "python python3 py php conda micromamba pixi mise nix devbox docker docker-compose podman",
].flatMap((group) => group.split(" "));
