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
  '{\n"name": "shop",\n"description": "Un café",\n"scripts": { "build": "x", "test": "x", "other": "x" },\n"devDependencies": { "next": "1", "react-dom": "1" }\n}';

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
      "README.md": "# CLI\n\n[![CI](a.svg)](b)\n\nA **fast** [tool](x), e.g. for\nlogs. It has more.\n",
    },
    {
      name: "cli",
      description: "A fast tool, e.g. for logs.",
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
      "README.md": "> **Note**: old\n\nAn API.\n",
    },
    { name: "api", description: "An API.", frameworks: ["Spring Boot"], commands: ["./mvnw verify"] },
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
])("the stack is told from names and manifests (%#)", (files, stack) => {
  expect(scan(files)).toMatchObject({ stack, problems: [] });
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
