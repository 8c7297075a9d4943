import { requireLocation } from "@lorepin/core-store";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { scanStack } from "../src/stack/scan.ts";

function scan(files: Record<string, string | Buffer>) {
  using box = new Sandbox();
  const repo = box.repo("folder", files);
  return scanStack({ location: requireLocation(repo.path) }, Object.keys(files));
}

const PACKAGE =
  '{\n"name": "shop",\n"description": "Un café",\n"scripts": { "build": "x", "test": "x", "other": "x" },\n"dependencies": { "next": "1", "react-dom": "1" }\n}';

test.each([
  [
    {
      "package.json": PACKAGE,
      "pnpm-lock.yaml": "",
      "a.ts": "",
      "b.tsx": "",
      "c.css": "",
      ".github/workflows/ci.yml": "",
      Dockerfile: "",
      "ops/main.tf": "",
      "examples/vue/package.json": '{"dependencies":{"vue":"3"}}',
    },
    {
      name: "shop",
      description: "Un café",
      languages: ["TypeScript", "CSS"],
      frameworks: ["Next.js"],
      buildTools: ["pnpm"],
      ci: ["GitHub Actions"],
      infrastructure: ["Docker", "Terraform"],
      commands: ["pnpm build", "pnpm test"],
    },
  ],
  [
    {
      "pyproject.toml":
        '[project]\nname = "api"\ndescription = "Not Django"\ndependencies = ["FastAPI[all]>=1", "flask-cors"]\n[dependency-groups]\ndev = ["pytest"]',
      "uv.lock": "",
      "a.py": "",
    },
    {
      name: "api",
      description: "Not Django",
      languages: ["Python"],
      frameworks: ["FastAPI", "pytest"],
      commands: ["uv run pytest"],
    },
  ],
  [
    {
      "Cargo.toml":
        '[package]\nname = "cli"\ndescription.workspace = true\n[dependencies]\naxum = "1"\nsqlx = { features = ["tokio"] }',
      Makefile: "X := 1\ntest: build\nlint := no\n",
      "README.md": "# CLI\n\nOur sponsor makes a fast terminal.\n",
    },
    {
      name: "cli",
      description: null,
      frameworks: ["Axum"],
      buildTools: ["Cargo", "Make"],
      commands: ["make test", "cargo build", "cargo test"],
    },
  ],
  [
    {
      "go.mod":
        "module example.com/team/gate/v2\nrequire (\n\tgithub.com/labstack/echo/v4 v4.1.0\n\tgoogle.golang.org/grpc v1.0.0 // indirect\n)\n",
      "main.go": "",
      "vendor/a.c": "",
    },
    { name: "gate", description: null, languages: ["Go"], frameworks: ["Echo"] },
  ],
  [
    { Gemfile: 'gem "rails"\n# gem "sinatra"\ngem "rspec-rails"', ".gitlab-ci.yml": "" },
    { name: null, frameworks: ["Rails", "RSpec"], ci: ["GitLab CI"], commands: ["bundle exec rspec"] },
  ],
  [
    {
      "pom.xml":
        "<parent><artifactId>spring-boot-starter-parent</artifactId></parent><artifactId>api</artifactId>",
      mvnw: "",
      "src/main/java/com/example/demo/Api.java": "",
    },
    { name: "api", languages: ["Java"], frameworks: ["Spring Boot"], commands: ["./mvnw verify"] },
  ],
  [
    { "api/go.mod": "module api", "web/package.json": PACKAGE, "web/yarn.lock": "" },
    {
      name: null,
      commands: [
        "cd api && go build ./...",
        "cd api && go test ./...",
        "cd web && yarn build",
        "cd web && yarn test",
      ],
    },
  ],
  [{ "package.json": '{ "name": "root" }' }, { name: null }],
])("the stack is told from names and manifests (%#)", (files, stack) => {
  expect(scan(files)).toMatchObject({ stack, problems: [] });
});

const json = JSON.stringify;
const withCrlf = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]));
const maven = (group: string, more = "") => `<dependency><groupId>${group}</groupId>${more}</dependency>`;

test.each([
  [
    {
      "package.json": json({
        dependencies: { hono: "1" },
        devDependencies: { express: "1", vue: "1", svelte: "1" },
        peerDependencies: { react: "1", koa: "1" },
        peerDependenciesMeta: { koa: { optional: true } },
      }),
      "src/App.svelte": "",
    },
    ["React", "Svelte", "Hono"],
  ],
  [
    {
      "pyproject.toml":
        '[project]\ndependencies = ["flask"]\n[project.optional-dependencies]\nml = ["torch"]\n[dependency-groups]\ndocs = ["django"]',
    },
    ["Flask"],
  ],
  [{ "pyproject.toml": '[tool.poetry.dependencies]\nflask = "1"\ncelery = { optional = true }' }, ["Flask"]],
  [
    {
      "requirements.txt": "pandas==2\n    # via streamlit\nstreamlit==1\n    # via -r requirements.in\n",
      "requirements-dev.txt": "django",
      "manage.py": "",
    },
    ["Streamlit"],
  ],
  [
    {
      "setup.py":
        'setup(\n  install_requires=["celery[redis]", "flask"],\n  extras_require={"a": ["django"]})',
    },
    ["Flask", "Celery"],
  ],
  [
    { "setup.cfg": "[options]\ninstall_requires =\n  flask\n[options.extras_require]\na =\n  django\n" },
    ["Flask"],
  ],
  [
    {
      "Cargo.toml":
        '[dependencies]\ntokio = "1"\nrocket = { optional = true }\n[dev-dependencies]\naxum = "1"',
    },
    ["Tokio"],
  ],
  [
    {
      "go.mod": "require (\n\tgithub.com/spf13/cobra v1\n\tgithub.com/gin-gonic/gin v1\n)",
      "main.go": 'import "github.com/spf13/cobra"',
      "main_test.go": 'import "github.com/gin-gonic/gin"',
    },
    ["Cobra"],
  ],
  [{ "pom.xml": maven("io.ktor") + maven("io.quarkus", "<scope>test</scope>") }, ["Ktor"]],
  [{ "build.gradle": 'implementation("io.ktor:core")\ntestImplementation("io.quarkus:core")' }, ["Ktor"]],
  [{ Gemfile: 'gem "sinatra"\ngroup :test do\n  gem "rails"\nend\n' }, ["Sinatra"]],
  [{ Gemfile: 'gemspec\ngem "rails"', "lib/a.rb": "", "trial/Gemfile": 'gem "rails"', "trial/a.rb": "" }, []],
  [{ "mix.exs": '[{:phoenix, "~> 1.7", only: :test}]' }, []],
  [{ "pubspec.yaml": "dependencies:\n  http: any\ndev_dependencies:\n  flutter: any\n" }, []],
])("only what the project always needs at run time is a framework (%#)", (files, frameworks) => {
  expect(scan(files).stack.frameworks).toEqual(frameworks);
  expect(scan(withCrlf(files)).stack.frameworks).toEqual(frameworks);
});

test("tests, docs, examples and tooling say nothing about the stack, except for the test framework", () => {
  const site = {
    "package.json": json({ dependencies: { react: "1" } }),
    "yarn.lock": "",
    "a.js": "",
    Dockerfile: "",
  };
  const folders = [
    "docs",
    "example_app",
    "benchmarks/a",
    "testing/plugins",
    "packages/new/template-react",
    ".devcontainer",
  ];
  const aside = folders.flatMap((folder) =>
    Object.entries(site).map(([name, text]) => [`${folder}/${name}`, text]),
  );
  const files = {
    "src/a.py": "",
    "uv.lock": "",
    Gemfile: 'gem "rails"',
    "tests/requirements.txt": "pytest\ndjango",
  };
  expect(scan({ ...files, ...Object.fromEntries(aside) }).stack).toMatchObject({
    languages: ["Python"],
    frameworks: ["pytest"],
    testFrameworks: ["pytest"],
    buildTools: ["uv"],
    infrastructure: [],
    commands: [],
  });
  expect(scan({ "examples/a.py": "" }).stack.languages).toEqual(["Python"]);
});

test.each([
  [
    {
      "mix.exs": 'app: :web,\n  description: "A framework",\n',
      "package.json": json({ description: "Its client" }),
      "a.ex": "",
      "b.ex": "",
      "c.js": "",
    },
    "A framework",
  ],
  [{ "package.json": json({ description: "Git hooks" }), "go.mod": "module a", "a.go": "" }, null],
  [{ "pyproject.toml": '[project]\ndescription = "Add your description here"' }, null],
  [{ "a.gemspec": '  s.summary = "Jobs for Ruby"\n' }, "Jobs for Ruby"],
  [{ "a.gemspec": '  s.summary = "Jobs for " + NAME\n' }, null],
  [{ "setup.py": 'setup(\n  name="a",\n  long_description="Long",\n  description="Short",\n)' }, "Short"],
  [{ "pubspec.yaml": "description: >-\n  An HTTP\n  client\nversion: 1\n" }, "An HTTP client"],
])("the description is the main language's manifest's own (%#)", (files, description) => {
  expect(scan(files).stack.description).toBe(description);
  expect(scan(withCrlf(files)).stack.description).toBe(description);
});

test.each([
  [{ "package.json": json({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) }, []],
  [{ "a.sln": "", "b.sln": "" }, []],
  [{ "pnpm-lock.yaml": "", "web/package.json": json({ scripts: { dev: "x" } }) }, ["cd web && pnpm dev"]],
])("a command that would not work is not named (%#)", (files, commands) => {
  expect(scan(files).stack.commands).toEqual(commands);
});

test("a manifest reads the same however it was saved, and a broken one is named", () => {
  const saved = [
    `\ufeff${PACKAGE}`,
    PACKAGE.replaceAll("\n", "\r\n"),
    Buffer.from(`\ufeff${PACKAGE}`, "utf16le"),
    PACKAGE.replace('" }', '", }'),
  ];
  for (const content of saved)
    expect(scan({ "package.json": content })).toEqual(scan({ "package.json": PACKAGE }));
  expect(scan({ "package.json": "{", "Cargo.toml": "[package", "a.rs": "" })).toMatchObject({
    stack: { name: null, languages: ["Rust"] },
    problems: [
      expect.stringContaining("Cargo.toml was left out"),
      expect.stringContaining("package.json was left out"),
    ],
  });
});
