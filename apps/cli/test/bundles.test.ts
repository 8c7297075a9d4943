// What each bundle holds is part of the architecture: an import that reaches the hook costs every conversation.
import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";

const outputs = Object.assign(
  {},
  ...globSync(join(import.meta.dirname, "../dist/metafile-*.json")).map(
    (file) => JSON.parse(readFileSync(file, "utf8")).outputs,
  ),
);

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

/** The files of a package that a bundle holds. */
const filesIn = (bundle: string, name: string) =>
  Object.entries(outputs[`dist/${bundle}.cjs`].inputs)
    .flatMap(
      ([path, { bytesInOutput }]) => (bytesInOutput > 0 && path.split(`packages/${name}/src/`)[1]) || [],
    )
    .sort();

const librariesIn = (bundle: string) =>
  packagesIn(bundle).filter((name) => !existsSync(join(import.meta.dirname, "../../../packages", name)));

const callsModel = (bundle: string) =>
  filesIn(bundle, "llm").some((file) => /^(?:model|chat)\.ts$/.test(file));
const runsAgents = (bundle: string) => filesIn(bundle, "dispatch-engine").includes("run/loop.ts");

/** What reads a config file or a client's exclusions, which is only run when those are needed. */
const BASE = ["@exodus/bytes", "ignore", "jsonc-parser"];

test("outside a project the hook loads no library", () => {
  expect(packagesIn("lorepin-hook")).toEqual(["clients", "core-store", "sdk"]);
  expect(outputs["dist/lorepin-hook.cjs"].bytes).toBeLessThan(18_000);
});

test.each(["hook-in-project", "cues"])(
  "inside one, %s holds no command line, MCP, zod, parser or embeddings",
  (bundle) => {
    // The decompressor too is only run when it is needed.
    expect(librariesIn(bundle).filter((name) => name !== "fzstd")).toEqual(BASE);
    expect(filesIn(bundle, "summarizer").length).toBeLessThan(8);
    expect(filesIn(bundle, "semantic-index")).not.toContain("vectors.ts");
  },
);

test.each(["hook-at-prompt", "hook-worker"])(
  "%s holds no command line, MCP, zod, parser or embeddings",
  (bundle) => {
    expect(librariesIn(bundle).filter((name) => ![...BASE, "fzstd", "porter2"].includes(name))).toEqual([]);
    expect(filesIn(bundle, "semantic-index")).not.toContain("vectors.ts");
  },
);

test("the features' sources of cues are in the bundles that call them, and in no other", () => {
  const root = join(import.meta.dirname, "../../..");
  const bundles = Object.keys(outputs).map((path) => basename(path, ".cjs"));
  for (const [moment, own] of [
    ["prompt", "hook-at-prompt"],
    ["subagent", "cues"],
    ["before-tool", "cues"],
  ])
    for (const file of globSync(`packages/*/src/**/${moment}-cues.ts`, { cwd: root })) {
      const [, name = "", path] = file.replaceAll("\\", "/").match(/^packages\/([^/]+)\/src\/(.*)/) ?? [];
      expect(bundles.filter((it) => filesIn(it, name).includes(path)).sort()).toEqual([own, "hook-worker"]);
    }
  expect(filesIn("hook-at-prompt", "notes")).not.toContain("cues/cues.ts");
});

test.each(["hook-in-project", "hook-at-prompt", "cues", "lorepin"])(
  "%s has no import(), which cached bytecode cannot run",
  (bundle) => {
    expect(outputs[`dist/${bundle}.cjs`].imports.filter(({ kind }) => kind === "dynamic-import")).toEqual([]);
  },
);

test("a hook has no way to reach a network", () => {
  const source = ["lorepin-hook", "hook-in-project", "hook-at-prompt", "cues", "secretlint", "yaml"]
    .map((name) => readFileSync(join(import.meta.dirname, `../dist/${name}.cjs`), "utf8"))
    .join();
  const modules = new Set(
    [...source.matchAll(/(?:require|import|getBuiltinModule)\("([\w@.][^"]*)"/g)].map(([, name]) =>
      name.replace("node:", ""),
    ),
  );
  expect([...modules].sort().join(" ")).toBe(
    "./secretlint.cjs ./yaml.cjs buffer child_process crypto fs module os path process sqlite url v8 vm zlib",
  );
  expect(source).not.toMatch(/\bfetch\(|WebSocket/);
});

test("only the command line runs agents, and only it and the editor's process can call a model", () => {
  const bundles = Object.keys(outputs).map((path) => basename(path, ".cjs"));
  expect(bundles.filter(runsAgents)).toEqual(["lorepin"]);
  expect(bundles.filter(callsModel).sort()).toEqual(["editor", "lorepin"]);
});

test("the extension ships no command line, and so no agent loop", () => {
  const shipped = readdirSync(join(import.meta.dirname, "../../vscode/dist/cli/dist")).filter((it) =>
    it.endsWith(".cjs"),
  );
  expect(shipped).toContain("editor.cjs");
  expect(shipped.map((it) => basename(it, ".cjs")).filter(runsAgents)).toEqual([]);
});

test("the MCP server and the command line each leave the other out, and the HTTP servers hold no feature's operations", () => {
  expect(packagesIn("mcp").filter((name) => /anthropic|commander|clack|hono/.test(name))).toEqual([]);
  expect(
    packagesIn("lorepin").filter((name) => /anthropic|modelcontextprotocol|hono|opentelemetry/.test(name)),
  ).toEqual([]);
  expect(
    Object.keys(outputs["dist/http.cjs"].inputs).filter(
      (path) => path.includes("/operations/") && !path.includes("core-store"),
    ),
  ).toEqual([]);
  expect(packagesIn("sandbox-runtime")).toEqual([
    "@anthropic-ai/sandbox-runtime",
    "core-store",
    "dispatch-engine",
  ]);
  expect(packagesIn("anthropic")).toContain("@anthropic-ai/sdk");
});

test("the parser is only in the bundles that parse, and the read guard has no zod", () => {
  const having = (name: string) =>
    ["lorepin", "mcp", "index-worker", "fingerprints", "read-guard"].filter((bundle) =>
      packagesIn(bundle).includes(name),
    );
  expect(having("web-tree-sitter")).toEqual(["index-worker", "fingerprints", "read-guard"]);
  expect(having("zod (classic)")).toEqual(["lorepin", "mcp"]);
});

test("the daemon holds no command line, MCP server, parser or model: it starts the command line for those", () => {
  expect(packagesIn("daemon")).toContain("automations");
  expect(
    packagesIn("daemon").filter((name) => /commander|modelcontextprotocol|tree-sitter|anthropic/.test(name)),
  ).toEqual([]);
});
