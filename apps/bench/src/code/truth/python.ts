// Python, by basedpyright. It does not know the type of a parameter without an annotation, such as a test's fixture.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Compiler, type Position, type Reference, run, trackedFiles } from "./compiler.ts";
import { LanguageServer } from "./language-server.ts";

const BASEDPYRIGHT = "basedpyright@1.40.1";
const COMMENT_OR_STRING = /#.*|(\b[rbuf]{1,2})?("""|'''|"|')(?:\\[\s\S]|[\s\S])*?\2/gi;

/** Blanks comments and strings. An f-string stays, since the compiler only finds references in its code. */
const codeLines = (text: string): string[] =>
  text
    .replace(COMMENT_OR_STRING, (all, prefix = "") => (/f/i.test(prefix) ? all : all.replace(/./g, " ")))
    .split("\n");

function roleAt(lines: string[], { line, column }: Position): Reference["role"] {
  const text = lines[line - 1] ?? "";
  const [before, rest] = [text.slice(0, column), text.slice(column)];
  if (rest.startsWith(" ")) return "text";
  // Spaces around the sign tell an assignment from a keyword argument on a line of its own.
  const isAssigned = before.trim() === "" && /^\w+(?:: [^=]+)? = /.test(rest);
  return isAssigned || /\b(?:def|class) +$/.test(before) ? "definition" : "use";
}

export interface PythonProject {
  /** The folders that hold its packages. */
  sources: string[];
  /** What it and its tests import, as pip names it. */
  requires: string[];
}

export async function pythonCompiler(root: string, tools: string, project: PythonProject): Promise<Compiler> {
  const script = join(tools, "node_modules/basedpyright/langserver.index.js");
  if (!existsSync(script)) run(tools, ["npm", "install", "--silent", "--prefix", tools, BASEDPYRIGHT]);
  if (!existsSync(join(root, ".venv"))) run(root, ["python3", "-m", "venv", ".venv"]);
  run(root, [".venv/bin/pip", "install", "--quiet", "--disable-pip-version-check", ...project.requires]);
  // The project's own settings leave most tests out, and this file takes their place.
  const files = trackedFiles(root, "*.py", "*.pyi").filter((path) => !/(?:^|\/)\./.test(path));
  const config = { include: files, extraPaths: project.sources, venvPath: ".", venv: ".venv" };
  writeFileSync(join(root, "pyrightconfig.json"), JSON.stringify(config));

  const server = new LanguageServer(root, [process.execPath, script, "--stdio"]);
  await server.start(/^Found \d+ source files/);
  const code = new Map(files.map((path) => [path, codeLines(readFileSync(join(root, path), "utf8"))]));
  return {
    files,
    definitions: (path) => server.definitions(path),
    references: async (name) =>
      (await server.references(name)).map((found) => ({
        ...found,
        role: roleAt(code.get(found.path) ?? [], found),
      })),
    [Symbol.dispose]: () => server.stop(),
  };
}
