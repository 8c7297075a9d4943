// Go, by gopls. It counts a call through an interface as a use of each method that implements it, and the reverse.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { type Compiler, run } from "./compiler.ts";
import { LanguageServer } from "./language-server.ts";

const GOPLS = "golang.org/x/tools/gopls@v0.23.0";
const LIST_FILES = ["GoFiles", "CgoFiles", "TestGoFiles", "XTestGoFiles"]
  .map((field) => `{{range .${field}}}{{$.Dir}}/{{.}}\n{{end}}`)
  .join("");

/** Loads the files that build on this machine without tags, and their tests. */
export async function goCompiler(root: string, tools: string): Promise<Compiler> {
  const gopls = join(tools, "gopls");
  if (!existsSync(gopls)) run(tools, ["go", "install", GOPLS], { GOBIN: tools });
  run(root, ["go", "mod", "download"]);
  const files = run(root, ["go", "list", "-f", LIST_FILES, "./..."]).split("\n").filter(Boolean);
  const server = new LanguageServer(root, [gopls]);
  await server.start();
  return {
    files: files.map((file) => relative(root, file)),
    definitions: async (path) =>
      (await server.definitions(path))
        .filter(({ name }) => name !== "_")
        .map((found) => {
          // The server names a method `(*Context).Next`.
          const [, owner, name] = /^\(\*?(\w+).*\)\.(\w+)$/.exec(found.name) ?? [];
          return owner && name ? { ...found, owner, name } : found;
        }),
    references: async (name) => (await server.references(name)).map((found) => ({ ...found, role: "use" })),
    [Symbol.dispose]: () => server.stop(),
  };
}
