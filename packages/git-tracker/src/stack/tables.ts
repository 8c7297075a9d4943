// What a scan knows. To teach it a language or a tool, add a row.

/** By file extension. */
export const LANGUAGES: Record<string, string> = {
  TypeScript: "ts tsx mts cts",
  JavaScript: "js jsx mjs cjs",
  Python: "py pyi ipynb",
  Go: "go",
  Rust: "rs",
  Java: "java",
  Kotlin: "kt",
  Scala: "scala",
  Groovy: "groovy",
  Clojure: "clj cljs cljc",
  C: "c",
  "C++": "cc cpp cxx hh hpp",
  "C#": "cs",
  "F#": "fs",
  Swift: "swift",
  "Objective-C": "mm",
  Dart: "dart",
  Ruby: "rb",
  PHP: "php",
  Perl: "pl pm",
  Lua: "lua",
  R: "r",
  Julia: "jl",
  Elixir: "ex exs",
  Erlang: "erl",
  Haskell: "hs",
  OCaml: "ml",
  Zig: "zig",
  Solidity: "sol",
  Vue: "vue",
  Svelte: "svelte",
  Shell: "sh bash zsh",
  PowerShell: "ps1",
  SQL: "sql",
  HTML: "html",
  CSS: "css scss sass less",
};

/** The languages that each family of manifests is for. */
export const ECOSYSTEM_LANGUAGES = {
  npm: ["TypeScript", "JavaScript", "Vue", "Svelte", "CSS", "HTML", "Solidity"],
  python: ["Python"],
  cargo: ["Rust"],
  go: ["Go"],
  jvm: ["Java", "Kotlin", "Scala", "Groovy", "Clojure"],
  dotnet: ["C#", "F#"],
  ruby: ["Ruby"],
  php: ["PHP"],
  elixir: ["Elixir", "Erlang"],
  dart: ["Dart"],
};

export type Ecosystem = keyof typeof ECOSYSTEM_LANGUAGES;

const TOOLS: Partial<Record<Ecosystem, string[]>> = {
  npm: ["npm", "pnpm", "Yarn", "Bun", "Deno", "Vite", "webpack"],
  python: ["uv", "Poetry", "Pipenv", "pip", "tox"],
  cargo: ["Cargo"],
  go: ["Go modules"],
  jvm: ["Maven", "Gradle", "sbt"],
  ruby: ["Bundler"],
  php: ["Composer"],
};

/** For the build tools that serve one ecosystem only. */
export const ECOSYSTEM_OF_TOOL = new Map(
  Object.entries(TOOLS).flatMap(([ecosystem, tools]) => tools.map((tool) => [tool, ecosystem as Ecosystem])),
);

/** Tools that are recognised by a file's path. */
export const MARKERS: Record<
  "frameworks" | "buildTools" | "ci" | "infrastructure",
  Record<string, RegExp>
> = {
  frameworks: {
    Unity: /(?:^|\/)ProjectSettings\/ProjectVersion\.txt$/,
    Godot: /(?:^|\/)project\.godot$/,
  },
  buildTools: {
    npm: /(?:^|\/)package-lock\.json$/,
    pnpm: /(?:^|\/)pnpm-(?:lock|workspace)\.yaml$/,
    Yarn: /(?:^|\/)yarn\.lock$/,
    Bun: /(?:^|\/)bun\.lockb?$/,
    Deno: /(?:^|\/)deno\.jsonc?$/,
    Turborepo: /^turbo\.jsonc?$/,
    Nx: /^nx\.json$/,
    Vite: /(?:^|\/)vite\.config\.\w+$/,
    webpack: /(?:^|\/)webpack\.config\.\w+$/,
    uv: /(?:^|\/)uv\.lock$/,
    Poetry: /(?:^|\/)poetry\.lock$/,
    Pipenv: /(?:^|\/)Pipfile$/,
    pip: /(?:^|\/)requirements\.txt$/,
    tox: /^tox\.ini$/,
    Cargo: /(?:^|\/)Cargo\.toml$/,
    "Go modules": /(?:^|\/)go\.mod$/,
    Maven: /(?:^|\/)pom\.xml$/,
    Gradle: /(?:^|\/)build\.gradle(?:\.kts)?$/,
    sbt: /(?:^|\/)build\.sbt$/,
    ".NET": /\.(?:[cf]sproj|slnx?)$/,
    Bundler: /(?:^|\/)Gemfile$/,
    Composer: /(?:^|\/)composer\.json$/,
    Mix: /(?:^|\/)mix\.exs$/,
    SwiftPM: /(?:^|\/)Package\.swift$/,
    CMake: /(?:^|\/)CMakeLists\.txt$/,
    Meson: /^meson\.build$/,
    Bazel: /^(?:MODULE\.bazel|WORKSPACE(?:\.bazel)?)$/,
    Make: /^(?:GNUm|[Mm])akefile$/,
    just: /^\.?[Jj]ustfile$/,
    Nix: /^(?:flake|default|shell)\.nix$/,
  },
  ci: {
    "GitHub Actions": /^\.github\/workflows\/.+\.ya?ml$/,
    "GitLab CI": /^\.gitlab-ci\.yml$/,
    CircleCI: /^\.circleci\/config\.yml$/,
    Jenkins: /(?:^|\/)Jenkinsfile$/,
    "Azure Pipelines": /(?:^|\/)azure-pipelines\.ya?ml$/,
    "Bitbucket Pipelines": /^bitbucket-pipelines\.yml$/,
    Buildkite: /^\.buildkite\//,
    "Travis CI": /^\.travis\.yml$/,
    Woodpecker: /^\.woodpecker(?:\.ya?ml$|\/)/,
    "Forgejo Actions": /^\.forgejo\/workflows\//,
  },
  infrastructure: {
    Docker: /(?:^|\/)(?:Dockerfile[^/]*|Containerfile|[^/]+\.[Dd]ockerfile)$/,
    "Docker Compose": /(?:^|\/)(?:docker-)?compose(?:\.\w+)?\.ya?ml$/,
    Kubernetes: /(?:^|\/)(?:kustomization|(?:k8s|kubernetes)\/.+)\.ya?ml$/,
    Helm: /(?:^|\/)Chart\.yaml$/,
    Terraform: /\.tf$/,
    Pulumi: /(?:^|\/)Pulumi\.ya?ml$/,
    "AWS CDK": /(?:^|\/)cdk\.json$/,
    Ansible: /(?:^|\/)ansible\.cfg$/,
    Serverless: /(?:^|\/)serverless\.ya?ml$/,
    Vercel: /(?:^|\/)vercel\.json$/,
    Netlify: /(?:^|\/)netlify\.toml$/,
    "Cloudflare Workers": /(?:^|\/)wrangler\.(?:toml|jsonc?)$/,
    "Fly.io": /(?:^|\/)fly\.toml$/,
    Render: /^render\.yaml$/,
    Firebase: /(?:^|\/)firebase\.json$/,
    Supabase: /(?:^|\/)supabase\/config\.toml$/,
  },
};

/** By ecosystem, the dependency that indicates each framework. */
export const FRAMEWORKS: Record<Ecosystem, Record<string, string>> = {
  npm: {
    react: "React",
    "react-native": "React Native",
    next: "Next.js",
    vue: "Vue",
    nuxt: "Nuxt",
    svelte: "Svelte",
    "@sveltejs/kit": "SvelteKit",
    "@angular/core": "Angular",
    "solid-js": "Solid",
    astro: "Astro",
    express: "Express",
    fastify: "Fastify",
    hono: "Hono",
    koa: "Koa",
    "@nestjs/core": "NestJS",
    electron: "Electron",
    tailwindcss: "Tailwind CSS",
    prisma: "Prisma",
    "drizzle-orm": "Drizzle",
  },
  python: {
    django: "Django",
    flask: "Flask",
    fastapi: "FastAPI",
    streamlit: "Streamlit",
    sqlalchemy: "SQLAlchemy",
    celery: "Celery",
    torch: "PyTorch",
    tensorflow: "TensorFlow",
    pandas: "pandas",
  },
  cargo: {
    tokio: "Tokio",
    axum: "Axum",
    "actix-web": "Actix Web",
    rocket: "Rocket",
    tauri: "Tauri",
    bevy: "Bevy",
  },
  go: {
    "github.com/gin-gonic/gin": "Gin",
    "github.com/labstack/echo": "Echo",
    "github.com/gofiber/fiber": "Fiber",
    "github.com/go-chi/chi": "chi",
    "github.com/spf13/cobra": "Cobra",
    "google.golang.org/grpc": "gRPC",
  },
  jvm: {
    "org.springframework.boot": "Spring Boot",
    "spring-boot-starter-parent": "Spring Boot",
    "io.quarkus": "Quarkus",
    "io.ktor": "Ktor",
    "com.android.application": "Android",
  },
  dotnet: { "microsoft.net.sdk.web": "ASP.NET Core" },
  ruby: { rails: "Rails", sinatra: "Sinatra" },
  php: {
    "laravel/framework": "Laravel",
    "symfony/framework-bundle": "Symfony",
  },
  elixir: { phoenix: "Phoenix" },
  dart: { flutter: "Flutter" },
};

/** By ecosystem, the dependency that indicates each test framework. */
export const TEST_FRAMEWORKS: Partial<Record<Ecosystem, Record<string, string>>> = {
  npm: {
    vitest: "Vitest",
    jest: "Jest",
    mocha: "Mocha",
    "@playwright/test": "Playwright",
    cypress: "Cypress",
  },
  python: { pytest: "pytest" },
  jvm: { "org.junit.jupiter": "JUnit", junit: "JUnit" },
  dotnet: { xunit: "xUnit", "xunit.v3": "xUnit", nunit: "NUnit" },
  ruby: { rspec: "RSpec", "rspec-rails": "RSpec" },
  php: { "phpunit/phpunit": "PHPUnit" },
};

/** These are often installed for development only, since a build compiles them in. Such a file shows that they are used. */
export const COMPILED_FRAMEWORKS: Record<string, RegExp> = {
  "Next.js": /(?:^|\/)next\.config\.\w+$/,
  Vue: /\.vue$/,
  Nuxt: /(?:^|\/)nuxt\.config\.\w+$/,
  Svelte: /\.svelte$/,
  SvelteKit: /\/\+page\.svelte$/,
  Astro: /\.astro$/,
  Electron: /(?:^|\/)(?:electron[.-][\w.]+|forge\.config\.\w+|preload\.[cm]?[jt]s)$/,
  "Tailwind CSS": /\.css$/,
  Prisma: /\.prisma$/,
};

/** What the manifest at the root of a workspace is often called. */
export const PLACEHOLDER_NAME = /^(?:root|monorepo|workspace|_)$/;

/** The descriptions that project generators write. */
export const PLACEHOLDER_DESCRIPTION =
  /^\s*(?:Add your description here|A new Flutter |Demo project for Spring Boot|A Tauri App|The skeleton application|TODO\b|[<#>]|!?\[)/;

const withWord = (words: string): RegExp => new RegExp(`(?:^|[._-])(?:${words})(?:$|[._-])`, "i");

/** The names of folders that say nothing about what the project itself is made of. */
export const FOLDER_NAMES = {
  foreign:
    /^(?:node_modules|vendor(?:ed)?|_vendor|(?:third|3rd)[_-]?party|deps|Pods|venv|site-packages|dist|_*fixtures?_*|test[_-]?data|\..+)$/i,
  supporting: withWord(
    "examples?|samples?|demos?|templates?|playgrounds?|docs?|documentation|website|bench|benches|benchmarks?|^(?:scripts|tools|ci|support|hack|contrib)$",
  ),
  tests: withWord("tests?|testing|e2e|fuzz|^specs?$"),
};

export const markedBy = (files: string[], markers: Record<string, RegExp>): string[] =>
  Object.entries(markers).flatMap(([name, pattern]) =>
    files.some((path) => pattern.test(path)) ? [name] : [],
  );
