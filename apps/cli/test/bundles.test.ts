// What each bundle holds is part of the architecture: an import that reaches the hook costs every conversation.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";

const { outputs } = JSON.parse(readFileSync(join(import.meta.dirname, "../dist/metafile-cjs.json"), "utf8"));

function packagesIn(bundle: string) {
  const files = Object.entries(outputs[`dist/${bundle}.cjs`].inputs).filter(
    ([, input]) => input.bytesInOutput > 0,
  );
  const names = files.flatMap(([path]) => {
    const name =
      path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? path.match(/packages\/([^/]+)/)?.[1];
    return /zod\/v4\/classic/.test(path) ? "zod (classic)" : (name ?? []);
  });
  return [...new Set(names)].sort();
}

const OWN = [
  "automations",
  "clients",
  "core-store",
  "dispatch-engine",
  "git-tracker",
  "session-memory",
  "summarizer",
  "workflows",
];
/** What reads a config file or a client's exclusions, which is only run when those are needed. */
const BASE = ["@exodus/bytes", "ignore", "jsonc-parser"];

test("outside a project the hook loads no library", () => {
  expect(packagesIn("lorepin-hook")).toEqual(["clients", "core-store"]);
  expect(outputs["dist/lorepin-hook.cjs"].bytes).toBeLessThan(6000);
});

test.each(["hook-in-project", "cues"])(
  "inside one, %s holds no command line, MCP, zod, parser or embeddings",
  (bundle) => {
    expect(packagesIn(bundle)).toEqual([...OWN, ...BASE].sort());
    const ofSummarizer = Object.keys(outputs[`dist/${bundle}.cjs`].inputs).filter((path) =>
      path.includes("summarizer"),
    );
    expect(ofSummarizer.map((path) => basename(path)).sort()).toEqual([
      "optimisers.ts",
      "reader.ts",
      "schema.ts",
      ...(bundle === "cues" ? ["seen.ts"] : []),
    ]);
  },
);

test("a hook has no way to reach a network", () => {
  const source = ["lorepin-hook", "hook-in-project", "cues", "secretlint", "yaml"]
    .map((name) => readFileSync(join(import.meta.dirname, `../dist/${name}.cjs`), "utf8"))
    .join();
  const modules = new Set(
    [...source.matchAll(/(?:require|import|getBuiltinModule)\("([^"]+)"/g)].map(([, name]) =>
      name.replace("node:", ""),
    ),
  );
  expect([...modules].sort().join(" ")).toBe(
    "./secretlint.cjs ./yaml.cjs buffer child_process crypto fs module os path process querystring sqlite url v8",
  );
  expect(source).not.toMatch(/\bfetch\(|WebSocket/);
});

test("the MCP server and the command line each leave the other out, and only the latter can reach a model", () => {
  const own = (bundle: string) =>
    packagesIn(bundle).filter((name) => existsSync(join(import.meta.dirname, "../../../packages", name)));
  expect(own("mcp")).toEqual([...OWN, "claude-md", "mcp-server", "semantic-index", "telemetry"].sort());
  expect(own("lorepin")).toEqual([...OWN, "claude-md", "llm", "semantic-index", "telemetry"].sort());
  expect(packagesIn("mcp").filter((name) => /anthropic|commander|clack|hono/.test(name))).toEqual([]);
  expect(
    packagesIn("lorepin").filter((name) => /anthropic|modelcontextprotocol|hono|opentelemetry/.test(name)),
  ).toEqual([]);
  expect(own("http")).toEqual(["core-store", "dashboard", "http", "mcp-server"]);
  expect(packagesIn("sandbox-runtime")).toEqual([
    "@anthropic-ai/sandbox-runtime",
    "core-store",
    "dispatch-engine",
  ]);
  expect(packagesIn("anthropic")).toContain("@anthropic-ai/sdk");
});

test("the parser is only in the bundles that parse, and the read guard has no zod", () => {
  const having = (name: string) =>
    ["lorepin", "mcp", "index-worker", "prints", "read-guard"].filter((bundle) =>
      packagesIn(bundle).includes(name),
    );
  expect(having("web-tree-sitter")).toEqual(["index-worker", "prints", "read-guard"]);
  expect(having("zod (classic)")).toEqual(["lorepin", "mcp"]);
});

test("the daemon holds no command line, MCP server, parser or model: it starts the command line for those", () => {
  expect(packagesIn("daemon")).toContain("automations");
  expect(
    packagesIn("daemon").filter((name) =>
      /commander|modelcontextprotocol|tree-sitter|anthropic|^llm$/.test(name),
    ),
  ).toEqual([]);
});
